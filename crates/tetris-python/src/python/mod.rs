//! The module `tetris_core._native`. Its type stubs are in `_native.pyi`, and the doc comments on
//! its classes and methods become their Python docstrings.

mod arguments;
mod batch;
mod board;
mod bot;
mod game;
mod pace;
mod recorded;
mod replay;
mod rules;
mod searching;
mod solver;
mod start;
mod state;
mod study;
mod values;

use pyo3::prelude::*;
use tetris_core::rules::Preset;
use tetris_core::{Button, Mode};

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let names = |names: Vec<&str>| pyo3::types::PyTuple::new(module.py(), names);
    module.add("PRESETS", names(Preset::ALL.iter().map(Preset::name).collect())?)?;
    module.add("MODES", names(Mode::ALL.iter().map(|mode| mode.name()).collect())?)?;
    module.add("BUTTONS", names(Button::ALL.iter().map(|button| button.word()).collect())?)?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<batch::PyBatch>()?;
    module.add_class::<bot::PyBot>()?;
    module.add_class::<recorded::PyGame>()?;
    module.add_class::<recorded::PyReplay>()?;
    module.add_class::<rules::PyRules>()?;
    module.add_class::<solver::PyPerfectClear>()?;
    module.add_class::<start::PyStart>()?;
    module.add_class::<state::PyState>()?;
    module.add_class::<study::PyStudy>()?;
    module.add_function(wrap_pyfunction!(study::queues, module)?)?;
    module.add_function(wrap_pyfunction!(study::write_results, module)?)?;
    module.add_function(wrap_pyfunction!(values::decode_fumen, module)?)
}

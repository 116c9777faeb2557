//! Converts Rust values to the plain Python classes in `_values.py`.

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::PyTypeInfo;
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyTuple};
use tetris_core::{Cell, Outcome, Placement, Rules, Spin, Stack, View};
use tetris_formats::fumen;

use super::arguments::{SPINS, invalid};
use crate::batch::Codes;

/// What `__reduce__` returns: a function that rebuilds the object, and its arguments.
pub type Pickled<'py, Arguments> = PyResult<(Bound<'py, PyAny>, Arguments)>;
pub type Value<'py> = PyResult<Bound<'py, PyAny>>;

/// Creates an instance of a class in `_values.py`. `fields` must be in that class's order.
pub fn new<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> Value<'py> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module =
        MODULE.get_or_try_init(py, || py.import("tetris_core._values").map(Bound::unbind))?;
    module.bind(py).call_method1(class, fields)
}

/// What `__reduce__` returns for an object that is rebuilt by calling its class with `keywords`.
pub fn pickled_as_call<'py, T: PyTypeInfo>(
    keywords: &Bound<'py, PyDict>,
) -> Pickled<'py, Bound<'py, PyTuple>> {
    let py = keywords.py();
    let call =
        py.import("functools")?.call_method("partial", (py.get_type::<T>(),), Some(keywords))?;
    Ok((call, PyTuple::empty(py)))
}

fn spin_name(spin: Spin) -> &'static str {
    SPINS[spin as usize].0
}

pub fn placement(py: Python<'_>, placement: Placement) -> Value<'_> {
    let Placement { kind, orientation, x, y, spin, .. } = placement;
    new(py, "Placement", (kind.letter(), orientation as u8, x, y, spin_name(spin)))
}

pub fn placements<'py>(py: Python<'py>, all: &[Placement]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    all.iter().map(|&each| placement(py, each)).collect()
}

pub fn outcome(py: Python<'_>, outcome: Outcome) -> Value<'_> {
    let Outcome { lines, points, attack, combo, back_to_back, perfect_clear, sent, .. } = outcome;
    let place = placement(py, Placement::from(outcome.piece).with_spin(outcome.spin))?;
    new(py, "Outcome", (place, lines, points, attack, combo, back_to_back, perfect_clear, sent))
}

/// The lowest `rows` rows as an array of [`Codes`], top row first.
pub fn cells<'py>(
    py: Python<'py>,
    rules: &Rules,
    rows: u8,
    cell_at: &dyn Fn(u8, u8) -> Option<Cell>,
) -> PyResult<Bound<'py, PyArray2<u8>>> {
    let (width, codes) = (rules.width, Codes::new(rules.kinds()));
    let code = |cell| codes.of(cell);
    let places = (0..rows).rev().flat_map(|y| (0..width).map(move |x| (x, y)));
    let flat = PyArray1::from_iter(py, places.map(|(x, y)| cell_at(x, y).map_or(0, code)));
    flat.reshape([rows.into(), width.into()])
}

/// A game as a `Picture`, which draws itself as text, pixels or SVG.
pub fn picture<'py>(py: Python<'py>, view: &View<'_>) -> Value<'py> {
    let falling = |x, y| view.piece().filter(|piece| piece.covers(x, y));
    let cell_at = |x, y| falling(x, y).map(|piece| Cell::Piece(piece.kind())).or(view.cell(x, y));
    let rows = view.height() + crate::batch::ROWS_ABOVE;
    let cells = cells(py, view.rules(), rows, &cell_at)?;
    let (held, previews) = (String::from_iter(view.held()), String::from_iter(view.previews()));
    let kinds = view.rules().kinds();
    let colours =
        PyTuple::new(py, kinds.map(|kind| view.rules().colour(kind).map(<(u8, u8, u8)>::from)))?;
    let (lines, score) = (view.lines(), view.score());
    new(
        py,
        "Picture",
        (cells, view.height(), held, previews, lines, score, String::from_iter(kinds), colours),
    )
}

/// The rows up to the highest filled cell, as board text.
pub fn board_text(stack: &Stack) -> String {
    let (text, rows) = (stack.to_string(), stack.board().stack_height().max(1));
    Vec::from_iter(text.lines()).rchunks(rows.into()).next().unwrap_or_default().join("\n")
}

/// The pages of a fumen, or of a link to one.
#[pyfunction]
pub fn decode_fumen<'py>(py: Python<'py>, text: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let page = |page: fumen::Page| {
        let piece = page.piece().map(|piece| placement(py, piece.into())).transpose()?;
        new(py, "FumenPage", (board_text(&page.stack()), piece, page.comment()))
    };
    fumen::decode(text).map_err(invalid)?.map(page).collect()
}

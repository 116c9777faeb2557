//! The data of `Game` and `Replay`. Their methods are in a file each, and both need both types.

use pyo3::prelude::*;
use tetris_formats::{Recorder, Replay};

use super::rules::PyRules;

/// One game of Tetris. Time passes only when you wait, or `place` a piece.
#[pyclass(name = "Game", module = "tetris_core")]
#[derive(Clone, Debug)]
pub struct PyGame {
    pub recorder: Recorder,
    pub rules: PyRules,
    pub seed: u64,
}

/// A recorded game, in the file format of `tetris replay`.
#[pyclass(name = "Replay", module = "tetris_core", frozen)]
#[derive(Debug)]
pub struct PyReplay(pub Replay);

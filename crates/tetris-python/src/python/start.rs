//! `Start`: the keywords that say where a game starts, for `Game` and the environments alike.

use std::sync::Arc;

use pyo3::prelude::*;
use tetris_formats::parse_queue_of;

use super::arguments::{self, invalid};
use super::board;
use super::rules::PyRules;
use crate::batch::Start;

/// A parsed starting board, queue and hold. Only the package's own Python code uses this class.
#[pyclass(name = "Start", module = "tetris_core._native", frozen)]
#[derive(Debug)]
pub struct PyStart(pub Arc<Start>);

#[pymethods]
impl PyStart {
    #[new]
    #[pyo3(signature = (rules, *, board=None, page=None, queue=None, then_random=false, held=None))]
    pub fn new(
        py: Python<'_>,
        rules: &PyRules,
        board: Option<&Bound<'_, PyAny>>,
        page: Option<i128>,
        queue: Option<&str>,
        then_random: bool,
        held: Option<&str>,
    ) -> PyResult<Self> {
        let (rules, mut start) = (rules.rules(), Start { then_random, ..Start::default() });
        let text = board::text_of(board, &rules)?;
        if let Some(board) = board::read(py, text.as_deref(), page, &rules)? {
            (start.stack, start.pattern) = (Some(board.stack), board.pattern);
            if queue.is_none() && !board.queue.is_empty() {
                (start.queue, start.held) = (Some(board.queue), board.held);
            }
        }
        let kinds = rules.kinds();
        start.queue =
            queue.map(|it| parse_queue_of(it, kinds)).transpose().map_err(invalid)?.or(start.queue);
        start.held = held.map(|it| arguments::kind("held", it, kinds)).transpose()?.or(start.held);
        Ok(Self(start.into()))
    }
}

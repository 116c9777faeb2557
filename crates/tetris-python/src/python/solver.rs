//! `PerfectClear`: the solver.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use tetris_core::{Kind, Stack};
use tetris_formats::{PastedBoard, Pattern, Saves, parse_queue};
use tetris_search::PerfectClear;

use super::arguments::{invalid, within};
use super::board;
use super::rules::PyRules;
use super::searching::{self, Searcher};
use super::values::{self, Pickled, Value};

/// A solver for perfect clears: ways to clear the whole board.
#[pyclass(name = "PerfectClear", module = "tetris_core", frozen)]
#[derive(Debug)]
pub struct PyPerfectClear {
    solver: PerfectClear,
    board: PastedBoard,
    has_hold: bool,
    searcher: Searcher,
    /// The arguments that the solver was made with, for pickling.
    keywords: Py<PyDict>,
}

impl PyPerfectClear {
    /// The solver, with the `save` argument for the queues of `pattern`.
    fn saving(&self, save: Option<&str>, pattern: Option<Pattern>) -> PyResult<PerfectClear> {
        let Some(save) = save else { return Ok(self.solver.clone()) };
        let saves = Saves::parse(save).map_err(|error| invalid(format!("save: {error}")))?;
        Ok(self
            .solver
            .clone()
            .saving(move |queue, left_over| saves.accepts(pattern.as_ref(), queue, left_over)))
    }

    /// The `pattern` argument, or else the pattern in the fumen's comment.
    fn pattern(&self, given: Option<&str>) -> PyResult<Pattern> {
        let missing =
            "pattern is needed, unless board is a fumen with a comment such as `4 -p *p7`";
        match given {
            Some(text) => Pattern::parse(text).map_err(invalid),
            None => self.board.pattern.clone().ok_or_else(|| PyTypeError::new_err(missing)),
        }
    }

    /// The `queue` argument, or else the one queue that came with the board.
    fn queue(&self, given: Option<&str>) -> PyResult<Vec<Kind>> {
        let PastedBoard { held, queue, pattern, .. } = &self.board;
        match (given, pattern) {
            (Some(text), _) => parse_queue(text).map_err(invalid),
            (None, Some(pattern)) if pattern.is_one_queue() => Ok(pattern.draw(0)),
            (None, _) if held.is_some() && !self.has_hold => {
                Err(invalid("the quiz has a piece in hold, but hold is off"))
            }
            (None, _) if !queue.is_empty() => Ok([held.as_slice(), queue].concat()),
            (None, _) => Err(PyTypeError::new_err(
                "queue is needed, unless board is a fumen with a quiz or a pattern of one queue",
            )),
        }
    }
}

#[pymethods]
impl PyPerfectClear {
    #[new]
    #[pyo3(signature = (
        board=None, *, page=None, rules=None, kicks=None, lines=None, hold=None, hard_drop_only=None,
        threads=None, time_limit=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        py: Python<'_>,
        board: Option<&Bound<'_, PyAny>>,
        page: Option<i128>,
        rules: Option<&Bound<'_, PyAny>>,
        kicks: Option<PathBuf>,
        lines: Option<i128>,
        hold: Option<bool>,
        hard_drop_only: Option<bool>,
        threads: Option<i128>,
        time_limit: Option<f64>,
    ) -> PyResult<Self> {
        let named_rules = PyRules::new(rules, None, None, None, None)?;
        let searcher =
            Searcher::new(py, named_rules.rules(), kicks.as_deref(), threads, time_limit)?;
        let mut rules = searcher.rules.clone();
        let text = board::text_of(board, &rules)?;
        let board = match board::read(py, text.as_deref(), page, &rules)? {
            Some(board) => board,
            None => Stack::new(rules.width, rules.height).map_err(invalid)?.into(),
        };
        board::warn_of_unused_options(py, &board)?;
        let keywords = PyDict::new(py);
        keywords.set_item("board", text)?;
        keywords.set_item("page", page.or((board.pages > 1).then_some(1)))?;
        keywords.set_item("rules", named_rules)?;
        keywords.set_item("kicks", &searcher.kicks)?;
        keywords.set_item("lines", lines)?;
        keywords.set_item("hold", hold)?;
        keywords.set_item("hard_drop_only", hard_drop_only)?;
        keywords.set_item("threads", threads)?;
        keywords.set_item("time_limit", time_limit)?;

        rules.hold = hold.unwrap_or(rules.hold && board.allows_hold);
        let mut solver = PerfectClear::new(&rules, board.stack.board());
        let lines = lines.map(|lines| within("lines", lines, 1..=u8::MAX)).transpose()?;
        if let Some(lines) = lines.or(board.lines) {
            solver = solver.lines(lines);
        }
        if hard_drop_only.unwrap_or(board.is_hard_drop_only) {
            solver = solver.hard_drop_only();
        }
        solver.heights(usize::MAX).map_err(invalid)?;
        Ok(Self { solver, board, has_hold: rules.hold, searcher, keywords: keywords.unbind() })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickled<'py, Bound<'py, PyTuple>> {
        values::pickled_as_call::<Self>(self.keywords.bind(py))
    }

    /// Finds one perfect clear for this queue, or returns None. Unless the lines were given, it is
    /// the lowest clear. If a piece is in hold, put it first in the queue.
    #[pyo3(signature = (queue=None, *, save=None))]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        queue: Option<&str>,
        save: Option<&str>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let found = self.searcher.run(py, self.saving(save, None)?.solve(&self.queue(queue)?))?;
        found
            .map(|solution| searching::solution(py, &solution, Some(&self.board.stack)))
            .transpose()
    }

    /// Counts the queues of a pattern, such as "*p7", that have a perfect clear, and lists the
    /// first `max_failing` that do not. `save` counts only clears that leave those pieces, such as
    /// "T||I". With `previews`, the player sees only that many pieces ahead.
    #[pyo3(signature = (pattern=None, *, max_failing=1000, save=None, previews=None))]
    fn chance<'py>(
        &self,
        py: Python<'py>,
        pattern: Option<&str>,
        max_failing: i128,
        save: Option<&str>,
        previews: Option<i128>,
    ) -> Value<'py> {
        let max_failing = within("max_failing", max_failing, 0..=u32::MAX as usize)?;
        let pattern = self.pattern(pattern)?;
        let solver = self.saving(save, Some(pattern.clone()))?;
        let search = match previews {
            Some(previews) => solver
                .chance_with_previews(pattern.branches(), within("previews", previews, 0..=32)?),
            None => solver.chance(pattern.branches()),
        };
        let chance = self.searcher.run(py, search)?;
        let failing = Vec::from_iter(chance.failing().take(max_failing).map(String::from_iter));
        values::new(py, "Chance", (chance.solvable(), chance.total(), failing, chance.cut_to()))
    }

    /// Finds every solution for a pattern or, with `minimal`, the fewest solutions that cover the
    /// same queues. `goal` keeps only those with a clear such as "tsd".
    #[pyo3(signature = (pattern=None, *, minimal=false, goal="build", save=None, list_queues=false))]
    fn solutions<'py>(
        &self,
        py: Python<'py>,
        pattern: Option<&str>,
        minimal: bool,
        goal: &str,
        save: Option<&str>,
        list_queues: bool,
    ) -> Value<'py> {
        let pattern = self.pattern(pattern)?;
        let solver = self.saving(save, Some(pattern.clone()))?.with_goal(self.searcher.goal(goal)?);
        let solver = if list_queues { solver.keeping_queues() } else { solver };
        let search = if minimal { PerfectClear::fewest_solutions } else { PerfectClear::solutions };
        let found = self.searcher.run(py, search(&solver, pattern.branches()))?;
        searching::solutions(py, &found, Some(&self.board.stack))
    }
}

//! `PerfectClear`: the solver.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyTimeoutError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use tetris_core::{Kind, Stack};
use tetris_formats::{PastedBoard, Pattern, fumen, parse_queue};
use tetris_search::{PerfectClear, Search, Solution, SolveError};

use super::arguments::{invalid, within};
use super::board;
use super::rules::PyRules;
use super::values::{self, Pickled, Value};

const BETWEEN_CHECKS_FOR_CTRL_C: Duration = Duration::from_millis(50);

/// A solver for perfect clears: ways to clear the whole board.
#[pyclass(name = "PerfectClear", module = "tetris_core", frozen)]
#[derive(Debug)]
pub struct PyPerfectClear {
    solver: PerfectClear,
    board: PastedBoard,
    /// 0 means one thread for each core.
    threads: usize,
    time_limit: Duration,
    /// The arguments that the solver was made with, for pickling.
    keywords: Py<PyDict>,
}

impl PyPerfectClear {
    /// Runs a search without the GIL, and stops it on Ctrl-C or at the time limit.
    fn run<T: Send>(&self, py: Python<'_>, search: Result<Search<T>, SolveError>) -> PyResult<T> {
        let (search, mut signal, mut checked) = (search.map_err(invalid)?, Ok(()), Instant::now());
        let watch = |_progress| {
            if checked.elapsed() > BETWEEN_CHECKS_FOR_CTRL_C {
                (signal, checked) = (Python::attach(|py| py.check_signals()), Instant::now());
            }
            if signal.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let answer = py.detach(|| search.run_within(self.time_limit, self.threads, watch));
        signal.and(answer.map_err(|error| match error {
            SolveError::OutOfTime(_) => PyTimeoutError::new_err(error.to_string()),
            _ => invalid(error),
        }))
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
            (None, _) if !queue.is_empty() => Ok([held.as_slice(), queue].concat()),
            (None, _) => Err(PyTypeError::new_err(
                "queue is needed, unless board is a fumen with a quiz or a pattern of one queue",
            )),
        }
    }

    fn solution<'py>(&self, py: Python<'py>, solution: &Solution) -> Value<'py> {
        let (mut start, mut filled) = (self.board.stack.clone(), self.board.stack.clone());
        start.clear_full_rows();
        solution.draw_on(&mut filled);
        let fumen = fumen::Page::new(&filled).ok().map(|page| fumen::encode([page]));
        let placements = values::placements(py, solution.placements())?;
        let [start, board] = [&start, &filled].map(values::board_text);
        let (queues, lines) = (solution.queues_solved(), solution.lines());
        values::new(py, "Solution", (placements, board, fumen, queues, lines, start))
    }
}

fn duration(seconds: f64) -> PyResult<Duration> {
    let limit = Duration::try_from_secs_f64(seconds).ok().filter(|limit| !limit.is_zero());
    limit.ok_or_else(|| {
        invalid(format!("time_limit is {seconds}, but must be a finite number of seconds above 0"))
    })
}

#[pymethods]
impl PyPerfectClear {
    #[new]
    #[pyo3(signature = (
        board=None, *, page=None, rules=None, lines=None, hold=None, hard_drop_only=None,
        threads=None, time_limit=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        py: Python<'_>,
        board: Option<&Bound<'_, PyAny>>,
        page: Option<i128>,
        rules: Option<&Bound<'_, PyAny>>,
        lines: Option<i128>,
        hold: Option<bool>,
        hard_drop_only: Option<bool>,
        threads: Option<i128>,
        time_limit: Option<f64>,
    ) -> PyResult<Self> {
        let named_rules = PyRules::new(rules, None, None, None, None)?;
        let mut rules = named_rules.rules();
        let text = board::text_of(board, &rules)?;
        let board = match board::read(py, text.as_deref(), page, &rules)? {
            Some(board) => board,
            None => Stack::new(rules.width, rules.height).map_err(invalid)?.into(),
        };
        for option in &board.unused_options {
            board::warn(py, &format!("`{option}` in the fumen's comment is not applied"))?;
        }
        let keywords = PyDict::new(py);
        keywords.set_item("board", text)?;
        keywords.set_item("page", page.or((board.pages > 1).then_some(1)))?;
        keywords.set_item("rules", named_rules)?;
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
        let threads = threads.map_or(Ok(0), |threads| within("threads", threads, 1..=1024))?;
        let time_limit = time_limit.map_or(Ok(Duration::MAX), duration)?;
        Ok(Self { solver, board, threads, time_limit, keywords: keywords.unbind() })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickled<'py, Bound<'py, PyTuple>> {
        values::pickled_as_call::<Self>(self.keywords.bind(py))
    }

    /// Finds one perfect clear for this queue, or returns None. Unless the lines were given, it is
    /// the lowest clear. If a piece is in hold, put it first in the queue.
    #[pyo3(signature = (queue=None))]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        queue: Option<&str>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let found = self.run(py, self.solver.solve(&self.queue(queue)?))?;
        found.map(|solution| self.solution(py, &solution)).transpose()
    }

    /// Counts the queues of a pattern, such as "*p7", that have a perfect clear, and lists the
    /// first `max_failing` that do not.
    #[pyo3(signature = (pattern=None, *, max_failing=1000))]
    fn chance<'py>(&self, py: Python<'py>, pattern: Option<&str>, max_failing: i128) -> Value<'py> {
        let max_failing = within("max_failing", max_failing, 0..=u32::MAX as usize)?;
        let pattern = self.pattern(pattern)?;
        let chance = self.run(py, self.solver.chance(pattern.branches()))?;
        let failing = Vec::from_iter(chance.failing().take(max_failing).map(values::letters));
        values::new(py, "Chance", (chance.solvable(), chance.total(), failing, chance.cut_to()))
    }

    /// Finds every solution for a pattern or, with `minimal`, the fewest solutions that cover the
    /// same queues.
    #[pyo3(signature = (pattern=None, *, minimal=false))]
    fn solutions<'py>(&self, py: Python<'py>, pattern: Option<&str>, minimal: bool) -> Value<'py> {
        let pattern = self.pattern(pattern)?;
        let search = if minimal { PerfectClear::fewest_solutions } else { PerfectClear::solutions };
        let found = self.run(py, search(&self.solver, pattern.branches()))?;
        let list: Vec<_> =
            found.list().iter().map(|it| self.solution(py, it)).collect::<PyResult<_>>()?;
        let (solvable, total) = (found.chance().solvable(), found.chance().total());
        let (is_smallest, cut_to) = (found.is_proven_smallest(), found.chance().cut_to());
        values::new(py, "Solutions", (list, solvable, total, is_smallest, cut_to))
    }
}

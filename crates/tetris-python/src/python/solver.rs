//! `PerfectClear`: the solver.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use tetris_core::Stack;
use tetris_formats::{Pattern, fumen, parse_queue};
use tetris_search::{PerfectClear, Search, Solution, SolveError};

use super::arguments::{self, invalid, within};
use super::rules::PyRules;
use super::values::{self, Value};

const BETWEEN_CHECKS_FOR_CTRL_C: Duration = Duration::from_millis(50);

/// A solver for perfect clears: ways to clear the whole board.
#[pyclass(name = "PerfectClear", module = "tetris_core", frozen)]
#[derive(Debug)]
pub struct PyPerfectClear {
    solver: PerfectClear,
    stack: Stack,
    /// 0 means one thread for each core.
    threads: usize,
}

impl PyPerfectClear {
    /// Runs a search without the GIL, and stops it on Ctrl-C.
    fn run<T: Send>(&self, py: Python<'_>, search: Result<Search<T>, SolveError>) -> PyResult<T> {
        let (search, mut signal, mut checked) = (search.map_err(invalid)?, Ok(()), Instant::now());
        let watch = |_progress| {
            if checked.elapsed() > BETWEEN_CHECKS_FOR_CTRL_C {
                (signal, checked) = (Python::attach(|py| py.check_signals()), Instant::now());
            }
            if signal.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let answer = py.detach(|| search.run(self.threads, watch));
        signal.and(answer.map_err(invalid))
    }

    fn solution<'py>(&self, py: Python<'py>, solution: &Solution) -> Value<'py> {
        let mut filled = self.stack.clone();
        solution.draw_on(&mut filled);
        let fumen = fumen::Page::new(&filled).ok().map(|page| fumen::encode([page]));
        let placements = values::placements(py, solution.placements())?;
        let board = values::board_text(&filled);
        values::new(py, "Solution", (placements, board, fumen, solution.queues_solved()))
    }
}

#[pymethods]
impl PyPerfectClear {
    #[new]
    #[pyo3(signature = (
        board=None, *, rules=None, lines=None, hold=None, hard_drop_only=false, threads=None,
    ))]
    fn new(
        board: Option<&Bound<'_, PyAny>>,
        rules: Option<&Bound<'_, PyAny>>,
        lines: Option<i128>,
        hold: Option<bool>,
        hard_drop_only: bool,
        threads: Option<i128>,
    ) -> PyResult<Self> {
        let mut rules = PyRules::new(rules, None, None, None, None)?.rules();
        rules.hold = hold.unwrap_or(rules.hold);
        let (stack, lines_of_board) = match arguments::board(board, &rules)? {
            Some(board) => (board.stack, board.lines),
            None => (Stack::new(rules.width, rules.height).map_err(invalid)?, None),
        };
        let mut solver = PerfectClear::new(&rules, stack.board());
        let lines = lines.map(|lines| within("lines", lines, 1..=u8::MAX)).transpose()?;
        if let Some(lines) = lines.or(lines_of_board) {
            solver = solver.lines(lines);
        }
        if hard_drop_only {
            solver = solver.hard_drop_only();
        }
        solver.lines_and_pieces().map_err(invalid)?;
        let threads = threads.map_or(Ok(0), |threads| within("threads", threads, 1..=1024))?;
        Ok(Self { solver, stack, threads })
    }

    /// Finds one perfect clear for this queue, or returns None. If a piece is in hold, put it first
    /// in the queue.
    fn solve<'py>(&self, py: Python<'py>, queue: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let found = self.run(py, self.solver.solve(&parse_queue(queue).map_err(invalid)?))?;
        found.map(|solution| self.solution(py, &solution)).transpose()
    }

    /// Counts the queues of a pattern, such as "*p7", that have a perfect clear, and lists the
    /// first `max_failing` that do not.
    #[pyo3(signature = (pattern, *, max_failing=1000))]
    fn chance<'py>(&self, py: Python<'py>, pattern: &str, max_failing: i128) -> Value<'py> {
        let max_failing = within("max_failing", max_failing, 0..=u32::MAX as usize)?;
        let pattern = Pattern::parse(pattern).map_err(invalid)?;
        let chance = self.run(py, self.solver.chance(pattern.branches()))?;
        let failing = Vec::from_iter(chance.failing().take(max_failing).map(values::letters));
        values::new(py, "Chance", (chance.solvable(), chance.total(), failing))
    }

    /// Finds every solution for a pattern or, with `minimal`, the fewest solutions that cover the
    /// same queues.
    #[pyo3(signature = (pattern, *, minimal=false))]
    fn solutions<'py>(&self, py: Python<'py>, pattern: &str, minimal: bool) -> Value<'py> {
        let pattern = Pattern::parse(pattern).map_err(invalid)?;
        let search = if minimal { PerfectClear::fewest_solutions } else { PerfectClear::solutions };
        let found = self.run(py, search(&self.solver, pattern.branches()))?;
        let list: Vec<_> =
            found.list().iter().map(|it| self.solution(py, it)).collect::<PyResult<_>>()?;
        let (solvable, total) = (found.chance().solvable(), found.chance().total());
        values::new(py, "Solutions", (list, solvable, total, found.is_proven_smallest()))
    }
}

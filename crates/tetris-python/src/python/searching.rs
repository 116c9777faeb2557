//! What `PerfectClear` and `Study` share: their rules, running a search, and its results.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use tetris_core::{Rules, Stack};
use tetris_formats::KickFile;
use tetris_formats::share::Card;
use tetris_formats::text::{self, SMALL_FILE_LIMIT};
use tetris_search::{Goal, Search, Solution, Solutions, SolveError};

use super::arguments::{file_error, invalid, named, within};
use super::board;
use super::values::{self, Value};

const BETWEEN_CHECKS_FOR_CTRL_C: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub struct Searcher {
    pub rules: Rules,
    /// The text of the kick file, which a pickle holds in place of its path.
    pub kicks: Option<String>,
    can_tell_minis: bool,
    /// 0 means one thread for each core.
    threads: usize,
    time_limit: Duration,
}

impl Searcher {
    /// `kicks` is the path of a kick file, or its text.
    pub fn new(
        py: Python<'_>,
        mut rules: Rules,
        kicks: Option<&Path>,
        threads: Option<i128>,
        time_limit: Option<f64>,
    ) -> PyResult<Self> {
        let read = |path: &Path| match path.to_str().filter(|text| text.contains('\n')) {
            Some(text) => Ok(text.to_owned()),
            None => text::read_file(path, SMALL_FILE_LIMIT)
                .map(text::decode)
                .map_err(|error| file_error(path, &error)),
        };
        let (kicks, mut can_tell_minis) =
            (kicks.map(read).transpose()?.map(|text| text + "\n"), true);
        if let Some(text) = &kicks {
            let file = KickFile::parse(text).map_err(|error| invalid(format!("kicks: {error}")))?;
            file.warning()
                .map(|warning| board::warn(py, &format!("kicks: {warning}")))
                .transpose()?;
            rules.require_tetrominoes("a kick file").map_err(invalid)?;
            (rules, can_tell_minis) = (file.applied_to(rules), file.has_usual_spins());
        }
        let threads = threads.map_or(Ok(0), |threads| within("threads", threads, 1..=1024))?;
        let time_limit = time_limit.map_or(Ok(Duration::MAX), duration)?;
        Ok(Self { rules, kicks, can_tell_minis, threads, time_limit })
    }

    pub fn goal(&self, name: &str) -> PyResult<Goal> {
        match named("goal", name, Goal::NAMED)? {
            Goal::TSpin(_) | Goal::AnyTSpin(_) if !self.rules.has_t_spins() => {
                Err(invalid("goal asks for a T-spin, but these rules have none"))
            }
            Goal::TSpin(_) if !self.can_tell_minis => Err(invalid(
                "the kick file's @ marks are not those of SRS, so minis cannot be told apart; the goal tsm counts every T-spin",
            )),
            goal => Ok(goal),
        }
    }

    /// Runs a search without the GIL, and stops it on Ctrl-C or at the time limit.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        search: Result<Search<T>, SolveError>,
    ) -> PyResult<T> {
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
}

fn duration(seconds: f64) -> PyResult<Duration> {
    let limit = Duration::try_from_secs_f64(seconds).ok().filter(|limit| !limit.is_zero());
    limit.ok_or_else(|| {
        invalid(format!("time_limit is {seconds}, but must be a finite number of seconds above 0"))
    })
}

/// A `Solution`. `given` is the starting board with its colours, if it has any that matter.
pub fn solution<'py>(py: Python<'py>, solution: &Solution, given: Option<&Stack>) -> Value<'py> {
    let (mut start, mut filled) = given.map_or_else(
        || (solution.start(), solution.drawing()),
        |stack| (stack.clone(), stack.clone()),
    );
    start.clear_full_rows();
    solution.draw_on(&mut filled);
    let placements = values::placements(py, solution.placements())?;
    let ([start, board], fumen) =
        ([&start, &filled].map(values::board_text), Card::new(filled).fumen());
    let clears = PyTuple::new(py, solution.clears().iter().map(ToString::to_string))?;
    let list = solution.queues().map(|queues| Vec::from_iter(queues.map(String::from_iter)));
    values::new(
        py,
        "Solution",
        (placements, board, fumen, solution.queues_solved(), solution.lines(), start, clears, list),
    )
}

pub fn solutions<'py>(py: Python<'py>, found: &Solutions, given: Option<&Stack>) -> Value<'py> {
    let list: Vec<_> =
        found.list().iter().map(|each| solution(py, each, given)).collect::<PyResult<_>>()?;
    let chance = found.chance();
    values::new(
        py,
        "Solutions",
        (list, chance.solvable(), chance.total(), found.is_proven_smallest(), chance.cut_to()),
    )
}

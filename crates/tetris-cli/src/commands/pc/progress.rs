//! Running a search with a progress bar.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use tetris_app::launch::Failure;
use tetris_search::Search;

use super::usage_error;
use crate::commands::progress_bar;

/// The progress bar appears only after a search has run this long.
const LONG_WORK: Duration = Duration::from_millis(400);
const STEPS: u64 = 1000;

pub fn run<T>(search: Search<T>, threads: Option<usize>) -> Result<T, Failure> {
    let (start, bar) = (Instant::now(), progress_bar(STEPS));
    let answer = search.run(threads.unwrap_or(0), |progress| {
        if start.elapsed() >= LONG_WORK {
            bar.set_position((progress * STEPS as f32) as u64);
        }
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    answer.map_err(usage_error)
}

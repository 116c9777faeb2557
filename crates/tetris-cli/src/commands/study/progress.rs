//! Running a search within its time limit, and showing its progress.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use tetris_search::{Search, SolveError};

use super::Common;
use crate::commands::note;

/// The progress bar appears only after a search has run this long.
const LONG_WORK: Duration = Duration::from_millis(400);
const BETWEEN_REDRAWS: Duration = Duration::from_millis(100);
/// Where no bar can be drawn, a line is written after this long, and whenever the time has doubled.
const FIRST_LINE: Duration = Duration::from_secs(5);
const STEPS: u64 = 1000;

pub(super) fn run<T>(
    search: Result<Search<T>, SolveError>,
    common: &Common,
) -> Result<T, SolveError> {
    // There is no estimate of the time left, because a search may end at its next step.
    let style = ProgressStyle::with_template("{wide_bar} {msg}").expect("a valid template");
    let (start, bar) = (Instant::now(), ProgressBar::new(STEPS).with_style(style));
    let has_bar = io::stderr().is_terminal() && !bar.is_hidden();
    let mut next_report = if has_bar { LONG_WORK } else { FIRST_LINE };
    let advice = if common.time_limit.is_none() { "; --time-limit sets a limit" } else { "" };
    let limit = common.time_limit.unwrap_or(Duration::MAX);
    let answer = search?.run_within(limit, common.workers.count(), |progress| {
        let time = start.elapsed();
        if time >= next_report {
            let (percent, seconds) = (100.0 * progress, time.as_secs());
            // A large search can stay far below 1% for minutes, so show enough digits to see it move.
            let digits = (2.0 - percent.log10()).clamp(1.0, 10.0) as usize;
            let report = format!("{percent:.digits$}% searched in {seconds} s{advice}");
            if has_bar {
                bar.set_message(report);
                bar.set_position((progress * STEPS as f32) as u64);
            } else {
                note(&report);
            }
            next_report = time + if has_bar { BETWEEN_REDRAWS } else { time };
        }
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    answer
}

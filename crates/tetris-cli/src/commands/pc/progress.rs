//! Running a search with a progress bar.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use tetris_app::launch::Failure;
use tetris_search::Search;

use super::refusal;

/// A quicker search shows no bar at all.
const BETWEEN_UPDATES: Duration = Duration::from_millis(400);
const BAR_WIDTH: usize = 30;

/// The bar goes to stderr, if that is a terminal.
pub fn run<T>(search: Search<T>, threads: Option<usize>) -> Result<T, Failure> {
    let (start, mut next_update, has_terminal) =
        (Instant::now(), BETWEEN_UPDATES, io::stderr().is_terminal());
    let answer = search.run(threads.unwrap_or(0), |progress| {
        if has_terminal && start.elapsed() >= next_update {
            next_update = start.elapsed() + BETWEEN_UPDATES;
            let bar = "#".repeat((progress * BAR_WIDTH as f32) as usize);
            let (percent, seconds) = ((100.0 * progress) as u8, start.elapsed().as_secs());
            _ = write!(io::stderr(), "\r[{bar:BAR_WIDTH$}] {percent:3}%  {seconds} s ");
        }
        ControlFlow::Continue(())
    });
    if next_update > BETWEEN_UPDATES {
        _ = write!(io::stderr(), "\r{:1$}\r", "", BAR_WIDTH + 20);
    }
    answer.map_err(refusal)
}

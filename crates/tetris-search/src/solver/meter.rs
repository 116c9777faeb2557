//! Measures how much of a search is done, even while a single task is still running, and ends each
//! time slice.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::slices::pause;

/// The steps of work between two pauses, which is about a fifth of a millisecond.
const STEPS_IN_A_SLICE: u64 = 10_000;

/// What one whole task adds to the shared total.
pub(super) const UNITS_OF_A_TASK: u64 = 1 << 40;

/// The share of a task that one branch of the search stands for. Sibling branches get equal shares.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    start: f64,
    size: f64,
}

impl Share {
    const WHOLE: Self = Self { start: 0.0, size: 1.0 };

    /// The share of the branch at `index`, among `count` that divide this one.
    pub fn part(self, index: usize, count: usize) -> Self {
        let size = self.size / count as f64;
        Self { start: self.start + size * index as f64, size }
    }
}

/// Adds one thread's progress to the total of all threads.
#[derive(Debug)]
pub(super) struct Meter<'a> {
    total: &'a AtomicU64,
    reported: u64,
    steps_in_slice: u64,
    /// The branch that is being searched. Everything before it is done.
    pub share: Share,
}

impl<'a> Meter<'a> {
    pub fn new(total: &'a AtomicU64) -> Self {
        Self { total, reported: 0, steps_in_slice: 0, share: Share::WHOLE }
    }

    /// Counts steps of work, and pauses if they fill the slice.
    pub async fn work(&mut self, steps: u64) {
        self.steps_in_slice += steps;
        if self.steps_in_slice >= STEPS_IN_A_SLICE {
            self.steps_in_slice = 0;
            self.report();
            pause().await;
        }
    }

    fn report(&mut self) {
        let done = ((self.share.start * UNITS_OF_A_TASK as f64) as u64).min(UNITS_OF_A_TASK);
        self.total.fetch_add(done.saturating_sub(self.reported), Relaxed);
        self.reported = self.reported.max(done);
    }

    pub fn finish_task(&mut self) {
        self.total.fetch_add(UNITS_OF_A_TASK - self.reported, Relaxed);
        (self.reported, self.share) = (0, Share::WHOLE);
    }
}

//! Runs a search: to completion on one or more threads, or one time slice at a time.

use std::fmt;
use std::ops::ControlFlow;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::error::SolveError;
use super::slices::run_slice;
use super::tasks::Tasks;

/// Most searches end within this many slices, and starting threads would only slow them.
const SLICES_ON_ONE_THREAD: u64 = 4;
const WAIT_FOR_OTHER_THREADS: Duration = Duration::from_micros(200);

type Work<T> = Pin<Box<dyn Future<Output = Result<T, SolveError>> + Send>>;

/// A search that has not finished. Dropping the value cancels the search.
///
/// The answer is the same however the search is run, and on any number of threads.
#[must_use = "a search does nothing until it is run"]
pub struct Search<T> {
    tasks: Arc<Tasks>,
    work: Work<T>,
}

impl<T> fmt::Debug for Search<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

impl<T> Search<T> {
    /// `conclude` makes the answer, once all the tasks are done.
    pub(super) fn new<F>(
        tasks: Tasks,
        conclude: impl FnOnce(Arc<Tasks>) -> F + Send + 'static,
    ) -> Self
    where
        F: Future<Output = Result<T, SolveError>> + Send,
    {
        let tasks = Arc::new(tasks);
        let shared = Arc::clone(&tasks);
        let work = Box::pin(async move {
            shared.finish().await;
            conclude(shared).await
        });
        Self { tasks, work }
    }

    /// Runs the search to completion, on every core.
    pub fn finish(self) -> Result<T, SolveError> {
        self.run(0, |_| ControlFlow::Continue(()))
    }

    /// Runs the search on `threads` threads, or on every core if `threads` is 0.
    ///
    /// Between time slices, `watch` is called with the [progress](Self::progress). If `watch`
    /// returns `Break`, the search ends with [`SolveError::Cancelled`].
    pub fn run(
        mut self,
        threads: usize,
        mut watch: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<T, SolveError> {
        let tasks = &*self.tasks;
        thread::scope(|scope| {
            for slices in 0u64.. {
                if let Some(answer) = run_slice(self.work.as_mut()) {
                    return answer;
                } else if watch(tasks.progress()).is_break() {
                    break;
                } else if tasks.is_waiting() {
                    thread::sleep(WAIT_FOR_OTHER_THREADS);
                } else if slices == SLICES_ON_ONE_THREAD {
                    let cores = || thread::available_parallelism().map_or(1, usize::from);
                    for _ in 1..if threads == 0 { cores() } else { threads } {
                        // If no thread can start, this one does all the work.
                        _ = thread::Builder::new().spawn_scoped(scope, || {
                            let mut work = pin!(tasks.take_tasks());
                            while run_slice(work.as_mut()).is_none() {}
                        });
                    }
                }
            }
            tasks.cancel();
            Err(SolveError::Cancelled)
        })
    }

    /// Runs the search on this thread for about a fifth of a millisecond, and returns either the
    /// answer or the unfinished search. This needs no threads and no clock, so it also works in a
    /// browser.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use tetris_core::{Board, Kind::*, Rules};
    /// use tetris_search::PerfectClear;
    ///
    /// let solver = PerfectClear::new(&Rules::guideline(), &<Board>::new(10, 20)?);
    /// let mut search = solver.solve(&[T, I, O, S, L, J, Z, T, I, O, S])?;
    /// let solution = loop {
    ///     match search.step() {
    ///         ControlFlow::Break(answer) => break answer?,
    ///         ControlFlow::Continue(rest) => search = rest, // Draw a frame here.
    ///     }
    /// };
    /// assert!(solution.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn step(mut self) -> ControlFlow<Result<T, SolveError>, Self> {
        run_slice(self.work.as_mut()).map_or(ControlFlow::Continue(self), ControlFlow::Break)
    }

    /// The fraction of the search's tasks that are done, from 0 to 1. Tasks differ in size, so this
    /// is only a rough guide.
    pub fn progress(&self) -> f32 {
        self.tasks.progress()
    }
}

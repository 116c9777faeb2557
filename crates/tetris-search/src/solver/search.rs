//! Runs a search: to completion on one or more threads, or one time slice at a time.

use std::fmt;
use std::ops::ControlFlow;
use std::pin::Pin;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::error::SolveError;
use super::schedule::{Job, Schedule};
use super::slices::run_slice;

/// Most searches end within this many slices, and starting threads would only slow them.
const SLICES_ON_ONE_THREAD: u64 = 4;
const WAIT_FOR_OTHER_THREADS: Duration = Duration::from_micros(200);

type Work<T> = Pin<Box<dyn Future<Output = Result<T, SolveError>> + Send>>;

/// Given a search's answer, starts the search that should replace that answer, if any.
type Sequel<T> = Box<dyn FnOnce(&T) -> Option<Result<Search<T>, SolveError>> + Send>;

/// A search that has not finished. Dropping the value cancels the search.
///
/// The answer is the same however the search is run, and on any number of threads.
#[must_use = "a search does nothing until it is run"]
pub struct Search<T> {
    job: Arc<dyn Job>,
    work: Work<T>,
    sequel: Option<Sequel<T>>,
}

impl<T> fmt::Debug for Search<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

impl<T> Search<T> {
    /// `conclude` makes the answer, once all the tasks are done.
    pub(super) fn new<J: Job, F>(
        job: J,
        conclude: impl FnOnce(Arc<J>) -> F + Send + 'static,
    ) -> Self
    where
        F: Future<Output = Result<T, SolveError>> + Send,
    {
        let job = Arc::new(job);
        let shared = Arc::clone(&job);
        let work = Box::pin(async move {
            shared.work().await;
            shared.schedule().wait().await;
            conclude(shared).await
        });
        Self { job, work, sequel: None }
    }

    /// A search that has no tasks to share among threads.
    pub(super) fn alone(
        work: impl Future<Output = Result<T, SolveError>> + Send + 'static,
    ) -> Self {
        Self { job: Arc::new(Schedule::default()), work: Box::pin(work), sequel: None }
    }

    pub(super) fn followed_by(
        self,
        sequel: impl FnOnce(&T) -> Option<Result<Self, SolveError>> + Send + 'static,
    ) -> Self {
        Self { sequel: Some(Box::new(sequel)), ..self }
    }

    /// Returns the answer to this search's tasks, or the search that must follow them.
    fn conclude(self, answer: Result<T, SolveError>) -> ControlFlow<Result<T, SolveError>, Self> {
        match self.sequel.zip(answer.as_ref().ok()).and_then(|(sequel, answer)| sequel(answer)) {
            Some(Ok(next)) => ControlFlow::Continue(next),
            Some(Err(error)) => ControlFlow::Break(Err(error)),
            None => ControlFlow::Break(answer),
        }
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
        loop {
            let answer = self.run_tasks(threads, &mut watch);
            match self.conclude(answer) {
                ControlFlow::Continue(next) => self = next,
                ControlFlow::Break(answer) => return answer,
            }
        }
    }

    /// Like [`run`](Self::run), but ends with [`SolveError::OutOfTime`] once `limit` has passed.
    pub fn run_within(
        self,
        limit: Duration,
        threads: usize,
        mut watch: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<T, SolveError> {
        let (start, mut is_late) = (Instant::now(), false);
        let answer = self.run(threads, |progress| {
            is_late = start.elapsed() >= limit;
            if is_late { ControlFlow::Break(()) } else { watch(progress) }
        });
        answer.map_err(|error| if is_late { SolveError::OutOfTime(limit) } else { error })
    }

    fn run_tasks(
        &mut self,
        threads: usize,
        watch: &mut impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<T, SolveError> {
        let (job, tasks) = (&*self.job, self.job.schedule());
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
                            let mut work = job.work();
                            while run_slice(work.as_mut()).is_none() {}
                        });
                    }
                }
            }
            tasks.drop_from(0);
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
        match run_slice(self.work.as_mut()) {
            Some(answer) => self.conclude(answer),
            None => ControlFlow::Continue(self),
        }
    }

    /// The fraction of the search that is done, from 0 to 1. Its parts differ in size, so this is
    /// only a rough guide. It starts again from 0 when [`solve`](crate::PerfectClear::solve) goes
    /// on to a greater height.
    pub fn progress(&self) -> f32 {
        self.job.schedule().progress()
    }
}

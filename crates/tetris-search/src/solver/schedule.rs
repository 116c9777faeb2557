//! Hands out a search's numbered tasks to any number of threads.

use std::pin::{Pin, pin};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use super::meter::{Meter, UNITS_OF_A_TASK};
use super::slices::{pause, run_slice};

/// A search that is split into tasks. Its results must not depend on which thread takes which.
pub(super) trait Job: Send + Sync + 'static {
    fn schedule(&self) -> &Schedule;

    /// Works until no task is left to take.
    fn work(&self) -> Pin<Box<dyn Future<Output = ()> + Send + '_>>;
}

#[derive(Debug, Default)]
pub(super) struct Schedule {
    tasks: usize,
    taken: AtomicUsize,
    finished: AtomicUsize,
    /// The work done so far, including that of unfinished tasks.
    units_done: AtomicU64,
    /// Tasks from this number on are no longer needed, and are skipped or abandoned.
    needed: AtomicUsize,
    /// Whether the caller's thread has nothing to do but wait for the others.
    is_waiting: AtomicBool,
}

/// The job of a search that runs on the caller's thread alone.
impl Job for Schedule {
    fn schedule(&self) -> &Schedule {
        self
    }

    fn work(&self) -> Pin<Box<dyn Future<Output = ()> + Send + '_>> {
        Box::pin(async {})
    }
}

impl Schedule {
    pub fn new(tasks: usize) -> Self {
        Self { tasks, needed: tasks.into(), ..Self::default() }
    }

    pub fn meter(&self) -> Meter<'_> {
        Meter::new(&self.units_done)
    }

    pub fn progress(&self) -> f32 {
        self.units_done.load(SeqCst) as f32 / UNITS_OF_A_TASK as f32 / self.tasks.max(1) as f32
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting.load(SeqCst)
    }

    /// Makes every thread drop the tasks from this number on, at the end of its slice.
    pub fn drop_from(&self, task: usize) {
        self.needed.fetch_min(task, SeqCst);
    }

    /// The number of a task that no thread has taken. Pass it to [`run`](Self::run).
    pub fn take(&self) -> Option<usize> {
        Some(self.taken.fetch_add(1, SeqCst)).filter(|&task| task < self.tasks)
    }

    /// Runs a task for as long as it is needed.
    pub async fn run(&self, task: usize, work: impl Future<Output = ()>) {
        let (_counted, mut work) = (CountsAsFinished(self), pin!(work));
        while task < self.needed.load(SeqCst) && run_slice(work.as_mut()).is_none() {
            pause().await;
        }
    }

    /// Waits until the other threads have finished their tasks.
    pub async fn wait(&self) {
        self.is_waiting.store(true, SeqCst);
        while self.finished.load(SeqCst) < self.tasks {
            pause().await;
        }
        self.is_waiting.store(false, SeqCst);
    }
}

/// Counts a task as finished even if it panics, as a user's test of saves can. Otherwise the
/// caller's thread would wait for it for ever, and never pass the panic on.
struct CountsAsFinished<'a>(&'a Schedule);

impl Drop for CountsAsFinished<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.drop_from(0);
        }
        self.0.finished.fetch_add(1, SeqCst);
    }
}

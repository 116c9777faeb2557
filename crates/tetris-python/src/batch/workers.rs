//! The threads that step a batch.

use std::{mem, process};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::error::BatchError;

/// A pool of threads that survives a fork. A forked child inherits the pool but none of its
/// threads, so it has to start its own.
#[derive(Debug)]
pub(super) struct Workers {
    threads: usize,
    /// The pool, and the id of the process that started it.
    pool: Option<(ThreadPool, u32)>,
}

impl Workers {
    pub fn new(threads: usize) -> Self {
        Self { threads, pool: None }
    }

    /// This process's pool. `None` for a single thread, in which case the caller does the work.
    pub fn pool(&mut self) -> Result<Option<&ThreadPool>, BatchError> {
        self.forget_inherited_pool();
        if self.threads > 1 && self.pool.is_none() {
            let pool = ThreadPoolBuilder::new().num_threads(self.threads).build();
            let pool = pool.map_err(|error| BatchError::NoThreads(error.to_string()))?;
            self.pool = Some((pool, process::id()));
        }
        Ok(self.pool.as_ref().map(|(pool, _)| pool))
    }

    /// Leaks an inherited pool, because dropping it could wait for a lock that one of the parent's
    /// threads held at the fork.
    fn forget_inherited_pool(&mut self) {
        mem::forget(self.pool.take_if(|(_, owner)| *owner != process::id()));
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.forget_inherited_pool();
    }
}

//! Writes files on a background thread, so that a slow disk never delays input.

use std::thread::{self, JoinHandle};

use super::storage::Storage;

type Written = Result<(), String>;

/// A write that has been started. On a platform without threads, it finishes at once.
#[derive(Debug)]
pub(crate) enum Write {
    Running(JoinHandle<Written>),
    Finished(Written),
}

impl Write {
    pub fn start(
        storage: &dyn Storage,
        work: impl FnOnce(&dyn Storage) -> Written + Send + 'static,
    ) -> Self {
        let Some(storage) = storage.for_another_thread() else {
            return Self::Finished(work(storage));
        };
        let thread = thread::Builder::new().spawn(move || work(&*storage));
        thread.map_or_else(|error| Self::Finished(Err(error.to_string())), Self::Running)
    }

    pub fn is_finished(&self) -> bool {
        match self {
            Self::Running(thread) => thread.is_finished(),
            Self::Finished(_) => true,
        }
    }

    pub fn wait(self) -> Written {
        match self {
            Self::Running(thread) => {
                thread.join().unwrap_or_else(|_| Err("the write failed".to_owned()))
            }
            Self::Finished(written) => written,
        }
    }
}

//! Reading the finished games on another thread, so that thousands of them delay no key and no screen.

use std::collections::BTreeMap;
use std::thread;
use std::time::Duration;

use super::reading::ReadFile;
use super::{Entry, Folder, Library, Place};

/// A library's files, its games and its complaints.
pub(super) type Contents = (BTreeMap<Place, ReadFile>, Vec<Entry>, Vec<String>);

impl Library {
    /// As [`refresh`](Self::refresh), but the result comes in a later call of
    /// [`finish_reading`](Self::finish_reading). Where there are no threads, it comes at once.
    pub(crate) fn start_reading_replays(&mut self) {
        let Some(storage) = self.storage.for_another_thread() else {
            return self.refresh(&[Folder::Replays]);
        };
        let (files, earlier) = (self.files.clone(), self.reader.take());
        let read = move || {
            let mut copy = Library { files, reader: earlier, ..Library::new(storage) };
            copy.refresh(&[Folder::Replays]);
            (copy.files, copy.games, copy.complaints)
        };
        match thread::Builder::new().spawn(read) {
            Ok(reader) => self.reader = Some(reader),
            Err(_) => self.refresh(&[Folder::Replays]),
        }
    }

    pub(crate) fn is_reading(&self) -> bool {
        self.reader.is_some()
    }

    /// Gives the other thread a moment, which is enough unless there are very many games.
    pub(crate) fn wait_briefly(&mut self) {
        for _ in 0..10 {
            if self.reader.as_ref().is_some_and(|reader| !reader.is_finished()) {
                thread::sleep(Duration::from_millis(1));
            }
        }
        self.finish_reading(false);
    }

    /// Takes what the other thread has read, if it has finished or `waits` is set.
    pub(crate) fn finish_reading(&mut self, waits: bool) {
        let finished = self.reader.take_if(|reader| waits || reader.is_finished());
        if let Some((files, games, complaints)) = finished.and_then(|reader| reader.join().ok()) {
            (self.files, self.games) = (files, games);
            self.complaints.extend(complaints);
        }
    }
}

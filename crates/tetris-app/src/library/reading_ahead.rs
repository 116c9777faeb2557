//! Reads the finished games on a background thread, so that even thousands of them never delay
//! input or drawing.

use std::collections::BTreeMap;
use std::thread;
use std::time::Duration;

use super::reading::ReadFile;
use super::{Folder, Library, Place};

/// A library's files and error messages.
pub(super) type Contents = (BTreeMap<Place, ReadFile>, Vec<String>);

impl Library {
    /// Starts to read the replays folder. A later call to [`finish_reading`](Self::finish_reading)
    /// collects the result. On a platform without threads, the folder is read at once.
    pub(super) fn start_reading_replays(&mut self) {
        let Some(storage) = self.storage.for_another_thread() else {
            return self.read_folder(Folder::Replays);
        };
        let (files, earlier) = (self.files.clone(), self.reader.take());
        let read = move || {
            let mut copy = Library { files, reader: earlier, ..Library::new(storage) };
            copy.finish_reading(true);
            copy.read_folder(Folder::Replays);
            (copy.files, copy.complaints)
        };
        match thread::Builder::new().spawn(read) {
            Ok(reader) => self.reader = Some(reader),
            Err(_) => self.read_folder(Folder::Replays),
        }
    }

    pub(crate) fn is_reading(&self) -> bool {
        self.reader.is_some()
    }

    /// Waits up to about 10 ms for the background thread, which is enough unless there are very
    /// many games.
    pub(crate) fn wait_briefly(&mut self) {
        for _ in 0..10 {
            if self.reader.as_ref().is_some_and(|reader| !reader.is_finished()) {
                thread::sleep(Duration::from_millis(1));
            }
        }
        self.finish_reading(false);
    }

    /// Collects the background thread's result if it is ready. With `waits`, blocks until it is.
    pub(crate) fn finish_reading(&mut self, waits: bool) {
        let finished = self.reader.take_if(|reader| waits || reader.is_finished());
        if let Some((files, complaints)) = finished.and_then(|reader| reader.join().ok()) {
            // The other folders may have been read again since the thread started.
            self.files.retain(|place, _| place.folder != Folder::Replays);
            self.files
                .extend(files.into_iter().filter(|(place, _)| place.folder == Folder::Replays));
            self.complaints.extend(complaints);
            self.list_games();
        }
    }
}

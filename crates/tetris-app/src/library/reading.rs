//! Reads the replay files in a folder, and handles those that fail to load.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use tetris_formats::{Replay, ReplayError};

use super::storage::{Folder, Listed, Place};
use super::{Entry, Library, duel_files, is_replay};

/// A file that looks damaged but changed more recently than this may be a copy still in progress.
const SETTLED: Duration = Duration::from_secs(10 * 60);

/// One file as it was last read.
#[derive(Clone, Debug)]
pub(super) struct ReadFile {
    /// The file's length and modification time. The file is read again when either changes.
    version: (u64, Option<Duration>),
    /// `None` if the file failed to load.
    pub entry: Option<Arc<Entry>>,
}

impl Library {
    /// Reads the files that are new or have changed, and forgets those that have gone.
    pub fn refresh(&mut self, folders: &[Folder]) {
        self.start_refresh(folders);
        self.finish_reading(true);
    }

    /// Like [`refresh`](Self::refresh), but leaves the replays folder, which may hold thousands of
    /// games, to a background thread.
    pub(crate) fn start_refresh(&mut self, folders: &[Folder]) {
        for &folder in folders {
            match folder {
                Folder::Replays => self.start_reading_replays(),
                _ => self.read_folder(folder),
            }
        }
        self.list_games();
    }

    fn list(&self, folder: Folder) -> io::Result<Vec<Listed>> {
        let listed = self.storage.list(folder)?;
        let names = listed.iter().filter_map(|file| file.name.to_str());
        let settled =
            names.filter(|name| duel_files::settle_if_pending(self.storage(), folder, name));
        if settled.count() > 0 { self.storage.list(folder) } else { Ok(listed) }
    }

    pub(super) fn read_folder(&mut self, folder: Folder) {
        let mut listed = self.list(folder).unwrap_or_else(|error| {
            self.complain(&Place::new(folder, ""), &error);
            Vec::new()
        });
        listed.retain(|file| is_replay(&file.name));
        listed.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        let is_listed =
            |place: &Place| listed.binary_search_by(|file| file.name.cmp(&place.name)).is_ok();
        self.files.retain(|place, _| place.folder != folder || is_listed(place));

        let mut failures = BTreeMap::<String, Vec<Place>>::new();
        for file in &listed {
            let (place, version) = (Place::new(folder, &file.name), (file.length, file.modified));
            if self.files.get(&place).is_none_or(|known| known.version != version) {
                // Another copy of the program may have removed the file since it was listed.
                let Some(bytes) = self.storage.read_if_there(&place).transpose() else { continue };
                let entry = self.read_entry(&place, file, bytes);
                let entry =
                    entry.map_err(|cause| failures.entry(cause).or_default().push(place.clone()));
                self.files.insert(place, ReadFile { version, entry: entry.ok().map(Arc::new) });
            }
        }
        for (cause, places) in failures {
            match places.len() - 1 {
                0 => self.complain(&places[0], &cause),
                more => self
                    .complain(&places[0], &format!("{cause} (and so for {more} more files there)")),
            }
        }
    }

    /// Loads one file. A damaged file is renamed to end in `.damaged` once it has stopped changing.
    /// Files that fail for other reasons are left alone.
    fn read_entry(
        &self,
        place: &Place,
        file: &Listed,
        bytes: io::Result<Vec<u8>>,
    ) -> Result<Entry, String> {
        let bytes = bytes.map_err(|error| error.to_string())?;
        Replay::from_bytes(&bytes).and_then(|replay| Entry::of(place.clone(), &replay)).map_err(
            |error| {
                let is_damaged = matches!(
                    error,
                    ReplayError::NotAReplay | ReplayError::Truncated | ReplayError::Altered
                );
                let now = self.storage.time();
                let has_settled = file.modified.is_none_or(|modified| modified + SETTLED < now);
                let mut aside = place.clone();
                aside.name.push(format!(".{:04x}.damaged", rand::random::<u16>()));
                match error {
                    _ if is_damaged && !has_settled => {
                        format!("{error}; it is left alone, as it may still be growing")
                    }
                    _ if is_damaged && self.storage.rename(place, &aside).is_ok() => {
                        format!("{error}; it is renamed to end in .damaged")
                    }
                    _ => error.to_string(),
                }
            },
        )
    }
}

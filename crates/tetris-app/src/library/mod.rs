//! The player's stored games. Each game has its own files, and the records are computed from those
//! files. There is no shared index, so several instances of the program can run at once.

pub(crate) mod archive;
pub(crate) mod background;
mod category;
#[cfg(not(target_family = "wasm"))]
mod disk;
pub(crate) mod drafts;
pub(crate) mod duel;
mod duel_files;
mod entry;
mod import;
mod listing;
mod memory;
pub(crate) mod notebook;
mod notes_file;
mod reading;
mod reading_ahead;
mod records;
#[cfg(not(target_family = "wasm"))]
mod replay_file;
mod storage;
pub(crate) mod stored_game;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::thread::JoinHandle;

pub(crate) use category::Category;
#[cfg(not(target_family = "wasm"))]
pub use disk::Disk;
pub use entry::Entry;
pub use memory::Memory;
pub use records::RecordTable;
#[cfg(not(target_family = "wasm"))]
pub use replay_file::RecordFile;
#[cfg(not(target_family = "wasm"))]
pub(crate) use replay_file::load_replay;
pub use storage::{Folder, Listed, Place, Storage};
use tetris_formats::Replay;
use tetris_formats::text::printable;

use self::reading::ReadFile;
use self::reading_ahead::Contents;

const ENDING: &str = ".replay";

fn is_replay(name: &std::ffi::OsStr) -> bool {
    name.to_ascii_lowercase().as_encoded_bytes().ends_with(ENDING.as_bytes())
}

#[derive(Debug)]
pub struct Library {
    storage: Box<dyn Storage>,
    files: BTreeMap<Place, ReadFile>,
    /// The games in those files, newest first. A duel is one entry, and so are all copies of a
    /// game.
    games: Vec<Arc<Entry>>,
    /// The latest `time` label that has been read or given out.
    latest_time: Cell<u64>,
    complaints: Vec<String>,
    /// The background thread that is reading the finished games, if one is running.
    reader: Option<JoinHandle<Contents>>,
}

impl Library {
    pub fn new(storage: Box<dyn Storage>) -> Self {
        Self {
            storage,
            files: BTreeMap::new(),
            games: Vec::new(),
            latest_time: Cell::new(0),
            complaints: Vec::new(),
            reader: None,
        }
    }

    pub fn storage(&self) -> &dyn Storage {
        &*self.storage
    }

    /// Takes the error messages collected since the last call.
    pub fn take_complaints(&mut self) -> Vec<String> {
        std::mem::take(&mut self.complaints)
    }

    /// The games that have been read, the newest first.
    pub(crate) fn games(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.games.iter().map(|game| &**game)
    }

    /// The game that this file belongs to.
    pub(crate) fn entry(&self, place: &Place) -> Option<&Entry> {
        self.games().find(|entry| entry.files.contains(place))
    }

    pub(crate) fn newest_saved(&self) -> Option<&Entry> {
        self.games().find(|entry| entry.place.folder == Folder::Saved && entry.can_resume)
    }

    /// The `time` label for a game that is being stored, in milliseconds since 1970. It orders the
    /// games, so it is later than every known one even if the clock has been set back.
    pub(crate) fn next_time(&self) -> u64 {
        let now = self.storage.time().as_millis() as u64;
        self.latest_time.set(now.max(self.latest_time.get().saturating_add(1)));
        self.latest_time.get()
    }

    /// A file name for a game, which no other file has.
    pub(crate) fn name_for(&self, replay: &Replay) -> String {
        let date = self.storage.date();
        let [rules, mode] = ["rules", "mode"].map(|name| replay.label(name).unwrap_or_default());
        let title = format!("{date:.19} {rules:.40} {mode:.10}").replace(':', "");
        let title = title.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
        format!("{title}-{:08x}{ENDING}", rand::random::<u32>())
    }

    /// Deletes every file of a game: both seats of a duel, and any copies.
    pub(crate) fn delete(&mut self, place: &Place) {
        // A background read that is under way would list the game again.
        self.finish_reading(place.folder == Folder::Replays);
        for file in self.entry(place).map(|entry| entry.files.clone()).unwrap_or_default() {
            match self.storage.remove(&file) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    self.complain(&file, &error)
                }
                _ => _ = self.files.remove(&file),
            }
        }
        self.list_games();
    }

    fn complain(&mut self, place: &Place, cause: &dyn std::fmt::Display) {
        self.complaints.push(printable(&format!("{}: {cause}", self.storage.locate(place))));
    }
}

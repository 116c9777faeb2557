//! The player's stored games. Each game has its own files, and the records are computed from those
//! files. There is no shared index, so several instances of the program can run at once.

pub(crate) mod background;
mod category;
#[cfg(not(target_family = "wasm"))]
mod disk;
pub(crate) mod drafts;
pub(crate) mod duel;
mod entry;
mod listing;
mod memory;
pub(crate) mod notebook;
mod reading;
mod reading_ahead;
mod records;
#[cfg(not(target_family = "wasm"))]
mod replay_file;
mod storage;
pub(crate) mod stored_game;

use std::collections::BTreeMap;
use std::io;
use std::thread::JoinHandle;

pub(crate) use category::Category;
#[cfg(not(target_family = "wasm"))]
pub use disk::Disk;
pub use entry::Entry;
pub use memory::Memory;
pub use records::RecordTable;
#[cfg(not(target_family = "wasm"))]
pub use replay_file::{RecordFile, load_replay};
pub use storage::{Folder, Listed, Place, Storage};
use tetris_formats::Replay;
use tetris_formats::text::printable;

use self::reading::ReadFile;
use self::reading_ahead::Contents;

const ENDING: &str = ".replay";

#[derive(Debug)]
pub struct Library {
    storage: Box<dyn Storage>,
    files: BTreeMap<Place, ReadFile>,
    /// The games in those files, newest first. A duel is one entry, and so are all copies of a
    /// game.
    games: Vec<Entry>,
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
    pub(crate) fn games(&self) -> &[Entry] {
        &self.games
    }

    /// The game that this file belongs to.
    pub(crate) fn entry(&self, place: &Place) -> Option<&Entry> {
        self.games.iter().find(|entry| entry.files.contains(place))
    }

    pub(crate) fn newest_saved(&self) -> Option<&Entry> {
        self.games.iter().find(|entry| entry.place.folder == Folder::Saved && entry.can_resume)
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
        self.finish_reading(true);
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

//! The player's games. Each is one file with a name of its own, and the records are worked out from
//! them, so copies of the game that run at once have nothing to disagree on.

mod entry;
mod records;

use std::collections::BTreeMap;

pub use entry::Entry;
pub use records::Table;
use tetris_formats::text::printable;
use tetris_formats::{Replay, ReplayError};

use crate::{Folder, Storage};

const ENDING: &str = ".replay";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub folder: Folder,
    pub name: String,
}

#[derive(Debug)]
pub struct Library {
    storage: Box<dyn Storage>,
    /// `None` for a file that has been complained of.
    entries: BTreeMap<Place, Option<Entry>>,
    complaints: Vec<String>,
}

impl Library {
    pub fn new(storage: Box<dyn Storage>) -> Self {
        Self { storage, entries: BTreeMap::new(), complaints: Vec::new() }
    }

    pub fn storage(&self) -> &dyn Storage {
        &*self.storage
    }

    /// What has gone wrong since the last call.
    pub fn take_complaints(&mut self) -> Vec<String> {
        std::mem::take(&mut self.complaints)
    }

    pub fn locate(&self, place: &Place) -> String {
        self.storage.locate(place.folder, &place.name)
    }

    /// Reads the files of a folder that are new, and forgets those that have gone.
    pub fn refresh(&mut self, folder: Folder) {
        let mut names = self.storage.list(folder).unwrap_or_else(|error| {
            self.complain(&Place { folder, name: String::new() }, &error.to_string());
            Vec::new()
        });
        names.sort_unstable();
        self.entries
            .retain(|place, _| place.folder != folder || names.binary_search(&place.name).is_ok());
        for name in names.into_iter().filter(|name| name.ends_with(ENDING)) {
            let place = Place { folder, name };
            if !self.entries.contains_key(&place) {
                let entry = self.open(&place, |replay| Entry::of(place.clone(), &replay));
                self.entries.insert(place, entry);
            }
        }
    }

    /// The games that have been read, the newest first.
    pub(crate) fn games(&self) -> Vec<&Entry> {
        let mut games: Vec<_> = self.entries.values().flatten().collect();
        games.sort_by(|a, b| b.date.cmp(&a.date));
        games
    }

    pub(crate) fn entry(&self, place: &Place) -> Option<&Entry> {
        self.entries.get(place)?.as_ref()
    }

    pub(crate) fn newest_saved(&self) -> Option<&Entry> {
        let saved = self.entries.range(Place { folder: Folder::Saved, name: String::new() }..);
        saved.filter_map(|(_, entry)| entry.as_ref()).max_by_key(|entry| &entry.date)
    }

    /// Makes something of a replay. A damaged file is set aside, and any other failure left alone.
    pub(crate) fn open<T>(
        &mut self,
        place: &Place,
        make: impl FnOnce(Replay) -> Result<T, ReplayError>,
    ) -> Option<T> {
        let bytes = self.storage.read(place.folder, &place.name);
        let bytes = bytes.map_err(|error| self.complain(place, &error.to_string())).ok()?;
        let error = match Replay::from_bytes(&bytes).and_then(make) {
            Ok(made) => return Some(made),
            Err(error) => error,
        };
        let is_damaged = matches!(
            error,
            ReplayError::NotAReplay | ReplayError::Truncated | ReplayError::Altered
        );
        let aside = format!("{}.{:04x}.damaged", place.name, rand::random::<u16>());
        if is_damaged && self.storage.remove(place.folder, &place.name, Some(&aside)).is_ok() {
            self.complain(place, &format!("{error}; it is set aside as {aside}"));
        } else {
            self.complain(place, &error.to_string());
        }
        None
    }

    /// Writes a game under a new name, and only then deletes the copy that it replaces.
    pub(crate) fn keep(
        &mut self,
        folder: Folder,
        replay: Replay,
        replaces: Option<&Place>,
    ) -> Option<Place> {
        let (date, place) =
            (self.storage.timestamp(), Place { folder, name: self.name_for(&replay) });
        let written =
            self.storage.write(folder, &place.name, &replay.with_label("date", &date).to_bytes());
        written
            .map_err(|error| self.complain(&place, &format!("the game could not be kept: {error}")))
            .ok()?;
        replaces.into_iter().for_each(|old| self.delete(old));
        Some(place)
    }

    /// A name that no other file has.
    pub(crate) fn name_for(&self, replay: &Replay) -> String {
        let date = self.storage.timestamp();
        let [rules, mode] = ["rules", "mode"].map(|name| replay.label(name).unwrap_or_default());
        let title = format!("{date:.19} {rules:.40} {mode:.10}").replace(':', "");
        let title = title.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
        format!("{title}-{:08x}{ENDING}", rand::random::<u32>())
    }

    pub(crate) fn delete(&mut self, place: &Place) {
        match self.storage.remove(place.folder, &place.name, None) {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
                self.complain(place, &error.to_string())
            }
            _ => _ = self.entries.remove(place),
        }
    }

    fn complain(&mut self, place: &Place, cause: &str) {
        self.complaints.push(printable(&format!("{}: {cause}", self.locate(place))));
    }
}

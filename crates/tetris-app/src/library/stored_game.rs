//! A whole game in its files: one replay, or the two seats of a duel.

use std::io;

use tetris_core::Game;
use tetris_formats::Replay;
use tetris_formats::text::printable;

use super::archive::Archive;
use super::duel::{StoredDuel, places_of_other_seat};
use super::storage::{Folder, Place, Storage};
use super::{ENDING, Library, duel_files};

/// The seats in order, each with its file's name.
#[derive(Clone, Debug)]
pub(crate) struct StoredGame(pub Vec<(String, Replay)>);

impl StoredGame {
    pub fn places(&self, folder: Folder) -> Vec<Place> {
        self.0.iter().map(|(name, _)| Place::new(folder, name)).collect()
    }

    pub fn write(&self, storage: &dyn Storage, folder: Folder) -> Result<(), String> {
        let places = self.places(folder);
        let written = match &self.0[..] {
            [(_, first), (_, second)] => {
                duel_files::write(storage, [(&places[0], first), (&places[1], second)])
            }
            _ => storage.write(&places[0], &self.0[0].1.to_bytes()),
        };
        let location = storage.locate(&Place::new(folder, ""));
        written.map_err(|error| printable(&format!("{location}: {error}")))
    }

    /// Removes the files of one game, given in the order of its seats.
    pub fn remove(storage: &dyn Storage, places: &[Place]) -> io::Result<()> {
        match places {
            [first, second] => duel_files::remove(storage, [first, second]),
            _ => places.iter().try_for_each(|place| storage.remove(place)),
        }
    }

    /// Hands the player one file: the replay, or a zip file of a duel's two. Returns its location.
    pub fn export(&self, storage: &dyn Storage) -> io::Result<String> {
        let (name, replay) = &self.0[0];
        if self.0.len() == 1 {
            return storage.export(name, &replay.to_bytes());
        }
        let seats = self.0.iter().map(|(_, replay)| replay.to_bytes());
        let archive = Archive(self.places(Folder::Config).into_iter().zip(seats).collect());
        storage.export(&format!("{}.zip", name.trim_end_matches(ENDING)), &archive.to_bytes()?)
    }

    /// If this is only the first seat of a duel, adds the second, which `find` reads by file name.
    pub fn add_other_seat(&mut self, find: impl FnOnce(&str) -> Option<Replay>) {
        if let Some(duel) = StoredDuel::of(&self.0[0].1).filter(|_| self.0.len() == 1) {
            self.0.extend(find(&duel.other_file).map(|replay| (duel.other_file, replay)));
        }
    }

    /// Where a game from elsewhere belongs: with the saved games if it can be resumed.
    pub(super) fn folder(&self) -> Folder {
        let goes_on =
            |(_, replay): &(String, Replay)| replay.verify().is_ok_and(|game| !game.is_over());
        let first = &self.0[0].1;
        let can_resume = match StoredDuel::of(first) {
            Some(duel) => self.0.len() == 2 && duel.built_in_opponent().is_some(),
            None => first.label("apart") != Some("versus"),
        };
        if can_resume && self.0.iter().all(goes_on) { Folder::Saved } else { Folder::Replays }
    }
}

/// Whether this name, which comes from elsewhere, is safe for a stored replay on every system.
pub(super) fn is_plain_name(name: &str) -> bool {
    name.ends_with(ENDING)
        && name.len() < 100
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
}

impl Library {
    /// Reads a game, and returns it with the files that it came from.
    pub(crate) fn open(&self, place: &Place) -> Result<(StoredGame, Vec<Place>), String> {
        let (name, first) = (place.name.to_string_lossy().into_owned(), self.read(place)?);
        let (mut game, mut places) = (StoredGame(vec![(name, first.clone())]), vec![place.clone()]);
        game.add_other_seat(|name| {
            let pending = duel_files::pending_seat(self.storage(), place, &first);
            let pending = pending.map(|replay| (replay, Place::new(place.folder, name)));
            let (replay, place) = pending.or_else(|| self.find_other_seat(place.folder, name))?;
            places.push(place);
            Some(replay)
        });
        Ok((game, places))
    }

    /// Reads a duel's second seat by its file name, looking in `folder` first.
    pub(crate) fn find_other_seat(&self, folder: Folder, name: &str) -> Option<(Replay, Place)> {
        places_of_other_seat(folder, name).find_map(|place| Some((self.read(&place).ok()?, place)))
    }

    pub(crate) fn read(&self, place: &Place) -> Result<Replay, String> {
        let replay = match self.storage.read_if_there(place) {
            Ok(Some(bytes)) => Replay::from_bytes(&bytes).map_err(|error| error.to_string()),
            Ok(None) => Err("the game is gone; it was deleted or resumed elsewhere".to_owned()),
            Err(error) => Err(error.to_string()),
        };
        replay.map_err(|cause| printable(&format!("{}: {cause}", self.storage.locate(place))))
    }
}

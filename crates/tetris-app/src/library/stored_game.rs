//! A whole game in its files: one replay, or the two seats of a duel.

use std::io;

use tetris_core::Game;
use tetris_formats::Replay;
use tetris_formats::text::printable;

use super::duel::{StoredDuel, places_of_other_seat};
use super::storage::{Folder, Place, Storage};
use super::{ENDING, Library};

/// The seats in order, each with its file's name.
#[derive(Clone, Debug)]
pub(crate) struct StoredGame(pub Vec<(String, Replay)>);

impl StoredGame {
    pub fn places(&self, folder: Folder) -> Vec<Place> {
        self.0.iter().map(|(name, _)| Place::new(folder, name)).collect()
    }

    /// Writes the first seat last, so that it never names a file which is not there.
    pub fn write(&self, storage: &dyn Storage, folder: Folder) -> Result<(), String> {
        self.0.iter().rev().try_for_each(|(name, replay)| {
            let place = Place::new(folder, name);
            let failed = |error: io::Error| {
                printable(&format!("{}: {error}", storage.locate(&Place::new(folder, ""))))
            };
            storage.write(&place, &replay.to_bytes()).map_err(failed)
        })
    }

    /// Exports every seat, and returns the location of the first seat's file.
    pub fn export(&self, storage: &dyn Storage) -> io::Result<String> {
        self.0
            .iter()
            .rev()
            .try_fold(String::new(), |_, (name, replay)| storage.export(name, &replay.to_bytes()))
    }
}

impl Library {
    /// Reads a game, and returns it with the files that it came from.
    pub(crate) fn open(&self, place: &Place) -> Result<(StoredGame, Vec<Place>), String> {
        let name = place.name.to_string_lossy().into_owned();
        let (mut game, mut places) =
            (StoredGame(vec![(name, self.read(place)?)]), vec![place.clone()]);
        places.extend(self.add_other_seat(&mut game, place.folder));
        Ok((game, places))
    }

    /// If `game` holds only the first seat of a duel, finds and adds the second seat. Returns where
    /// that seat's file was found.
    pub(crate) fn add_other_seat(&self, game: &mut StoredGame, folder: Folder) -> Option<Place> {
        let duel = StoredDuel::of(&game.0[0].1).filter(|_| game.0.len() == 1)?;
        let mut places = places_of_other_seat(folder, &duel.other_file);
        let (replay, place) = places.find_map(|place| Some((self.read(&place).ok()?, place)))?;
        game.0.push((duel.other_file, replay));
        Some(place)
    }

    fn read(&self, place: &Place) -> Result<Replay, String> {
        let bytes = self.storage.read(place).map_err(|error| error.to_string());
        let replay =
            bytes.and_then(|bytes| Replay::from_bytes(&bytes).map_err(|error| error.to_string()));
        replay.map_err(|cause| printable(&format!("{}: {cause}", self.storage.locate(place))))
    }

    /// Adds a game from a file elsewhere. One that has not ended becomes a saved game.
    pub(crate) fn import(&mut self, game: &StoredGame) -> Result<(), String> {
        let goes_on =
            |(_, replay): &(String, Replay)| replay.verify().is_ok_and(|game| !game.is_over());
        let is_duel = game.0[0].1.label("apart") == Some("versus");
        let folder =
            if !is_duel && game.0.iter().all(goes_on) { Folder::Saved } else { Folder::Replays };
        let mut named = game.clone();
        for (name, replay) in &mut named.0 {
            // A duel's first seat refers to the second by file name, so keep names when it is safe.
            let is_plain = name.ends_with(ENDING)
                && name.len() < 100
                && name
                    .chars()
                    .all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter));
            let taken = self.storage.read(&Place::new(folder, &*name));
            if !is_plain || taken.is_ok_and(|bytes| bytes != replay.to_bytes()) {
                *name = self.name_for(replay);
            }
        }
        named.write(self.storage(), folder)?;
        self.refresh(&[folder]);
        Ok(())
    }
}

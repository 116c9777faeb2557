//! Brings games and settings from elsewhere into the library.

use std::collections::{BTreeMap, BTreeSet};

use tetris_formats::Replay;

use super::Library;
use super::archive::{Archive, is_settings};
use super::storage::{Folder, Place};
use super::stored_game::{StoredGame, is_plain_name};

impl Library {
    /// Adds a game from a file elsewhere. One that has not ended becomes a saved game.
    pub(crate) fn import(&mut self, game: &StoredGame) -> Result<(), String> {
        self.add(game, game.folder()).map(|()| self.start_refresh(Folder::OF_GAMES))
    }

    /// Writes a game from elsewhere. It keeps its file names unless they are unsafe or taken.
    fn add(&self, game: &StoredGame, folder: Folder) -> Result<(), String> {
        let can_keep_name = |(name, replay): &(String, Replay)| {
            let is_free = |old: Option<Vec<u8>>| {
                old.is_none_or(|old| Replay::from_bytes(&old).as_ref() == Ok(replay))
            };
            is_plain_name(name)
                && self.storage.read_if_there(&Place::new(folder, name)).is_ok_and(is_free)
        };
        let mut named = game.clone();
        if !game.0.iter().all(can_keep_name) {
            named.0.iter_mut().for_each(|(name, replay)| *name = self.name_for(replay));
            if let [(_, first), (second_name, _)] = &mut named.0[..] {
                *first = first.clone().with_label("partner", second_name);
            }
        }
        named.write(self.storage(), folder)
    }

    /// Adds an archive's games to the stored ones, and replaces none of them. Returns the names of
    /// the files that were left out, because they are neither games nor settings.
    pub(crate) fn import_games(&mut self, archive: &Archive) -> Result<Vec<String>, String> {
        let places = archive.0.keys().filter(|place| !is_settings(place));
        let games = BTreeMap::from_iter(places.map(|place| (place, archive.game(place))));
        let second_seats = BTreeSet::from_iter(
            games
                .iter()
                .filter_map(|(place, game)| Some((place.folder, &game.as_ref()?.0.get(1)?.0))),
        );
        let mut left_out = Vec::new();
        for (&place, game) in &games {
            let name = place.name.to_string_lossy().into_owned();
            let is_free = || self.storage.read_if_there(place).is_ok_and(|old| old.is_none());
            match game {
                _ if second_seats.contains(&(place.folder, &name)) => {}
                Some(game) if place.folder == Folder::Config => self.add(game, game.folder())?,
                Some(game) => self.add(game, place.folder)?,
                // A later release may be able to read it.
                None if place.folder != Folder::Config && is_plain_name(&name) && is_free() => {
                    self.write_file(place, &archive.0[place])?;
                }
                None => left_out.push(name),
            }
        }
        Ok(left_out)
    }

    /// Replaces the settings, the drills' notebook and the editor's board with an archive's.
    pub(crate) fn import_settings(&self, archive: &Archive) -> Result<(), String> {
        let mut files = archive.0.iter().filter(|(place, _)| is_settings(place));
        files.try_for_each(|(place, bytes)| self.write_file(place, bytes))
    }

    fn write_file(&self, place: &Place, bytes: &[u8]) -> Result<(), String> {
        let failed = |error| format!("{}: {error}", self.storage.locate(place));
        self.storage.write(place, bytes).map_err(failed)
    }
}

//! Starting games, and keeping them when they stop.

use std::time::Duration;

use tetris_formats::{Replay, ReplayError};

use super::App;
use super::pages::Page;
use crate::library::Place;
use crate::play::Play;
use crate::viewer::Viewer;
use crate::{Choice, Folder};

/// A game that is given up after so many pieces is worth a replay.
const WORTH_KEEPING: u32 = 50;
const DEAF_AFTER_THE_END: Duration = Duration::from_millis(400);

impl App {
    /// Starts a game with the player's handling.
    pub fn play(&mut self, mut choice: Choice) {
        choice.setup.handling = self.settings.handling();
        match Play::start(choice, self.now) {
            Ok(play) => self.begin(play),
            Err(error) => self.complain(error.to_string()),
        }
    }

    /// Returns whether there was a saved game.
    pub fn resume_newest(&mut self) -> bool {
        let place = self.library.newest_saved().map(|entry| entry.place.clone());
        place.into_iter().for_each(|place| self.resume(place));
        self.play.is_some()
    }

    pub fn watch(&mut self, replay: Replay) -> Result<(), ReplayError> {
        self.pause(self.now);
        self.viewer = Some(Viewer::new(replay, self.now)?);
        Ok(())
    }

    pub(super) fn resume(&mut self, place: Place) {
        let open = |replay: Replay| Ok((replay.resume()?, Choice::of(&replay)));
        match self.with_library(|library| library.open(&place, open)) {
            Some((game, choice)) => {
                let mut play = Play::resumed(game, choice, self.now);
                play.kept_at = Some(place);
                self.begin(play);
            }
            None => self.refresh(Folder::Saved),
        }
    }

    pub(super) fn begin(&mut self, play: Play) {
        self.put_game_away();
        (self.play, self.viewer) = (Some(play), None);
        self.pages.clear();
        self.finish_if_over();
    }

    pub(super) fn restart(&mut self) {
        let Some(play) = &self.play else { return };
        let choice = play.choice.again();
        if !play.is_over() && (play.view().pieces() >= WORTH_KEEPING || play.kept_at.is_some()) {
            self.keep(Folder::Replays);
        }
        self.play = None;
        self.play(choice);
    }

    pub(super) fn finish_if_over(&mut self) {
        if let Some(play) =
            self.play.as_mut().filter(|play| play.is_over() && self.pages.is_empty())
        {
            play.pause(self.now);
            self.keep(Folder::Replays);
            self.refresh(Folder::Replays);
            self.pages.push((Page::Results, 0));
            self.deaf_until = self.now + DEAF_AFTER_THE_END;
        }
    }

    /// Returns whether a game in progress was saved.
    pub(super) fn put_game_away(&mut self) -> bool {
        let in_progress = self.play.as_ref().is_some_and(|play| !play.is_over());
        let saved = in_progress && self.keep(Folder::Saved);
        self.play = None;
        saved
    }

    fn keep(&mut self, folder: Folder) -> bool {
        let Some(play) = &self.play else { return false };
        let (replay, older) =
            (play.replay().with_label("player", &self.settings.player), play.kept_at.clone());
        if let Some(Err(failure)) = self.copier.as_mut().map(|copy| copy(&replay)) {
            self.complain(failure.to_string());
        }
        let place = self.with_library(|library| library.keep(folder, replay, older.as_ref()));
        self.play.as_mut().zip(place).map(|(play, place)| play.kept_at = Some(place)).is_some()
    }
}

//! Starting games, and keeping them when they stop.

use std::time::Duration;

use tetris_formats::{Recorder, Replay, ReplayError};

use super::App;
use super::pages::Page;
use crate::library::Place;
use crate::play::Play;
use crate::viewer::Viewer;
use crate::{Choice, Failure, Folder, Opponent};

/// A game that is given up after so many pieces is worth a replay.
const WORTH_KEEPING: u32 = 50;
const DEAF_AFTER_THE_END: Duration = Duration::from_millis(400);

impl App {
    /// Starts a game with the player's handling.
    pub(super) fn play(&mut self, mut choice: Choice) -> Result<(), Failure> {
        choice.setup.handling = self.settings.handling();
        Play::start(choice, self.now).map(|play| self.begin(play))
    }

    /// Returns whether there was a saved game.
    pub fn resume_newest(&mut self) -> bool {
        let place = self.library.newest_saved().map(|entry| entry.place.clone());
        place.into_iter().for_each(|place| self.resume(place));
        self.play.is_some()
    }

    pub(super) fn watch(&mut self, replay: Replay) -> Result<(), ReplayError> {
        self.pause(self.now);
        self.viewer = Some(Viewer::new(replay, self.now)?);
        Ok(())
    }

    pub(super) fn resume(&mut self, place: Place) {
        let Some((game, replay)) = self.restore(&place) else { return self.refresh(Folder::Saved) };
        // A file may name one of our own opponents, but never a program to run.
        let opponent = replay.label("opponent").and_then(|name| Opponent::parse(name).ok());
        let opponent = opponent.filter(|opponent| !matches!(opponent, Opponent::External(_)));
        if opponent.is_some() {
            self.refresh(Folder::Replays);
        }
        let partner = replay
            .label("partner")
            .map(|name| Place { folder: Folder::Replays, name: name.to_owned() });
        let partner =
            partner.filter(|partner| opponent.is_some() && self.library.entry(partner).is_some());
        let other =
            partner.as_ref().and_then(|partner| self.restore(partner)).map(|(game, _)| game);
        let choice =
            Choice { opponent: opponent.filter(|_| other.is_some()), ..Choice::of(&replay) };
        match Play::resumed(game, other, choice, self.now) {
            Ok(mut play) => {
                play.kept_at = [Some(place), partner];
                self.begin(play);
            }
            Err(failure) => self.complain(failure.to_string()),
        }
    }

    fn restore(&mut self, place: &Place) -> Option<(Recorder, Replay)> {
        self.with_library(|library| library.open(place, |replay| Ok((replay.resume()?, replay))))
    }

    pub(super) fn begin(&mut self, play: Play) {
        self.put_game_away();
        (self.play, self.viewer) = (Some(play), None);
        self.pages.clear();
        self.finish_if_over();
    }

    /// Drops the game, but keeps a long one as a replay.
    pub(super) fn give_up(&mut self) {
        let is_long =
            |play: &Play| play.view().pieces() >= WORTH_KEEPING || play.kept_at[0].is_some();
        if self.play.as_ref().is_some_and(|play| !play.is_over() && is_long(play)) {
            self.keep(Folder::Replays);
        }
        self.play = None;
    }

    pub(super) fn restart(&mut self) {
        let Some(choice) = self.play.as_ref().map(|play| play.choice.again()) else { return };
        self.give_up();
        if let Err(failure) = self.play(choice) {
            self.complain(failure.to_string());
            self.go_home();
        }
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
        let opponent =
            self.play.as_ref().filter(|play| !play.is_over()).map(|play| &play.choice.opponent);
        let saved = match opponent {
            None => false,
            // A file may not name a program to run, so this duel cannot be resumed.
            Some(Some(Opponent::External(_))) => {
                self.keep(Folder::Replays);
                false
            }
            Some(_) => self.keep(Folder::Saved),
        };
        self.play = None;
        saved
    }

    /// Returns whether the player's game was written. An opponent's goes with the replays.
    pub(super) fn keep(&mut self, folder: Folder) -> bool {
        let Some(mut play) = self.play.take() else { return false };
        let mut own =
            play.replay(0).map(|replay| replay.with_label("player", &self.settings.player));
        if let Some((replay, opponent)) =
            play.replay(1).zip(play.choice.opponent.as_ref().map(Opponent::name))
        {
            self.write(
                Folder::Replays,
                replay.with_label("player", &opponent),
                &mut play.kept_at[1],
            );
            let partner = play.kept_at[1].as_ref().map_or("", |place| &place.name);
            own =
                own.map(|own| own.with_label("opponent", &opponent).with_label("partner", partner));
        }
        if let Some(Err(failure)) =
            self.copier.as_mut().zip(own.as_ref()).map(|(copy, own)| copy(own))
        {
            self.complain(failure.to_string());
        }
        let written = own.is_some_and(|own| self.write(folder, own, &mut play.kept_at[0]));
        self.play = Some(play);
        written
    }

    fn write(&mut self, folder: Folder, replay: Replay, kept_at: &mut Option<Place>) -> bool {
        let place = self.with_library(|library| library.keep(folder, replay, kept_at.as_ref()));
        place.map(|place| *kept_at = Some(place)).is_some()
    }
}

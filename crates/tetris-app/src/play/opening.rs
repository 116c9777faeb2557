//! The ways in which a game can begin.

use std::time::Duration;

use tetris_core::Mode;
use tetris_core::rules::{AutoShift, SoftDrop};
use tetris_formats::Recorder;

use super::files::GameFiles;
use super::session::Session;
use crate::launch::{Choice, Failure};
use crate::library::duel::StoredDuel;
use crate::library::{Library, Place};
use crate::settings::Settings;

#[derive(Clone, Debug)]
pub(crate) enum Opening {
    New(Box<Choice>),
    Stored(Place),
    /// Continues from a point in a replay.
    TakenOver(Box<(Recorder, Choice)>),
}

impl Opening {
    pub(super) fn open(
        self,
        library: &Library,
        settings: &Settings,
        now: Duration,
    ) -> Result<(Session, GameFiles), Failure> {
        let session =
            |game, other, choice| Session::new(game, other, choice, &settings.player, now);
        let (mut session, places, why_no_record) = match self {
            Self::New(mut choice) => {
                choice.setup.handling = settings.handling;
                let game = Recorder::start(choice.setup.clone())?;
                let other = choice.opponent.as_ref().map(|opponent| opponent.setup(&choice.setup));
                let other = other.map(Recorder::start).transpose()?;
                let counts_down = other.is_some() || choice.is_race() || choice.mode == Mode::Ultra;
                let mut session = session(game, other, *choice)?;
                if !counts_down {
                    session.resume(now);
                }
                (session, Vec::new(), None)
            }
            Self::Stored(place) => {
                let (stored, places) = library.open(&place).map_err(Failure::Fault)?;
                let failed = |cause: &dyn std::fmt::Display| {
                    Failure::Fault(format!("{}: {cause}", library.storage().locate(&place)))
                };
                let mut games = stored
                    .0
                    .iter()
                    .map(|(_, replay)| replay.resume().map_err(|error| failed(&error)));
                let (game, other) =
                    (games.next().expect("every game has a seat")?, games.next().transpose()?);
                let mut choice = Choice::of(&stored.0[0].1);
                if let Some(duel) = StoredDuel::of(&stored.0[0].1) {
                    if other.is_none() {
                        let cause = format!(
                            "the duel cannot go on without its other seat, {}",
                            duel.other_file
                        );
                        return Err(failed(&cause));
                    }
                    choice.opponent =
                        Some(duel.built_in_opponent().ok_or_else(|| {
                            failed(&"a duel with another program cannot be resumed")
                        })?);
                }
                (session(game, other, choice)?, places, None)
            }
            Self::TakenOver(game) => {
                (session(game.0, None, game.1)?, Vec::new(), Some("taken over"))
            }
        };
        if let Some(note) = handling_note(&session, settings) {
            session.show_note(note);
        }
        let why_no_record = why_no_record.or(session.choice.opponent.as_ref().map(|_| "versus"));
        let files = GameFiles::new(&session, places, why_no_record, library);
        Ok((session, files))
    }
}

/// A note that the game still uses its original handling, if the settings have since changed and
/// the rules use the player's handling. A replay stores only one handling, so it cannot change
/// during a game.
pub(crate) fn handling_note(session: &Session, settings: &Settings) -> Option<String> {
    let (rules, began_with) = (&session.choice.setup.rules, session.choice.setup.handling);
    let matters =
        rules.controls.auto_shift == AutoShift::Player || rules.drops.soft == SoftDrop::Player;
    (matters && began_with != settings.handling).then(|| {
        format!(
            "This game keeps its own handling: DAS {} ms, ARR {} ms.",
            began_with.das_ms, began_with.arr_ms
        )
    })
}

//! Drills: short exercises on a board with no gravity. None is stored as a game or sets a record.

mod clear;
mod clear_queues;
mod finesse;
mod lesson;
mod set_ups;

use std::fmt::Debug;
use std::time::Duration;

pub(crate) use clear::ClearDrill;
pub(crate) use finesse::Finesse;
pub(crate) use lesson::Lesson;
pub(crate) use set_ups::SET_UPS;
use tetris_core::{Engine, Event, Input};
use tetris_formats::Dealer;

use crate::input::Action;
use crate::present::{Advice, Figure};

pub(crate) type DrillGame = Engine<Dealer>;

/// The result of one attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Try {
    Success,
    Miss,
}

/// Whether the notebook keeps a drill's success rate under this name.
pub(crate) fn is_drill_name(name: &str) -> bool {
    name == Finesse::NAME
        || ClearDrill::is_own(name)
        || SET_UPS.iter().any(|set_up| set_up.name == name)
}

/// What a drill shows beside its board.
#[derive(Debug)]
pub(crate) struct Briefing<'a> {
    pub title: &'a str,
    pub figures: Vec<Figure>,
    pub advice: Option<&'a Advice>,
    pub note: &'a str,
    /// The drill's name in the notebook, if it keeps a success rate.
    pub name: Option<&'a str>,
    /// The actions that the drill supports besides moving the piece, each with its label.
    pub actions: &'static [(Action, &'static str)],
}

/// The logic of one drill. The `Drill` screen handles the piece's controls and the clock. Methods
/// that return a [`Try`] do so when a try has ended and should be recorded.
pub(crate) trait Exercise: Debug {
    fn game(&self) -> &DrillGame;

    fn game_mut(&mut self) -> &mut DrillGame;

    fn briefing(&self) -> Briefing<'_>;

    /// Called before each input that moves the piece.
    fn note_input(&mut self, _: Input) {}

    fn note_event(&mut self, event: Event, now: Duration) -> Option<Try>;

    /// Handles undo, redo, hint or restart.
    fn act(&mut self, action: Action) -> Option<Try>;

    /// Runs a short slice of any pending search, or continues after a timed pause.
    fn catch_up(&mut self, _now: Duration) -> Option<Try> {
        None
    }

    /// When [`catch_up`](Self::catch_up) next has something to do.
    fn next_change(&self) -> Option<Duration> {
        None
    }
}

/// Whether two pieces cover the same cells, whatever their orientations.
fn same_cells(a: tetris_core::Piece, b: tetris_core::Piece) -> bool {
    a.cells() == b.cells()
}

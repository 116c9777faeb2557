//! A game, a replay or the editor's board as a front end draws it.

use std::fmt;
use std::time::Duration;

use tetris_core::{Cell, Piece, Rules, Stack, Tile, View};

use super::feedback::Feedback;
use super::figures::{Figure, figures};
use super::live::LiveFigures;
use crate::input::Action;

#[derive(Debug, Default)]
pub struct Scene<'a> {
    pub title: String,
    pub seats: Vec<Seat<'a>>,
    /// Each action, and its keys.
    pub help: Vec<(&'static str, String)>,
    pub countdown: Option<u32>,
    /// A message that the player should see even while the game runs.
    pub note: Option<&'a str>,
    /// In a drill, the labels of the touch buttons for undo, redo, hint and restart. Otherwise
    /// empty.
    pub drill_buttons: &'static [(Action, &'static str)],
    /// Whether the bot is playing, and the player can only pause, restart or leave.
    pub is_only_watched: bool,
    /// Whether the bot's game is paused.
    pub is_paused: bool,
    /// Only in a replay.
    pub timeline: Option<Timeline>,
    /// Only in the board editor.
    pub editor: Option<EditorTools>,
}

/// One player's side of the scene.
#[derive(Debug)]
pub struct Seat<'a> {
    /// The game, with its previews limited by the player's setting.
    pub view: View<'a>,
    /// The player's name, in a duel.
    pub name: Option<&'a str>,
    /// This player's keys in brief, when two share a keyboard. Otherwise empty.
    pub keys: Vec<(&'static str, String)>,
    pub figures: Vec<Figure>,
    pub live: LiveFigures,
    pub feedback: &'a Feedback,
    pub advice: Option<&'a Advice>,
    shows_ghost: bool,
}

impl<'a> Seat<'a> {
    pub(crate) fn new(
        view: View<'a>,
        feedback: &'a Feedback,
        previews: u8,
        shows_ghost: bool,
    ) -> Self {
        let next = view.previews().take(previews.into());
        let (figures, live) = (figures(&view), LiveFigures::default());
        Self {
            view: view.with_previews(next),
            name: None,
            keys: Vec::new(),
            figures,
            live,
            feedback,
            advice: None,
            shows_ghost,
        }
    }

    /// The player's name and [`keys`](Self::keys) as one line, if there are any keys.
    pub fn keys_in_a_line(&self) -> Option<String> {
        let keys = Vec::from_iter(self.keys.iter().map(|(label, keys)| format!("{label} {keys}")));
        self.name.filter(|_| !keys.is_empty()).map(|name| format!("{name}: {}", keys.join(" | ")))
    }

    pub fn tile(&self, x: u8, y: u8) -> Tile {
        let plan = self.advice.and_then(|advice| advice.plan.as_ref());
        match self.view.tile(x, y) {
            Tile::Empty | Tile::Ghost(_) if let Some(plan) = plan => {
                plan.cell(x, y).and_then(Cell::kind).map_or(Tile::Empty, Tile::Ghost)
            }
            Tile::Ghost(_) if !self.shows_ghost => Tile::Empty,
            tile => tile,
        }
    }
}

/// How many rows to draw above the top of the field, so that a piece is visible as it spawns.
pub fn rows_of_sky(rules: &Rules) -> u8 {
    let others = rules
        .kinds()
        .map(|kind| rules.spawn_piece(kind))
        .filter(|piece| !piece.shape().is_tetromino());
    let tops = others.map(|piece| piece.y() + piece.shape().height() - u8::from(rules.spawn.drop));
    tops.fold(0, u8::max).saturating_sub(rules.height).clamp(2, 5)
}

/// Placements to mark on the board, with a short explanation.
#[derive(Clone, Debug)]
pub struct Advice {
    pub best: Piece,
    /// The legend's label for `best`. The legend is drawn under the figures.
    pub name: &'static str,
    pub played: Option<Piece>,
    /// All the pieces of a perfect clear. They show in place of the ghost.
    pub plan: Option<Box<Stack>>,
    pub words: Vec<String>,
}

impl Advice {
    pub(crate) fn new(name: &'static str, best: Piece) -> Self {
        Self { best, name, played: None, plan: None, words: Vec::new() }
    }
}

/// The playback position and state of a replay.
#[derive(Debug)]
pub struct Timeline {
    pub at: Duration,
    pub length: Duration,
    pub state: TimelineState,
    /// Whether the replay comes from a file that is not in the player's library yet.
    pub can_import: bool,
}

impl Timeline {
    pub fn fraction(&self) -> f32 {
        if self.length.is_zero() { 1.0 } else { self.at.div_duration_f32(self.length) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimelineState {
    /// At this many times the real speed.
    Playing(f64),
    Paused,
    AtEnd,
    LookingForPoorMove,
    NoMorePoorMoves,
}

impl fmt::Display for TimelineState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Playing(speed) => return f.pad(&format!("{speed}x")),
            Self::Paused => "paused",
            Self::AtEnd => "end",
            Self::LookingForPoorMove => "looking",
            Self::NoMorePoorMoves => "no more poor moves",
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct EditorTools {
    pub brush: Cell,
    /// The cursor's cell, while the player is painting with the keyboard.
    pub cursor: Option<(u8, u8)>,
}

impl EditorTools {
    pub fn brushes(rules: &Rules) -> impl Iterator<Item = Cell> + use<> {
        [Cell::Garbage].into_iter().chain(rules.kinds().map(Cell::Piece))
    }
}

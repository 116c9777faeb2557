//! Everything but time that can change a game.

use crate::Placement;

/// A control on the player's pad. One that the rules lack does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Button {
    /// Shifts one column left, and repeats while held.
    Left,
    /// Shifts one column right, and repeats while held.
    Right,
    /// Falls faster while held. A tap is one row.
    SoftDrop,
    /// Falls all the way and locks.
    HardDrop,
    /// A quarter turn clockwise.
    Clockwise,
    /// A quarter turn anticlockwise.
    Anticlockwise,
    /// A half turn.
    HalfTurn,
    /// Swaps the piece with the held one.
    Hold,
}

impl Button {
    /// Every button.
    pub const ALL: &'static [Button] = &[
        Button::Left,
        Button::Right,
        Button::SoftDrop,
        Button::HardDrop,
        Button::Clockwise,
        Button::Anticlockwise,
        Button::HalfTurn,
        Button::Hold,
    ];

    /// Its word in a script: `left`, `right`, `soft`, `hard`, `cw`, `ccw`, `flip` or `hold`.
    pub const fn word(self) -> &'static str {
        ["left", "right", "soft", "hard", "cw", "ccw", "flip", "hold"][self as usize]
    }
}

/// Rows sent by an opponent, all with their hole in one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Garbage {
    /// How many rows.
    pub rows: u16,
    /// The empty column. Any past the right wall means the last column.
    pub hole: u8,
}

impl Garbage {
    /// `rows` rows with column `hole` empty.
    pub const fn new(rows: u16, hole: u8) -> Self {
        Self { rows, hole }
    }
}

/// One thing that happens between two ticks. Order matters, even within a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Input {
    /// A button goes down. Pressing a button that is down does nothing.
    Press(Button),
    /// A button comes up.
    Release(Button),
    /// A button acts once and at once, under any rules, and charges no auto-shift.
    Tap(Button),
    /// [`Engine::place`](crate::Engine::place), which does nothing where that returns an error.
    Place(Placement),
    /// Rows join the garbage queue.
    Garbage(Garbage),
    /// Takes back a piece, in a game that keeps a history. [`Engine`](crate::Engine) keeps none.
    Undo,
    /// Takes back an `Undo`.
    Redo,
    /// Left, right or soft drop takes the piece as far as it can go, at once and as one move. Other
    /// buttons do nothing, and so do these where the rules fix their speed.
    Slide(Button),
}

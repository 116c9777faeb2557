//! Inputs: everything that can change a game, other than the passing of time.

use crate::board::Garbage;
use crate::piece::{Placement, Turn};
use crate::rules::{AutoShift, Rules, SoftDrop};

/// A button on the player's controller. A button does nothing if the rules disable its action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Button {
    /// Shifts one column left, and repeats while held.
    Left,
    /// Shifts one column right, and repeats while held.
    Right,
    /// Makes the piece fall faster while held. A tap moves it down one row.
    SoftDrop,
    /// Drops the piece all the way and locks it.
    HardDrop,
    /// A quarter turn clockwise.
    Clockwise,
    /// A quarter turn anticlockwise.
    Anticlockwise,
    /// A half turn.
    HalfTurn,
    /// Swaps the piece in play with the held piece.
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

    /// The button's name in a script: `left`, `right`, `soft`, `hard`, `cw`, `ccw`, `flip` or
    /// `hold`.
    pub const fn word(self) -> &'static str {
        ["left", "right", "soft", "hard", "cw", "ccw", "flip", "hold"][self as usize]
    }

    #[inline]
    pub(crate) const fn of_turn(turn: Turn) -> Self {
        match turn {
            Turn::Clockwise => Self::Clockwise,
            Turn::Half => Self::HalfTurn,
            Turn::Anticlockwise => Self::Anticlockwise,
        }
    }
}

/// An input, which is applied between two ticks. The order of inputs matters, even if no time
/// passes between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Input {
    /// Presses a button and keeps it down. Pressing a button that is already down does nothing.
    Press(Button),
    /// Releases a button.
    Release(Button),
    /// Performs a button's action once. A tap acts immediately under all rules, and does not charge
    /// auto-shift.
    Tap(Button),
    /// Locks a piece at a target, like [`Engine::place`](crate::Engine::place). An invalid
    /// placement is ignored.
    Place(Placement),
    /// Adds rows to the queue of incoming garbage.
    Garbage(Garbage),
    /// Takes back the last piece, in a game that keeps a history. [`Engine`](crate::Engine) keeps
    /// no history and ignores this input.
    Undo,
    /// Reverses an `Undo`.
    Redo,
    /// Moves the piece as far as it can go to the left, to the right or down (with soft drop). This
    /// happens immediately and counts as one move. It does nothing with any other button, or if the
    /// rules fix that button's speed instead of using the player's handling.
    Slide(Button),
    /// An input of your own, with any number that you choose. [`Engine`](crate::Engine) ignores it.
    /// A wrapper can act on it, and a replay records it.
    Own(u16),
}

impl Rules {
    /// Whether [`Input::Slide`] works with this button. Slides are allowed
    /// only where the player's handling sets the speed, since the player could then choose instant
    /// movement anyway.
    #[inline]
    pub fn allows_slide(&self, button: Button) -> bool {
        match button {
            Button::Left | Button::Right => self.controls.auto_shift == AutoShift::Player,
            Button::SoftDrop => self.drops.soft == SoftDrop::Player,
            _ => false,
        }
    }
}

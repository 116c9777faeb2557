//! Rules on what the player's buttons do.

use crate::rotation::{Kicks, Shapes};
use crate::{Button, Rules, Turn};

/// How pieces turn. They can always turn clockwise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Rotation {
    /// The shapes of the kinds that the rules' own [`Tables`](super::Tables) leave out.
    pub shapes: Shapes,
    /// What is tried when a turn is blocked, unless the rules' own tables have a list for it.
    pub kicks: Kicks,
    /// Whether pieces turn anticlockwise.
    pub anticlockwise: bool,
    /// Whether pieces make half turns.
    pub half_turn: bool,
    /// Whether a turn button that is held as a piece enters turns it first, without kicks.
    pub initial: bool,
}

impl Rotation {
    /// Whether the player has this turn.
    #[inline]
    pub const fn allows(&self, turn: Turn) -> bool {
        match turn {
            Turn::Clockwise => true,
            Turn::Anticlockwise => self.anticlockwise,
            Turn::Half => self.half_turn,
        }
    }
}

/// How held buttons are read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Controls {
    /// When presses act, and in which order.
    pub reading: Reading,
    /// How a held direction repeats.
    pub auto_shift: AutoShift,
}

/// When presses act. Taps act at once under all of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Reading {
    /// At once, in the order they come.
    Immediate,
    /// On the next tick, as on the NES: shift, turn, drop. Right beats left, a blocked shift
    /// charges auto-shift fully, and the charge is frozen between pieces or while Down is held.
    /// Soft drop needs a fresh press for each piece, with no direction held.
    Console,
    /// On the next tick, as in TGM: turn, shift, drop. Auto-shift charges during the entry delay
    /// but not during a clear.
    Arcade,
}

/// How a held direction repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum AutoShift {
    /// As the player's [`Handling`](crate::Handling) says.
    Player,
    /// The same for every player.
    Fixed(Repeat),
}

/// The timing of auto-shift, in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Repeat {
    /// From the first shift to the second.
    pub delay: u16,
    /// Between later shifts. With 0 the piece slides to the wall.
    pub interval: u16,
}

impl Repeat {
    /// A first repeat after `delay` ticks, and then one every `interval`.
    pub const fn new(delay: u16, interval: u16) -> Self {
        Self { delay, interval }
    }
}

/// Soft and hard drops.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Drops {
    /// Whether there is a hard drop.
    pub hard: bool,
    /// Whether there is a soft drop, and how fast.
    pub soft: SoftDrop,
    /// Whether a soft drop locks the piece.
    pub soft_lock: SoftLock,
}

/// How fast a held soft drop falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum SoftDrop {
    /// There is none.
    Off,
    /// As the player's [`Handling`](crate::Handling) says.
    Player,
    /// One row every this many ticks.
    Every(u16),
}

/// Whether a soft drop locks the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum SoftLock {
    /// No. Under [`LockTrigger::FailedFall`](super::LockTrigger) a held soft drop is still a
    /// faster gravity, whose failed step locks.
    Never,
    /// When a soft-drop step fails.
    WhenBlocked,
    /// As soon as the piece rests.
    OnContact,
}

impl Rules {
    /// Whether [`Input::Slide`](crate::Input::Slide) does anything with this button. It does where
    /// the player's own handling could do the same.
    #[inline]
    pub fn allows_slide(&self, button: Button) -> bool {
        match button {
            Button::Left | Button::Right => self.controls.auto_shift == AutoShift::Player,
            Button::SoftDrop => self.drops.soft == SoftDrop::Player,
            _ => false,
        }
    }
}

//! Rules on what the player's buttons do.

use crate::piece::Turn;
use crate::rotation::{Kicks, Shapes};

/// How pieces rotate. Clockwise rotation is always allowed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rotation {
    /// The pieces and their shapes.
    pub shapes: Shapes,
    /// Where a piece goes when its rotation is blocked.
    pub kicks: Kicks,
    /// Whether anticlockwise rotation is allowed.
    pub anticlockwise: bool,
    /// Whether 180° rotation is allowed.
    pub half_turn: bool,
    /// Initial rotation (IRS): whether holding a rotation button as a piece spawns makes it spawn
    /// rotated, without kicks.
    pub initial: bool,
}

impl Rotation {
    /// Whether these rules allow this rotation.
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
#[non_exhaustive]
pub struct Controls {
    /// When button presses take effect, and in which order.
    pub reading: Reading,
    /// How a held direction repeats.
    pub auto_shift: AutoShift,
}

/// When button presses take effect. An [`Input::Tap`](crate::Input::Tap) always takes effect at
/// once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Reading {
    /// Presses take effect at once, in the order they arrive.
    Immediate,
    /// As on the NES: presses take effect on the next tick, in the order shift, rotate, drop.
    ///
    /// Right takes priority over left. A blocked shift charges DAS fully, and the charge is frozen
    /// between pieces and while Down is held. Soft drop must be pressed again for each piece, with
    /// neither left nor right held.
    Console,
    /// As in TGM: presses take effect on the next tick, in the order rotate, shift, drop. DAS
    /// charges during the entry delay, but not during a line clear. Soft drop pauses while left or
    /// right is held, as the stick reads one direction.
    Arcade,
}

/// Where the timing of auto-shift (DAS and ARR) comes from. Auto-shift repeats a held left or
/// right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum AutoShift {
    /// The player's [`Handling`](crate::Handling) sets the timing.
    Player,
    /// The rules fix the timing for every player.
    Fixed(Repeat),
}

/// The timing of auto-shift, in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Repeat {
    /// Ticks from the first shift to the second (DAS).
    pub delay: u16,
    /// Ticks between later shifts (ARR). With 0, the piece slides to the wall at once.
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
#[non_exhaustive]
pub struct Drops {
    /// Whether there is a hard drop.
    pub hard: bool,
    /// Whether there is a soft drop, and how fast.
    pub soft: SoftDrop,
    /// Whether a soft drop locks the piece.
    pub soft_lock: SoftLock,
    /// The least gravity that the player's soft-drop factor multiplies, in rows a second.
    pub least_soft_gravity: u8,
}

/// How fast a held soft drop falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum SoftDrop {
    /// There is no soft drop.
    Off,
    /// The player's [`Handling`](crate::Handling) sets the speed.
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
    /// Soft drop has no locking rule of its own. Under
    /// [`LockTrigger::FailedFall`](super::LockTrigger), a held soft drop still acts as faster
    /// gravity, so a blocked step locks the piece.
    Never,
    /// The piece locks when a soft-drop step is blocked.
    WhenBlocked,
    /// A soft-dropped piece locks as soon as it lands.
    OnContact,
}

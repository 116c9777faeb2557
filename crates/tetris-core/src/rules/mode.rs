//! Goals, and the modes that set them on any rule set.

use core::fmt;

use super::{Gravity, LockOut, LockTrigger, Rules, SoftDrop, SoftLock};
use crate::{Kind, Orientation};

/// What wins the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Goal {
    /// Nothing: it goes on until it is lost.
    None,
    /// Clearing this many rows.
    Lines(u32),
    /// Reaching this level.
    Level(u32),
    /// Lasting this many seconds.
    Seconds(u32),
    /// Clearing this many rows of garbage, which the game starts with. Where so many would leave
    /// no room to enter and turn, there are fewer.
    Dig(u32),
    /// Clearing this many rows of garbage. Ten are on the board at a time, or half the height if
    /// that is less, and each that clears is replaced at once from below.
    Cheese(u32),
}

/// A way to play any rule set.
///
/// ```
/// use tetris_core::{Mode, Rules, rules::Goal};
///
/// assert_eq!(Rules::nes().in_mode(Mode::Sprint).goal, Goal::Lines(40));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Mode {
    /// The rule set's own goal.
    Marathon,
    /// Forty lines.
    Sprint,
    /// Two minutes.
    Ultra,
    /// Eighteen rows of garbage.
    Dig,
    /// No goal.
    Endless,
    /// No goal and no gravity. Both drops are on, only a hard drop locks, and undo is allowed.
    Practice,
    /// Eighteen rows of garbage, ten at a time.
    Cheese,
}

impl Mode {
    /// Every mode.
    pub const ALL: &'static [Mode] = &[
        Mode::Marathon,
        Mode::Sprint,
        Mode::Ultra,
        Mode::Dig,
        Mode::Endless,
        Mode::Practice,
        Mode::Cheese,
    ];

    /// The lower-case name.
    pub const fn name(self) -> &'static str {
        match self {
            Mode::Marathon => "marathon",
            Mode::Sprint => "sprint",
            Mode::Ultra => "ultra",
            Mode::Dig => "dig",
            Mode::Endless => "endless",
            Mode::Practice => "practice",
            Mode::Cheese => "cheese",
        }
    }

    /// The mode of this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Mode> {
        Mode::ALL.iter().copied().find(|mode| mode.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Rules {
    /// These rules, changed as a mode needs. It does not undo an earlier mode, so start from a preset.
    #[must_use]
    pub const fn in_mode(mut self, mode: Mode) -> Rules {
        self.goal = match mode {
            Mode::Marathon => self.goal,
            Mode::Sprint => Goal::Lines(40),
            Mode::Ultra => Goal::Seconds(120),
            Mode::Dig => Goal::Dig(18),
            Mode::Cheese => Goal::Cheese(18),
            Mode::Endless | Mode::Practice => Goal::None,
        };
        if let Mode::Practice = mode {
            self.undo = true;
            self.gravity = Gravity::None;
            self.lock.trigger = LockTrigger::Manual;
            self.drops.hard = true;
            self.drops.soft_lock = SoftLock::Never;
            if let SoftDrop::Off = self.drops.soft {
                self.drops.soft = SoftDrop::Player;
            }
        }
        self
    }

    /// The tallest stack that leaves two rows to lock in, and lets every piece enter and a T turn.
    pub(crate) fn dig_room(&self) -> u8 {
        let safe_rows = self.height - u8::from(self.top_out.lock_out == LockOut::TopRow);
        let t = self.spawn_piece(Kind::T);
        let upright = self.shape(Kind::T, Orientation::East);
        let turning = (t.y + upright.bottom()).saturating_sub(t.shape.bottom());
        let entering = Kind::ALL.into_iter().map(|kind| self.spawn_piece(kind).y);
        entering.fold(turning.min(safe_rows - 2), u8::min)
    }
}

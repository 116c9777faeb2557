//! Goals, and the modes that set them on any rule set.

use core::fmt;

use super::{Gravity, LockOut, LockTrigger, Rules, SoftDrop, SoftLock};
use crate::piece::{Kind, Orientation};

/// What wins the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Goal {
    /// No goal: the game continues until it is lost.
    None,
    /// Clearing this many lines.
    Lines(u32),
    /// Reaching this level.
    Level(u32),
    /// Surviving for this many seconds.
    Seconds(u32),
    /// Clearing this many rows of garbage, all on the board from the start. The game starts with
    /// fewer if that many would leave pieces no room to spawn and rotate.
    Dig(u32),
    /// A cheese race: clearing this many rows of garbage. Ten rows are on the board at a time, or
    /// half the board's height if that is less. Each cleared row is replaced at once from below.
    Cheese(u32),
}

/// A game mode, which can be applied to any rule set.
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
    /// Play to the rule set's own goal.
    Marathon,
    /// Clear 40 lines.
    Sprint,
    /// Play for two minutes.
    Ultra,
    /// Clear 18 rows of garbage.
    Dig,
    /// No goal.
    Endless,
    /// No goal and no gravity. Soft and hard drop are enabled, only a hard drop locks, and undo is
    /// allowed.
    Practice,
    /// Clear 18 rows of garbage, with ten on the board at a time.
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

    /// Looks up a mode by name, ignoring case.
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
    /// Returns these rules with `mode` applied. This does not undo a mode applied earlier, so start
    /// from a preset.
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

    /// The greatest height for starting garbage. It leaves two rows in which a piece can lock
    /// safely, and room for every piece to spawn and for a T to rotate. Any piece but a tetromino
    /// gets room to rotate too, and a safe row for each of its cells.
    pub(crate) fn dig_room(&self) -> u8 {
        let safe_rows = self.height - u8::from(self.top_out.lock_out == LockOut::TopRow);
        let room_for = |kind| {
            let (piece, upright) = (self.spawn_piece(kind), self.shape(kind, Orientation::East));
            let turned = (piece.y + upright.bottom()).saturating_sub(piece.shape.bottom());
            match kind {
                _ if !piece.shape.is_tetromino() => {
                    let cells = piece.shape.packed_columns().count_ones() as u8;
                    piece.y.min(turned).min(safe_rows.saturating_sub(cells))
                }
                Kind::T => piece.y.min(turned),
                _ => piece.y,
            }
        };
        self.kinds().map(room_for).fold(safe_rows - 2, u8::min)
    }
}

//! Rules on locking, and on the pauses between pieces.

use super::Rules;
use super::by_level::DelayTable;
use crate::piece::Piece;

const LONGEST_NES_ENTRY: u16 = 18;
const LONGEST_NES_CLEAR: u16 = 20;

/// When a resting piece locks. A hard drop always locks it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Lock {
    /// What locks the piece.
    pub trigger: LockTrigger,
    /// What restarts a lock delay.
    pub reset: LockReset,
}

/// What locks a resting piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum LockTrigger {
    /// The piece locks when gravity tries to move it down and cannot.
    FailedFall,
    /// Lock delay: the piece locks after resting for this many ticks. The timer pauses while the
    /// piece is in the air.
    Delay(u16),
    /// The piece never locks by itself. Only the player's input locks it.
    Manual,
    /// Your own delay for each level, from [`Rules::with_tables`].
    #[non_exhaustive]
    ByLevel(DelayTable),
}

impl LockTrigger {
    /// Whether a lock delay locks the piece.
    #[inline]
    pub const fn is_delay(&self) -> bool {
        matches!(self, Self::Delay(_) | Self::ByLevel(_))
    }

    #[inline]
    pub(crate) const fn is_failed_fall(&self) -> bool {
        matches!(self, Self::FailedFall)
    }

    /// The delay below the levels of any table.
    pub(crate) const fn usual(&self) -> Option<u16> {
        match self {
            Self::FailedFall | Self::Manual => None,
            Self::Delay(ticks) => Some(*ticks),
            Self::ByLevel(table) => table.usual,
        }
    }
}

/// What restarts the lock delay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum LockReset {
    /// Falling a row restarts the delay (step reset).
    Fall,
    /// Any shift or rotation restarts the delay, as does falling to a new lowest row.
    AnyMove,
    /// Like `AnyMove`, but limited to this many shifts and rotations. Falling to a new lowest row
    /// restores the full allowance. Once the allowance is used up, the piece locks as soon as it
    /// rests, and kicks cannot lift it.
    Moves(u8),
}

/// The pauses in which no piece falls.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Delays {
    /// How many ticks the game's first piece waits before it starts to fall. Pressing soft drop
    /// ends the wait.
    pub first_fall: u16,
    /// The entry delay (ARE): from a lock, or the end of its line clear, until the next piece
    /// spawns.
    pub entry: EntryDelay,
    /// The line-clear delay.
    pub clear: ClearDelay,
}

impl Delays {
    /// Whether the next piece always enters at once.
    #[inline(always)]
    pub(crate) fn are_none(&self) -> bool {
        matches!((&self.entry, &self.clear), (EntryDelay::Ticks(0), ClearDelay::Ticks(0)))
    }
}

/// The entry delay (ARE): the pause before a piece spawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum EntryDelay {
    /// This many ticks.
    Ticks(u16),
    /// As on the NES: 10 ticks after a lock at the floor, rising to 18 near the top.
    ByHeight,
    /// Your own delay for each level, from [`Rules::with_tables`].
    #[non_exhaustive]
    ByLevel(DelayTable),
}

impl EntryDelay {
    /// The delay below the levels of any table. `None` if it varies as on the NES.
    pub(crate) const fn usual(&self) -> Option<u16> {
        match self {
            Self::Ticks(ticks) => Some(*ticks),
            Self::ByHeight => None,
            Self::ByLevel(table) => table.usual,
        }
    }
}

/// The pause while rows clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum ClearDelay {
    /// This many ticks.
    Ticks(u16),
    /// As on the NES: a five-step animation that advances on every fourth tick of the game, and so
    /// takes 17 to 20 ticks.
    FiveSteps,
    /// Your own delay for each level, from [`Rules::with_tables`].
    #[non_exhaustive]
    ByLevel(DelayTable),
}

impl ClearDelay {
    /// The delay below the levels of any table. `None` if it varies as on the NES.
    pub(crate) const fn usual(&self) -> Option<u16> {
        match self {
            Self::Ticks(ticks) => Some(*ticks),
            Self::FiveSteps => None,
            Self::ByLevel(table) => table.usual,
        }
    }
}

impl Rules {
    /// The lock delay at this level, or `None` if the lock trigger is not a delay.
    #[inline(always)]
    pub(crate) fn lock_delay(&self, level: u32) -> Option<u16> {
        match &self.lock.trigger {
            LockTrigger::ByLevel(table) => table.at(level, self),
            trigger => trigger.usual(),
        }
    }

    /// The entry delay at this level, or `None` if it varies as on the NES.
    #[inline(always)]
    fn fixed_entry_delay(&self, level: u32) -> Option<u16> {
        match &self.delays.entry {
            EntryDelay::ByLevel(table) => table.at(level, self),
            delay => delay.usual(),
        }
    }

    #[inline(always)]
    fn fixed_clear_delay(&self, level: u32) -> Option<u16> {
        match &self.delays.clear {
            ClearDelay::ByLevel(table) => table.at(level, self),
            delay => delay.usual(),
        }
    }

    pub(crate) fn longest_entry_delay(&self, level: u32) -> u16 {
        self.fixed_entry_delay(level).unwrap_or_else(|| self.ticks_from_table(LONGEST_NES_ENTRY))
    }

    pub(crate) fn longest_clear_delay(&self, level: u32) -> u16 {
        self.fixed_clear_delay(level).unwrap_or_else(|| self.ticks_from_table(LONGEST_NES_CLEAR))
    }

    /// The entry delay in ticks after the piece `locked` locks.
    #[inline(always)]
    pub(crate) fn entry_delay(&self, level: u32, locked: Piece) -> u16 {
        self.fixed_entry_delay(level).unwrap_or_else(|| {
            // Every NES piece has its pivot one row above the bottom of its box.
            let pivot = (locked.y + 1).saturating_sub(locked.shape.bottom());
            self.ticks_from_table(LONGEST_NES_ENTRY.min(10 + 2 * u16::from((pivot + 2) / 4)))
        })
    }

    /// The line-clear delay in ticks for a piece that locked at `lock_tick`. `entry_delay` is the
    /// pause that will follow the clear.
    #[inline]
    pub(crate) fn clear_delay(&self, level: u32, lock_tick: u64, entry_delay: u16) -> u16 {
        self.fixed_clear_delay(level).unwrap_or_else(|| {
            // The NES runs the entry delay before the clear, so that delay shifts the animation's
            // phase. The 2 aligns the NES frame counter with our ticks.
            let wait = if self.quirks.clear_is_timed_from_lock { 0 } else { entry_delay % 4 + 2 };
            self.ticks_from_table(LONGEST_NES_CLEAR - ((lock_tick % 4) as u16 + wait) % 4)
        })
    }
}

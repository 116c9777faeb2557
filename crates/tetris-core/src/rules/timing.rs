//! Rules on the clock, on locking, and on the pauses between pieces.

use core::time::Duration;

use super::Rules;
use super::by_level::DelayTable;
use crate::piece::Piece;

/// The tick rate as a fraction: `ticks` ticks every `seconds` seconds. It must be between 10 and
/// 10,000 ticks per second.
///
/// ```
/// use core::time::Duration;
/// use tetris_core::Rules;
///
/// let rate = Rules::nes().tick_rate;
/// assert_eq!(rate.ticks_in(Duration::from_secs(60)), 3605);
/// assert_eq!(rate.ticks_in(rate.duration_of(3605)), 3605);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct TickRate {
    /// The numerator: a number of ticks.
    pub ticks: u32,
    /// The denominator: how many seconds those ticks take.
    pub seconds: u32,
}

const NANOS_PER_SECOND: u128 = 1_000_000_000;

impl TickRate {
    pub(super) const MILLISECONDS: Self = Self { ticks: 1000, seconds: 1 };
    pub(super) const NTSC: Self = Self { ticks: 39_375_000, seconds: 655_171 };
    pub(super) const ARCADE: Self = Self { ticks: 60, seconds: 1 };

    /// Converts a duration to ticks, rounding down.
    pub fn ticks_in(self, time: Duration) -> u64 {
        let period = u128::from(self.seconds.max(1)) * NANOS_PER_SECOND;
        u64::try_from(time.as_nanos() * u128::from(self.ticks) / period).unwrap_or(u64::MAX)
    }

    /// Converts ticks to a duration, rounding up to the nanosecond.
    pub fn duration_of(self, ticks: u64) -> Duration {
        let nanos = u128::from(ticks) * u128::from(self.seconds) * NANOS_PER_SECOND;
        let nanos = nanos.div_ceil(self.ticks.max(1).into());
        Duration::from_nanos(u64::try_from(nanos).unwrap_or(u64::MAX))
    }

    /// The length of a tick in microseconds, rounded down.
    pub(crate) const fn micros(self) -> u32 {
        (self.seconds as u64 * 1_000_000 / self.ticks as u64) as u32
    }

    /// The first tick at which this many seconds have passed.
    pub(crate) const fn ticks_for_seconds(self, seconds: u32) -> u64 {
        (seconds as u64 * self.ticks as u64).div_ceil(self.seconds as u64)
    }

    /// Converts milliseconds to the nearest number of ticks. A nonzero time is always at least one
    /// tick.
    pub(crate) fn ticks_for_millis(self, millis: u16) -> u16 {
        let ticks = (u32::from(millis) * 1000 + self.micros() / 2) / self.micros();
        u16::try_from(ticks).unwrap_or(u16::MAX).max(millis.min(1))
    }
}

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
            LockTrigger::ByLevel(table) => table.at(level),
            trigger => trigger.usual(),
        }
    }

    /// The entry delay in ticks after the piece `locked` locks.
    #[inline(always)]
    pub(crate) fn entry_delay(&self, level: u32, locked: Piece) -> u16 {
        let ticks = match &self.delays.entry {
            EntryDelay::ByLevel(table) => table.at(level),
            delay => delay.usual(),
        };
        ticks.unwrap_or_else(|| {
            // Every NES piece has its pivot one row above the bottom of its box.
            let pivot = (locked.y + 1).saturating_sub(locked.shape.bottom());
            10 + 2 * u16::from((pivot + 2) / 4).min(4)
        })
    }

    /// The line-clear delay in ticks for a piece that locked at `lock_tick`. `entry_delay` is the
    /// pause that will follow the clear.
    #[inline]
    pub(crate) fn clear_delay(&self, level: u32, lock_tick: u64, entry_delay: u16) -> u16 {
        let ticks = match &self.delays.clear {
            ClearDelay::ByLevel(table) => table.at(level),
            delay => delay.usual(),
        };
        ticks.unwrap_or_else(|| {
            // The NES runs the entry delay before the clear, so that delay shifts the animation's
            // phase. The 2 aligns the NES frame counter with our ticks.
            let wait = if self.quirks.clear_is_timed_from_lock { 0 } else { entry_delay % 4 + 2 };
            20 - ((lock_tick % 4) as u16 + wait) % 4
        })
    }
}

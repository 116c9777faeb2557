//! Rules on the clock, on locking, and on the pauses between pieces.

use core::time::Duration;

use crate::{Piece, Rules};

/// How fast ticks pass: `ticks` of them in `seconds`, which must come to 10 to 10,000 a second.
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
    /// How many ticks pass.
    pub ticks: u32,
    /// In how many seconds.
    pub seconds: u32,
}

const NANOS_PER_SECOND: u128 = 1_000_000_000;

impl TickRate {
    pub(super) const MILLISECONDS: Self = Self { ticks: 1000, seconds: 1 };
    pub(super) const NTSC: Self = Self { ticks: 39_375_000, seconds: 655_171 };
    pub(super) const ARCADE: Self = Self { ticks: 60, seconds: 1 };

    /// The whole ticks that fit in a time.
    pub fn ticks_in(self, time: Duration) -> u64 {
        let period = u128::from(self.seconds.max(1)) * NANOS_PER_SECOND;
        u64::try_from(time.as_nanos() * u128::from(self.ticks) / period).unwrap_or(u64::MAX)
    }

    /// The shortest time in which this many ticks pass.
    pub fn duration_of(self, ticks: u64) -> Duration {
        let nanos = u128::from(ticks) * u128::from(self.seconds) * NANOS_PER_SECOND;
        let nanos = nanos.div_ceil(self.ticks.max(1).into());
        Duration::from_nanos(u64::try_from(nanos).unwrap_or(u64::MAX))
    }

    /// The length of a tick, rounded down.
    pub(crate) const fn micros(self) -> u32 {
        (self.seconds as u64 * 1_000_000 / self.ticks as u64) as u32
    }

    /// The first tick at which this many seconds have passed.
    pub(crate) const fn ticks_for_seconds(self, seconds: u32) -> u64 {
        (seconds as u64 * self.ticks as u64).div_ceil(self.seconds as u64)
    }

    /// The nearest number of ticks, but never 0 for a time that is not.
    pub(crate) fn ticks_for_millis(self, millis: u16) -> u16 {
        let ticks = (u32::from(millis) * 1000 + self.micros() / 2) / self.micros();
        u16::try_from(ticks).unwrap_or(u16::MAX).max(millis.min(1))
    }
}

/// When a resting piece locks. A hard drop always locks it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Lock {
    /// What locks it.
    pub trigger: LockTrigger,
    /// What restarts a lock delay.
    pub reset: LockReset,
}

/// What locks a resting piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum LockTrigger {
    /// A step of gravity that fails.
    FailedFall,
    /// Resting for this many ticks. The count pauses in the air.
    Delay(u16),
    /// Only the player.
    Manual,
}

/// What restarts the lock delay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum LockReset {
    /// Falling a row.
    Fall,
    /// Any shift or turn, and falling to a new lowest row.
    AnyMove,
    /// As `AnyMove`, but each shift or turn spends one of this many moves, and falling to a new
    /// lowest row restores them. With none left the piece locks as soon as it rests, and no kick
    /// lifts it.
    Moves(u8),
}

/// The pauses in which no piece falls.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Delays {
    /// Ticks for which the first piece hangs still, unless soft drop is pressed.
    pub first_fall: u16,
    /// From a lock, or the end of its clear, to the next piece.
    pub entry: EntryDelay,
    /// While rows clear.
    pub clear: ClearDelay,
}

/// The pause before a piece enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum EntryDelay {
    /// This many ticks.
    Ticks(u16),
    /// As on the NES: 10 ticks after a lock at the floor, rising to 18 near the top.
    ByHeight,
}

impl EntryDelay {
    #[inline]
    fn after(self, locked: Piece) -> u16 {
        match self {
            EntryDelay::Ticks(ticks) => ticks,
            EntryDelay::ByHeight => {
                // Every NES piece has its pivot one row above the bottom of its box.
                let pivot = (locked.y + 1).saturating_sub(locked.shape.bottom());
                10 + 2 * u16::from((pivot + 2) / 4).min(4)
            }
        }
    }
}

/// The pause while rows clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum ClearDelay {
    /// This many ticks.
    Ticks(u16),
    /// As on the NES: five steps, one on every fourth tick of the game, so 17 to 20 ticks.
    FiveSteps,
}

impl Rules {
    /// How long a piece can rest at this level, if a delay is what locks it.
    #[inline(always)]
    pub(crate) fn lock_delay(&self, level: u32) -> Option<u16> {
        let LockTrigger::Delay(usual) = self.lock.trigger else { return None };
        Some(self.tables().and_then(|tables| tables.lock_delay(level)).unwrap_or(usual))
    }

    /// The pause before the next piece enters, after this one locked.
    #[inline(always)]
    pub(crate) fn entry_delay(&self, level: u32, locked: Piece) -> u16 {
        let own = self.tables().and_then(|tables| tables.entry_delay(level));
        own.unwrap_or_else(|| self.delays.entry.after(locked))
    }

    /// How long rows take to clear after a lock on this tick, which `entry_delay` will follow.
    #[inline]
    pub(crate) fn clear_delay(&self, level: u32, lock_tick: u64, entry_delay: u16) -> u16 {
        if let Some(ticks) = self.tables().and_then(|tables| tables.clear_delay(level)) {
            return ticks;
        }
        match self.delays.clear {
            ClearDelay::Ticks(ticks) => ticks,
            ClearDelay::FiveSteps => {
                // The console waits first and clears afterwards. The 2 lines its frame counter up
                // with our ticks.
                let wait = if self.corrections.nes_clear_timing { entry_delay % 4 + 2 } else { 0 };
                20 - ((lock_tick % 4) as u16 + wait) % 4
            }
        }
    }
}

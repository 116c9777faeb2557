//! The length of a tick, and converting rules from one tick rate to another.

use core::time::Duration;

use super::{
    AutoShift, ClearDelay, EntryDelay, Fall, Gravity, LockTrigger, Rules, SoftDrop, Speed,
};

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

    /// Whether there are 10 to 10,000 ticks a second.
    const fn is_valid(self) -> bool {
        let (ticks, seconds) = (self.ticks as u64, self.seconds as u64);
        seconds > 0 && 10 * seconds <= ticks && ticks <= 10_000 * seconds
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

/// How many new ticks there are for each old one, as a fraction.
#[derive(Clone, Copy)]
struct Scale {
    new: u64,
    old: u64,
}

impl Scale {
    /// Converts a duration to the nearest number of ticks. One that is not zero stays so.
    const fn convert(self, ticks: &mut u16) {
        *ticks = match (*ticks as u64 * self.new + self.old / 2) / self.old {
            0 => (*ticks > 0) as u16,
            65_536.. => u16::MAX,
            nearest => nearest as u16,
        };
    }

    const fn convert_usual(self, usual: &mut Option<u16>) {
        if let Some(ticks) = usual {
            self.convert(ticks);
        }
    }

    /// Converts a speed, exactly if its lowest terms fit.
    const fn convert_fall(self, fall: &mut Fall) {
        let (rows, ticks) = (fall.rows as u64 * self.old, fall.ticks as u64 * self.new);
        if rows == 0 || ticks == 0 {
            return;
        }
        let (mut rows, mut ticks) = in_lowest_terms(rows, ticks);
        while rows > u16::MAX as u64 || ticks > u16::MAX as u64 {
            // Halve the smaller term, and round the larger to match, which loses the least.
            let (smaller, larger) =
                if rows < ticks { (&mut rows, &mut ticks) } else { (&mut ticks, &mut rows) };
            let half = smaller.div_ceil(2);
            *larger = if half == *smaller {
                u16::MAX as u64
            } else {
                (*larger as u128 * half as u128 / *smaller as u128) as u64
            };
            *smaller = half;
        }
        *fall = Fall { rows: rows as u16, ticks: ticks as u16 };
    }
}

pub(super) const fn in_lowest_terms(numerator: u64, denominator: u64) -> (u64, u64) {
    let (mut divisor, mut rest) = (numerator, denominator);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (numerator / divisor, denominator / divisor)
}

impl Rules {
    /// These rules at this many ticks a second, with every speed kept, and every duration kept to
    /// the nearest tick. Call it after you have set the other rules.
    ///
    /// ```
    /// use tetris_core::{Rules, rules::LockTrigger};
    ///
    /// let by_frames = Rules::guideline().at_tick_rate(60);
    /// assert_eq!(by_frames.lock.trigger, LockTrigger::Delay(30));
    /// ```
    #[must_use]
    pub const fn at_tick_rate(mut self, ticks_a_second: u32) -> Rules {
        let (old, new) = (self.tick_rate, TickRate { ticks: ticks_a_second, seconds: 1 });
        self.tick_rate = new;
        if !(old.is_valid() && new.is_valid()) {
            // Nothing can be converted. Keep the rate at fault, for `validate` to report.
            self.tick_rate = if old.is_valid() { new } else { old };
            return self;
        }
        let scale = Scale { new: new.ticks as u64 * old.seconds as u64, old: old.ticks as u64 };
        if let Gravity::Constant(fall) = &mut self.gravity {
            scale.convert_fall(fall);
        }
        if let SoftDrop::Every(ticks) = &mut self.drops.soft {
            scale.convert(ticks);
        }
        if let AutoShift::Fixed(repeat) = &mut self.controls.auto_shift {
            scale.convert(&mut repeat.delay);
            scale.convert(&mut repeat.interval);
        }
        match &mut self.lock.trigger {
            LockTrigger::Delay(ticks) => scale.convert(ticks),
            LockTrigger::ByLevel(table) => scale.convert_usual(&mut table.usual),
            LockTrigger::FailedFall | LockTrigger::Manual => {}
        }
        match &mut self.delays.entry {
            EntryDelay::Ticks(ticks) => scale.convert(ticks),
            EntryDelay::ByLevel(table) => scale.convert_usual(&mut table.usual),
            EntryDelay::ByHeight => {}
        }
        match &mut self.delays.clear {
            ClearDelay::Ticks(ticks) => scale.convert(ticks),
            ClearDelay::ByLevel(table) => scale.convert_usual(&mut table.usual),
            ClearDelay::FiveSteps => {}
        }
        scale.convert(&mut self.delays.first_fall);
        scale.convert(&mut self.attack.garbage_wait);
        // A table may be in a `static`, so it is converted as it is read.
        if self.table_tick_micros == 0 && self.has_ticks_in_tables() {
            self.table_tick_micros = old.micros();
        }
        if self.table_tick_micros == new.micros() {
            self.table_tick_micros = 0;
        }
        self
    }

    const fn has_ticks_in_tables(&self) -> bool {
        matches!(self.gravity, Gravity::Table(_))
            || matches!(self.lock.trigger, LockTrigger::ByLevel(_))
            || !matches!(self.delays.entry, EntryDelay::Ticks(_))
            || !matches!(self.delays.clear, ClearDelay::Ticks(_))
    }

    /// Converts a duration from a table to the game's ticks.
    #[inline]
    pub(super) fn ticks_from_table(&self, mut ticks: u16) -> u16 {
        if self.table_tick_micros != 0 {
            core::hint::cold_path();
            let (new, old) = (self.table_tick_micros.into(), self.tick_rate.micros().into());
            Scale { new, old }.convert(&mut ticks);
        }
        ticks
    }

    /// Converts a speed from a table to the game's ticks.
    #[inline]
    pub(super) fn speed_from_table(&self, rows: u32, ticks: u32) -> Speed {
        if self.table_tick_micros == 0 {
            return Speed { step: rows, span: ticks };
        }
        let mut step = u64::from(rows) * u64::from(self.tick_rate.micros());
        let mut span = u64::from(ticks) * u64::from(self.table_tick_micros);
        // These are the limits of a table's own entries.
        while step > 1_000_000 || span > 100_000_000 {
            (step, span) = (step.div_ceil(2), span.div_ceil(2));
        }
        Speed { step: step as u32, span: span as u32 }
    }
}

//! Converts real time to game ticks.

use std::time::Duration;

use tetris_core::rules::TickRate;

/// A clock that can be paused. Ticks are computed from the total running time, so rounding errors
/// do not accumulate.
#[derive(Clone, Debug)]
pub(crate) struct Clock {
    rate: TickRate,
    run: Duration,
    /// When `run` was last brought up to date, unless the clock is stopped.
    read_at: Option<Duration>,
}

impl Clock {
    pub fn stopped(rate: TickRate) -> Self {
        Self { rate, run: Duration::ZERO, read_at: None }
    }

    pub fn is_running(&self) -> bool {
        self.read_at.is_some()
    }

    pub fn start(&mut self, now: Duration) {
        self.read_at.get_or_insert(now);
    }

    pub fn stop(&mut self) {
        self.read_at = None;
    }

    /// The ticks that have passed since the last call.
    pub fn take_ticks(&mut self, now: Duration) -> u32 {
        let Some(read_at) = self.read_at.filter(|&read_at| read_at < now) else { return 0 };
        let before = self.rate.ticks_in(self.run);
        self.run += now - read_at;
        self.read_at = Some(now);
        u32::try_from(self.rate.ticks_in(self.run) - before).unwrap_or(u32::MAX)
    }

    /// The moment at which this many more ticks will have passed.
    pub fn time_after(&self, ticks: u32) -> Option<Duration> {
        let target = self.rate.duration_of(self.rate.ticks_in(self.run) + u64::from(ticks));
        Some(self.read_at? + target.saturating_sub(self.run))
    }
}

#[cfg(test)]
mod tests {
    use tetris_core::Rules;

    use super::*;

    #[test]
    fn uneven_readings_lose_no_tick_and_a_stop_adds_none() {
        let mut clock = Clock::stopped(Rules::nes().tick_rate);
        clock.start(Duration::ZERO);
        let ticks: u32 =
            (1..=10_000).map(|reading| clock.take_ticks(Duration::from_millis(6 * reading))).sum();
        assert_eq!(ticks, 3605);
        clock.stop();
        clock.start(Duration::from_secs(500));
        let due = clock.time_after(3).unwrap();
        assert_eq!(clock.take_ticks(due - Duration::from_nanos(1)), 2);
        assert_eq!(clock.take_ticks(due), 1);
    }
}

//! How fast a player's input_speed are.

use std::fmt;

use tetris_core::Rules;

/// How often a player who relies on auto-shift presses a direction, or a turn.
const PRESSES_WITH_AUTO_SHIFT: u32 = 5;

/// How fast a player can press. Shifts and turns are counted apart, as each has its own thumb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputSpeed {
    interval: u32,
    holds_directions: bool,
}

/// A tap rate that the rules' ticks cannot carry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TapRateError {
    most: u32,
}

impl fmt::Display for TapRateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "under these rules a tap rate must be 1 to {} a second", self.most)
    }
}

impl std::error::Error for TapRateError {}

impl InputSpeed {
    /// At most this many shifts and this many turns a second, with no direction held. A press and
    /// its release take a tick each, so the most is half the tick rate.
    ///
    /// As players do, this counts the NES's 60.1 frames as a second: 12 a second is every fifth frame.
    pub fn tapping(rules: &Rules, per_second: u32) -> Result<Self, TapRateError> {
        let ticks = ticks_a_second(rules);
        if !(1..=ticks / 2).contains(&per_second) {
            return Err(TapRateError { most: ticks / 2 });
        }
        Ok(Self { interval: ticks.div_ceil(per_second), holds_directions: false })
    }

    /// Five shifts and five turns a second, but a direction can be held for auto-shift.
    pub fn auto_shifting(rules: &Rules) -> Self {
        Self {
            interval: ticks_a_second(rules).div_ceil(PRESSES_WITH_AUTO_SHIFT),
            holds_directions: true,
        }
    }

    /// The least ticks from one shift to the next, or from one turn to the next.
    pub fn ticks_between_taps(self) -> u32 {
        self.interval
    }

    pub(super) fn holds_directions(self) -> bool {
        self.holds_directions
    }
}

/// To the nearest whole number, and at least the 10 of any valid rules.
pub(super) fn ticks_a_second(rules: &Rules) -> u32 {
    let (ticks, seconds) =
        (u64::from(rules.tick_rate.ticks), u64::from(rules.tick_rate.seconds.max(1)));
    ((ticks + seconds / 2) / seconds).max(10) as u32
}

//! How fast a player can press buttons.

use std::fmt;

use tetris_core::{Button, Input, Rules};

use super::start::{SHIFT, TURN, TURNS};

/// Presses per second, of directions and of rotations, for a player who relies on auto-shift.
const PRESSES_WITH_AUTO_SHIFT: u32 = 5;

/// How fast a player can press buttons. Shifts and rotations are limited separately, because each
/// has its own thumb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputSpeed {
    interval: u32,
    holds_directions: bool,
}

/// The error for a tap rate that is zero, or more than half the rules' tick rate.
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
    /// A player who taps at most `per_second` shifts and as many rotations each second, and never
    /// holds a direction. A press and its release take a tick each, so the limit is half the tick
    /// rate.
    ///
    /// The tick rate is rounded as players round it: the NES's 60.1 frames a second count as 60, so
    /// 12 taps a second is one every fifth frame.
    pub fn tapping(rules: &Rules, per_second: u32) -> Result<Self, TapRateError> {
        let ticks = ticks_a_second(rules);
        if !(1..=ticks / 2).contains(&per_second) {
            return Err(TapRateError { most: ticks / 2 });
        }
        Ok(Self { interval: ticks.div_ceil(per_second), holds_directions: false })
    }

    /// A player who makes five shifts and five rotations a second, and can hold a direction for
    /// auto-shift (DAS).
    pub fn auto_shifting(rules: &Rules) -> Self {
        Self {
            interval: ticks_a_second(rules).div_ceil(PRESSES_WITH_AUTO_SHIFT),
            holds_directions: true,
        }
    }

    /// The minimum number of ticks between two shifts, or between two rotations.
    pub fn ticks_between_taps(self) -> u32 {
        self.interval
    }

    /// The thumb that must rest after this input: 0 for a shift and 1 for a rotation, as in the
    /// arguments of [`RouteStart::after_waiting`](crate::RouteStart::after_waiting). `None` if the
    /// input's rate is not limited.
    #[inline]
    pub fn thumb_for(input: Input) -> Option<usize> {
        match input {
            Input::Press(Button::Left | Button::Right) => Some(SHIFT),
            Input::Press(button) => TURNS.contains(&button).then_some(TURN),
            _ => None,
        }
    }

    pub(super) fn holds_directions(self) -> bool {
        self.holds_directions
    }
}

/// The tick rate, rounded to a whole number. It is at least 10, the minimum for valid rules.
pub(super) fn ticks_a_second(rules: &Rules) -> u32 {
    let (ticks, seconds) =
        (u64::from(rules.tick_rate.ticks), u64::from(rules.tick_rate.seconds.max(1)));
    ((ticks + seconds / 2) / seconds).max(10) as u32
}

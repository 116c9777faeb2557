//! The three beats before play starts.

use std::time::Duration;

const BEAT: Duration = Duration::from_millis(400);
const BEATS: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Countdown {
    pub ends_at: Duration,
}

impl Countdown {
    pub fn starting_at(now: Duration) -> Self {
        Self { ends_at: now + BEAT * BEATS }
    }

    /// The number to show.
    pub fn beats_left(self, now: Duration) -> u32 {
        (self.ends_at - now).div_duration_f32(BEAT).ceil() as u32
    }

    pub fn next_beat(self, now: Duration) -> Option<Duration> {
        (0..BEATS).map(|beat| self.ends_at - BEAT * beat).rfind(|&at| at > now)
    }
}

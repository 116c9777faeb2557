//! Keeps presses that were meant for a game which has just ended away from its results.

use std::time::Duration;

/// Long enough to see that the game has ended.
const AFTER_THE_END: Duration = Duration::from_millis(700);
/// A player who is still pressing this quickly has not noticed yet.
const AFTER_A_LATE_PRESS: Duration = Duration::from_millis(400);
const LONGEST: Duration = Duration::from_secs(3);

#[derive(Debug, Default)]
pub(crate) struct LatePressGuard {
    ended_at: Duration,
    until: Duration,
}

impl LatePressGuard {
    pub fn game_ended(&mut self, now: Duration) {
        *self = Self { ended_at: now, until: now + AFTER_THE_END };
    }

    /// Whether to ignore a press of anything that can steer: a game key, a pad or a finger.
    pub fn ignores_press(&mut self, now: Duration) -> bool {
        let is_late = now < self.until;
        if is_late {
            self.until = self.until.max(now + AFTER_A_LATE_PRESS).min(self.ended_at + LONGEST);
        }
        is_late
    }
}

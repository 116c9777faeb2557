//! Stops presses meant for a game that has just ended from activating the results menu.

use std::time::Duration;

/// How long presses are ignored: enough for the player to see that the game has ended.
const AFTER_THE_END: Duration = Duration::from_millis(700);
/// Each ignored press extends the guard to this long after it, because a player who is still
/// pressing so quickly has not noticed the end yet.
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

    /// Whether to ignore a press that could have been a game control: a bound key, a gamepad button
    /// or a touch.
    pub fn ignores_press(&mut self, now: Duration) -> bool {
        let is_late = now < self.until;
        if is_late {
            self.until = self.until.max(now + AFTER_A_LATE_PRESS).min(self.ended_at + LONGEST);
        }
        is_late
    }
}

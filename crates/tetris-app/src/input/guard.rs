//! Stops presses meant for a game that has just ended from activating the results menu.

use std::time::Duration;

/// How long presses are ignored: enough for the player to see that the game has ended.
const AFTER_THE_END: Duration = Duration::from_millis(700);
/// Each ignored press extends the guard to this long after it, because a player who is still
/// pressing so quickly has not noticed the end yet.
const AFTER_A_LATE_PRESS: Duration = Duration::from_millis(400);
const LONGEST: Duration = Duration::from_secs(3);
/// Taps on the place of a game button are ignored until they stop for this long. There is no upper
/// limit, because the menu's items lie under the player's thumbs.
const AFTER_A_LATE_TAP: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub(crate) struct LatePressGuard {
    ended_at: Duration,
    until: Duration,
    taps_until: Duration,
}

impl LatePressGuard {
    pub fn game_ended(&mut self, now: Duration) {
        *self =
            Self { ended_at: now, until: now + AFTER_THE_END, taps_until: now + AFTER_A_LATE_TAP };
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

    /// Whether to ignore a touch at a place where the game had a button.
    pub fn ignores_tap_on_a_game_button(&mut self, now: Duration) -> bool {
        let is_late = self.ignores_press(now) || now < self.taps_until;
        if is_late {
            self.taps_until = now + AFTER_A_LATE_TAP;
        }
        is_late
    }
}

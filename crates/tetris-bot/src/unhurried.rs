//! Games for a player who names a place for each piece, and presses no keys.

use std::time::Duration;

use tetris_core::Rules;
use tetris_core::rules::{Gravity, LockTrigger};

/// The time between two placements. It makes a replay slow enough to watch.
const PACE: Duration = Duration::from_millis(400);

/// The ticks between two placements.
pub fn ticks_per_piece(rules: &Rules) -> u32 {
    rules.tick_rate.ticks_in(PACE) as u32
}

/// The same rules, but a piece waits where it enters. They have a hard drop, so that a piece with
/// no place to go can end the game.
pub fn without_gravity(mut rules: Rules) -> Rules {
    (rules.gravity, rules.lock.trigger, rules.drops.hard) =
        (Gravity::None, LockTrigger::Manual, true);
    rules
}

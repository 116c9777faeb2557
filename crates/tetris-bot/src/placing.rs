//! Settings for a player, such as a bot, that places whole pieces without pressing buttons.

use std::time::Duration;

use tetris_core::Rules;
use tetris_core::rules::{Gravity, LockTrigger, SoftDrop};

/// The time between two placements. It makes a replay slow enough to watch.
const PACE: Duration = Duration::from_millis(400);

/// The ticks between two placements.
pub fn ticks_per_piece(rules: &Rules) -> u32 {
    rules.tick_rate.ticks_in(PACE) as u32
}

/// The same rules, but with no gravity and no automatic lock, so a piece stays where it spawns.
/// Hard drop is enabled, so that a piece with no legal placement can still be locked to end the
/// game. Where only gravity lowered a piece, soft drop does instead, so that tucks stay legal.
pub fn without_gravity(mut rules: Rules) -> Rules {
    if rules.gravity != Gravity::None && rules.drops.soft == SoftDrop::Off {
        rules.drops.soft = SoftDrop::Player;
    }
    (rules.gravity, rules.lock.trigger, rules.drops.hard) =
        (Gravity::None, LockTrigger::Manual, true);
    rules
}

//! What a player can reach before gravity locks the piece.

use tetris_bot::{InputSpeed, Position, TimedGenerator};
use tetris_core::{Rules, SetupError, View};

/// Taps per second of the fastest players, so that advice omits only moves that nobody could play.
pub(super) const QUICKEST_TAPS: u32 = 15;

/// A move generator for this tap rate, or for the highest rate that the rules' tick rate allows.
pub(crate) fn timed_generator(
    rules: &Rules,
    taps_a_second: u32,
) -> Result<TimedGenerator, SetupError> {
    let input_speed =
        (1..=taps_a_second).rev().find_map(|rate| InputSpeed::tapping(rules, rate).ok());
    TimedGenerator::new(rules, input_speed.unwrap_or_else(|| InputSpeed::auto_shifting(rules)))
}

/// The position for the bot, restricted to placements that the fastest player could reach.
pub(super) fn position_of(view: &View<'_>) -> Position {
    match timed_generator(view.rules(), QUICKEST_TAPS) {
        Ok(generator) => Position::with_gravity(view, &generator),
        Err(_) => Position::of(view),
    }
}

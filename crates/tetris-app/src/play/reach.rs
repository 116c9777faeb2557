//! What a player can reach before gravity locks the piece.

use tetris_bot::Position;
use tetris_core::{Rules, SetupError, View};
use tetris_search::{InputSpeed, TimedGenerator};

/// The taps per second that hints and the coach assume. It is a very fast player's rate, so that
/// they consider nearly every move that a person could play.
pub(super) const QUICKEST_TAPS: u32 = 15;

/// A move generator for this tap rate. If the rules tick too slowly for it, the rate is lowered to
/// the highest that they allow. A rate of 0 means auto-shift instead of taps.
pub(crate) fn timed_generator(
    rules: &Rules,
    taps_a_second: u32,
) -> Result<TimedGenerator, SetupError> {
    let input_speed =
        (1..=taps_a_second).rev().find_map(|rate| InputSpeed::tapping(rules, rate).ok());
    TimedGenerator::new(rules, input_speed.unwrap_or_else(|| InputSpeed::auto_shifting(rules)))
}

/// The game as the bot sees it (board, queue and hold), restricted to placements that a very fast
/// player could reach. There is no restriction if the rules are invalid.
pub(super) fn position_of(view: &View<'_>) -> Position {
    match timed_generator(view.rules(), QUICKEST_TAPS) {
        Ok(generator) => Position::with_gravity(view, &generator),
        Err(_) => Position::of(view),
    }
}

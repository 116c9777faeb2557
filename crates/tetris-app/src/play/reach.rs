//! What a player can reach before gravity locks the piece.

use tetris_bot::{Hands, Position, TimedGenerator};
use tetris_core::{Rules, SetupError, View};

/// Taps per second of the fastest players, so that advice omits only moves that nobody could play.
pub(super) const QUICKEST_TAPS: u32 = 15;

/// A move generator for this tap rate, or for the highest rate that the rules' tick rate allows.
pub(crate) fn timed_generator(
    rules: &Rules,
    taps_a_second: u32,
) -> Result<TimedGenerator, SetupError> {
    let hands = (1..=taps_a_second).rev().find_map(|rate| Hands::tapping(rules, rate).ok());
    TimedGenerator::new(rules, hands.unwrap_or_else(|| Hands::auto_shifting(rules)))
}

/// The position for the bot, restricted to placements that the fastest player could reach.
pub(super) fn position_of(view: &View<'_>) -> Position {
    match timed_generator(view.rules(), QUICKEST_TAPS) {
        Ok(generator) => Position::under_clock(view, &generator),
        Err(_) => Position::of(view),
    }
}

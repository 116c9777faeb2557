//! What a player can reach before gravity locks the piece.

use tetris_bot::{Hands, Position, TimedGenerator};
use tetris_core::{Rules, SetupError, View};

/// As fast as the best players tap, so that advice leaves out only what nobody could play.
pub(super) const QUICKEST_TAPS: u32 = 15;

/// For this tap rate, or else the highest that the rules' ticks can carry.
pub(crate) fn timed_generator(
    rules: &Rules,
    taps_a_second: u32,
) -> Result<TimedGenerator, SetupError> {
    let hands = (1..=taps_a_second).rev().find_map(|rate| Hands::tapping(rules, rate).ok());
    TimedGenerator::new(rules, hands.unwrap_or_else(|| Hands::auto_shifting(rules)))
}

/// The position in which only what the quickest player could reach is legal.
pub(super) fn position_of(view: &View<'_>) -> Position {
    match timed_generator(view.rules(), QUICKEST_TAPS) {
        Ok(generator) => Position::under_clock(view, &generator),
        Err(_) => Position::of(view),
    }
}

//! One step of a game: an input, a wait or a new seed.

use tetris_core::{Event, Game, Input};

/// An input, ticks passing or a new seed. A list of steps describes all the play in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// An input, as passed to [`Game::input`].
    Input(Input),
    /// A number of ticks, as passed to [`Game::advance`].
    Wait(u32),
    /// A seed, as passed to [`Game::reseed`].
    Reseed(u64),
}

impl Step {
    /// Applies this step to a game.
    #[inline]
    pub fn apply(self, game: &mut (impl Game + ?Sized), emit: &mut dyn FnMut(Event)) {
        match self {
            Step::Input(input) => game.input(input, emit),
            Step::Wait(ticks) => game.advance(ticks, emit),
            Step::Reseed(seed) => game.reseed(seed),
        }
    }
}

/// The most ticks that a script or a replay may last: a week.
pub(crate) fn max_ticks(rules: &tetris_core::Rules) -> u64 {
    rules.tick_rate.ticks_in(std::time::Duration::from_secs(7 * 24 * 60 * 60))
}

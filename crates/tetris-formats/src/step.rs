//! The two things that can happen to a game.

use tetris_core::{Event, Game, Input};

/// An input, or ticks passing. A list of these is a whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// [`Game::input`].
    Input(Input),
    /// [`Game::advance`].
    Wait(u32),
}

impl Step {
    /// Does this to a game.
    #[inline]
    pub fn apply(self, game: &mut (impl Game + ?Sized), emit: &mut dyn FnMut(Event)) {
        match self {
            Step::Input(input) => game.input(input, emit),
            Step::Wait(ticks) => game.advance(ticks, emit),
        }
    }
}

/// The most ticks that a script or a replay may last: a week.
pub(crate) fn most_ticks(rules: &tetris_core::Rules) -> u64 {
    rules.tick_rate.ticks_in(std::time::Duration::from_secs(7 * 24 * 60 * 60))
}

//! One game, or two in a duel.

use tetris_core::duel::{Duel, Verdict};
use tetris_core::{Event, Game, Input};
use tetris_formats::Recorder;

use crate::Tracked;
use crate::present::Track;

#[derive(Debug)]
pub(super) enum Seats {
    Solo(Box<Tracked<Recorder>>),
    Duel(Box<Duel<Tracked<Recorder>>>),
}

impl Seats {
    pub fn new(game: Recorder, other: Option<Recorder>, seed: u64) -> Self {
        let tracked = |game: Recorder| Tracked::continuing(Track::of(&game.replay()), game);
        let game = tracked(game);
        match other.map(tracked) {
            Some(other) => Self::Duel(Box::new(Duel::new([game, other], seed))),
            None => Self::Solo(Box::new(game)),
        }
    }

    pub fn games(&self) -> &[Tracked<Recorder>] {
        match self {
            Self::Solo(game) => std::slice::from_ref(game),
            Self::Duel(duel) => duel.games(),
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        if let Self::Duel(duel) = self { duel.verdict() } else { None }
    }

    pub fn input(&mut self, seat: usize, input: Input, emit: &mut dyn FnMut(Event)) {
        match self {
            Self::Solo(game) => game.input(input, emit),
            Self::Duel(duel) => duel.seat(seat).input(input, emit),
        }
    }

    pub fn advance(&mut self, ticks: u32, emit: &mut dyn FnMut(usize, Event)) {
        match self {
            Self::Solo(game) => game.advance(ticks, &mut |event| emit(0, event)),
            Self::Duel(duel) => duel.advance(ticks, emit),
        }
    }
}

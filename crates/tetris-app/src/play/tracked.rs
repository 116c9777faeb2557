//! Records a game's [`Track`] as it is played.

use tetris_core::{Event, Game, Input, Status, View};
use tetris_formats::{LiveGame, Replay, ReplayError};

use crate::present::Track;

/// A game wrapper that records a [`Track`] as the game is played.
#[derive(Debug)]
pub struct Tracked<G> {
    pub game: G,
    pub track: Track,
    events: Vec<Event>,
}

impl Tracked<LiveGame> {
    /// Like [`Replay::verify`], but also records the track.
    pub fn verify(replay: &Replay) -> Result<Self, ReplayError> {
        replay.verify_with(Self::new(replay.setup().start()?))
    }
}

impl<G: Game> Tracked<G> {
    pub fn new(game: G) -> Self {
        Self::continuing(Track::default(), game)
    }

    /// Wraps a game that has already been played as far as `track`.
    pub(crate) fn continuing(track: Track, game: G) -> Self {
        Self { game, track, events: Vec::new() }
    }

    fn follow_events(&mut self, emit: &mut dyn FnMut(Event)) {
        if self.events.iter().any(|event| matches!(event, Event::Locked(_) | Event::Rewound)) {
            self.track.note_events(&self.events, &self.game.view());
        }
        self.events.drain(..).for_each(emit);
    }
}

impl<G: Game> Game for Tracked<G> {
    fn input(&mut self, input: Input, emit: &mut dyn FnMut(Event)) {
        if self.game.view().status() == Status::Playing {
            self.track.note_input(input);
        }
        self.game.input(input, &mut |event| self.events.push(event));
        self.follow_events(emit);
    }

    fn advance(&mut self, ticks: u32, emit: &mut dyn FnMut(Event)) {
        self.game.advance(ticks, &mut |event| {
            // One wait can cover a week of game time, so buffer only the events that the track
            // needs.
            if let Event::Locked(_) = event {
                self.events.push(event)
            }
            emit(event);
        });
        self.follow_events(&mut |_| {});
    }

    fn reseed(&mut self, seed: u64) {
        self.game.reseed(seed);
    }

    fn view(&self) -> View<'_> {
        self.game.view()
    }
}

//! Placements that are played by pressing buttons, at a limited rate and under gravity.

use serde::{Deserialize, Serialize};
use tetris_core::{Button, Event, Full, Game, Placement, Rules};
use tetris_search::{InputSpeed, RouteStart, TimedGenerator};

use super::error::BatchError;

/// How quick a player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reflexes {
    /// The most shifts in a second, and the most turns.
    pub taps: u32,
    /// The ticks between a piece's spawn and the first press.
    pub reaction: u32,
}

/// The earliest ticks of the game for the next shift and for the next turn.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct NextTaps([u64; 2]);

/// Lists and plays the placements that a player with some [`Reflexes`] can reach.
#[derive(Debug)]
pub(super) struct Timing {
    generator: TimedGenerator,
    reaction: u32,
}

impl Timing {
    pub fn new(rules: &Rules, Reflexes { taps, reaction }: Reflexes) -> Result<Self, BatchError> {
        let speed = InputSpeed::tapping(rules, taps);
        let speed = speed.map_err(|cause| BatchError::BadTaps { taps, cause })?;
        Ok(Self { generator: TimedGenerator::new(rules, speed)?, reaction })
    }

    /// The placements of the piece in play or, with `holds`, of the piece that hold gives.
    pub fn moves(
        &self,
        game: &(impl Game + Clone),
        next_taps: NextTaps,
        holds: bool,
    ) -> Vec<Placement> {
        let mut game = game.clone();
        let Some(start) = self.prepare(&mut game, next_taps, holds) else { return Vec::new() };
        let stack = game.view().to_stack::<Full>().expect("any board fits the full capacity");
        self.generator.moves(stack.board(), &start)
    }

    /// Presses the buttons that lock a piece at `goal`, which must be one of the `moves`.
    pub fn play(&self, game: &mut dyn Game, next_taps: &mut NextTaps, goal: Placement) {
        let holds = game.view().piece().is_some_and(|piece| piece.kind() != goal.kind);
        let start = self.prepare(game, *next_taps, holds);
        let (view, interval) = (game.view(), self.generator.input_speed().ticks_between_taps());
        let stack = view.to_stack::<Full>().expect("any board fits the full capacity");
        let between_hard_drops = if view.rules().drops.hard { interval } else { 0 };
        let drop_after = between_hard_drops.max(if holds { 0 } else { self.reaction });
        let route = start
            .and_then(|start| self.generator.hurried_route(stack.board(), &start, goal, drop_after))
            .expect("the generator has a route to each of its moves");
        for &(tick, input) in route.inputs() {
            let Some(thumb) = InputSpeed::thumb_for(input) else { continue };
            next_taps.0[thumb] = view.ticks() + u64::from(tick) + u64::from(interval);
        }
        route.play(game, &mut Event::ignore);
    }

    /// Uses hold if asked to, and returns where the route starts. `None` if no piece is left to move.
    fn prepare(&self, game: &mut dyn Game, next_taps: NextTaps, holds: bool) -> Option<RouteStart> {
        let (pieces, reacts_at) =
            (game.view().pieces(), game.view().ticks() + u64::from(self.reaction));
        if holds {
            game.wait(self.reaction);
            game.tap(Button::Hold);
        }
        let view = game.view();
        let state = view.piece_state().filter(|_| view.pieces() == pieces)?;
        let [shift, turn] =
            next_taps.0.map(|at| at.max(reacts_at).saturating_sub(view.ticks()) as u32);
        Some(RouteStart::in_play(state, view.level()).after_waiting(shift, turn))
    }
}

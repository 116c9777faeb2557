//! What chooses the placements that a [`RealTimeBot`](super::RealTimeBot) plays.

use tetris_core::rules::{Fall, Gravity, LockTrigger};
use tetris_core::{Board, Placement, Standard, View};
use tetris_search::{RouteStart, TimedGenerator};

use super::evaluate;
use super::lookahead::Lookahead;
use super::weights::Weights;
use crate::modern::weights::Style;
use crate::weights::TGM;
use crate::{Budget, Modern, Position};

/// A guess is trying all seven next pieces on one board. It costs about as much as this many nodes
/// of the beam search.
const NODES_FOR_A_GUESS: u64 = 10_000;
const MAX_GUESSES: u64 = 8;

/// Chooses placements for a [`RealTimeBot`](super::RealTimeBot). [`Modern`] is one planner.
pub trait Planner {
    /// The placements to try, best first, or `None` to be asked again on the next `act`.
    ///
    /// `position` has only the pieces that the bot has seen. `generator` finds what can be reached
    /// from `start`. A planner is asked again after a hold, and under rules with initial rotation
    /// it is also asked before the piece spawns.
    fn plan(
        &mut self,
        view: &View<'_>,
        position: Position,
        generator: &TimedGenerator,
        start: &RouteStart,
    ) -> Option<Vec<Placement>>;

    /// How long to wait before dropping the piece that was just planned for.
    fn ticks_before_drop(&self, _view: &View<'_>) -> u32 {
        0
    }
}

impl Planner for Modern {
    fn plan(
        &mut self,
        view: &View<'_>,
        position: Position,
        generator: &TimedGenerator,
        start: &RouteStart,
    ) -> Option<Vec<Placement>> {
        let (rules, level) = (view.rules(), view.level());
        if let Some(search) = self.nes_search(&position) {
            return Some(match position.queue.len() {
                1 => Vec::from_iter(search.steer(
                    &position,
                    generator,
                    start,
                    position.ticks_until_seen,
                )),
                _ => search.rank(&position.within_reach(generator, start, level)),
            });
        }
        let plays_for_tetrises = self.style(&position) == Style::Tetrises
            && (usize::from(rules.width), rules.previews, rules.hold)
                == (evaluate::WIDTH, 1, false);
        let board: Option<Board<Standard>> =
            position.board().to_capacity().ok().filter(|_| plays_for_tetrises);
        let Some(board) = board else {
            return Some(self.rank(&position.within_reach(generator, start, level)));
        };
        let slides = rules.lock.trigger != LockTrigger::FailedFall;
        let tuned = Weights::new(TGM.map(|(_, weight)| weight));
        // With lock delay, a piece can slide along the stack to a wall at any height.
        let fall = if slides { 6 } else { generator.rows_in_presses(level, 5).clamp(6, 16) + 1 };
        let guesses = match self.budget() {
            Budget::Nodes(nodes) => (nodes / NODES_FOR_A_GUESS).min(MAX_GUESSES),
            Budget::Time(_) => MAX_GUESSES,
        };
        // With lock delay, plan the later pieces as if at 20G. That is safe at any speed, and fast
        // to search.
        let mut at_20g = rules.clone();
        at_20g.gravity = Gravity::Constant(Fall { rows: 64, ticks: 1 });
        let at_20g =
            slides.then(|| TimedGenerator::new(&at_20g, generator.input_speed()).ok()).flatten();
        let lookahead = Lookahead {
            generator,
            later: at_20g.as_ref().unwrap_or(generator),
            weights: self.real_time_weights.as_ref().unwrap_or(&tuned),
            level,
            safe_height: i32::from(rules.height) - fall as i32,
            first_moves: 4 + guesses as usize,
            boards_to_guess_from: guesses as usize / if slides { 2 } else { 1 },
        };
        Some(lookahead.best(&board, start, position.queue.get(1).copied()).into_iter().collect())
    }
}

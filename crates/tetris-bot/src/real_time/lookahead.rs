//! Chooses moves when playing for tetrises with one preview and no hold. At every depth, the search
//! considers only placements that can be reached in time.

use std::cmp::Reverse;

use tetris_core::{Board, Kind, Placement, Standard};
use tetris_search::{RouteStart, TimedGenerator};

use super::evaluate::worth;
use super::weights::Weights;

const LOST: i32 = -300_000;

pub(super) struct Lookahead<'a> {
    pub generator: &'a TimedGenerator,
    /// The generator for the pieces after the first.
    pub later: &'a TimedGenerator,
    pub weights: &'a Weights,
    pub level: u32,
    pub safe_height: i32,
    /// How many of the best first moves are followed up with the preview.
    pub first_moves: usize,
    /// How many of the best boards are tried with each of the seven kinds that can come next.
    pub boards_to_guess_from: usize,
}

#[derive(Clone)]
struct Plan {
    first: Placement,
    board: Board<Standard>,
    reward: i32,
    value: i32,
}

impl Lookahead<'_> {
    /// The best placement from `start`, given the preview if it has been seen.
    pub fn best(
        &self,
        board: &Board<Standard>,
        start: &RouteStart,
        preview: Option<Kind>,
    ) -> Option<Placement> {
        let firsts = self.generator.moves(board, start).into_iter();
        let mut plans =
            best_few(firsts.map(|first| self.after(board, 0, first, first)), self.first_moves);
        if let Some(kind) = preview {
            let seconds = plans.iter().flat_map(|plan| self.children(plan, kind));
            let seconds = best_few(seconds, self.boards_to_guess_from.max(1));
            if !seconds.is_empty() {
                plans = seconds;
            }
        }
        plans.truncate(self.boards_to_guess_from.max(1));
        if plans.iter().any(|plan| plan.first != plans[0].first) {
            for plan in &mut plans {
                let best_for =
                    |kind| self.children(plan, kind).map(|child| child.value).max().unwrap_or(LOST);
                plan.value = Kind::ALL.map(best_for).iter().sum::<i32>() / 7;
            }
        }
        plans.iter().min_by_key(|plan| Reverse(plan.value)).map(|plan| plan.first)
    }

    fn children<'a>(&'a self, plan: &'a Plan, kind: Kind) -> impl Iterator<Item = Plan> + 'a {
        let moves = self.later.moves(&plan.board, &RouteStart::entering(kind, self.level));
        moves
            .into_iter()
            .map(|placement| self.after(&plan.board, plan.reward, plan.first, placement))
    }

    fn after(
        &self,
        board: &Board<Standard>,
        reward: i32,
        first: Placement,
        placement: Placement,
    ) -> Plan {
        let (mut board, weights) = (board.clone(), self.weights);
        board.lock(self.generator.rules().piece(placement));
        let for_clears = [0, weights.single, weights.double, weights.triple, weights.tetris];
        let lines = board.clear_full_rows().count_ones().min(4) as usize;
        let reward = reward + for_clears[lines] + weights.landing_row * i32::from(placement.y);
        Plan { first, value: reward + worth(&board, weights, self.safe_height), board, reward }
    }
}

/// The `most` plans with the highest values, best first.
fn best_few(plans: impl Iterator<Item = Plan>, most: usize) -> Vec<Plan> {
    let mut best: Vec<Plan> = Vec::with_capacity(most + 1);
    for plan in plans {
        let place = best.partition_point(|other| other.value >= plan.value);
        if place < most {
            best.insert(place, plan);
            best.truncate(most);
        }
    }
    best
}

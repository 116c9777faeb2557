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
        let mut lines =
            best_few(firsts.map(|first| self.after(board, 0, first, first)), self.first_moves);
        if let Some(kind) = preview {
            let seconds = lines.iter().flat_map(|line| self.children(line, kind));
            let seconds = best_few(seconds, self.boards_to_guess_from.max(1));
            if !seconds.is_empty() {
                lines = seconds;
            }
        }
        lines.truncate(self.boards_to_guess_from.max(1));
        if lines.iter().any(|line| line.first != lines[0].first) {
            for line in &mut lines {
                let best_for =
                    |kind| self.children(line, kind).map(|child| child.value).max().unwrap_or(LOST);
                line.value = Kind::ALL.map(best_for).iter().sum::<i32>() / 7;
            }
        }
        lines.iter().min_by_key(|line| Reverse(line.value)).map(|line| line.first)
    }

    fn children<'a>(&'a self, line: &'a Plan, kind: Kind) -> impl Iterator<Item = Plan> + 'a {
        let moves = self.later.moves(&line.board, &RouteStart::entering(kind, self.level));
        moves
            .into_iter()
            .map(|placement| self.after(&line.board, line.reward, line.first, placement))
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
fn best_few(lines: impl Iterator<Item = Plan>, most: usize) -> Vec<Plan> {
    let mut best: Vec<Plan> = Vec::with_capacity(most + 1);
    for line in lines {
        let place = best.partition_point(|other| other.value >= line.value);
        if place < most {
            best.insert(place, line);
            best.truncate(most);
        }
    }
    best
}

//! Finds the longest run of pieces that each clear a line.

use rustc_hash::FxHashSet;
use tetris_core::{Board, Kind, Placement};

use super::blockers::is_under_open_air;
use crate::MoveGenerator;
use crate::solver::error::SolveError;
use crate::solver::memory::MAX_COMBO_BYTES;
use crate::solver::options::Options;
use crate::solver::schedule::Schedule;
use crate::solver::search::Search;
use crate::solver::solution::{Scene, Solution};

/// The steps of work to try one piece on one board.
const COST_OF_A_PIECE: u64 = 150;

struct Run {
    board: Board,
    placements: Vec<Placement>,
    /// With an empty hold, a player chooses between the first two pieces. That is the same as
    /// starting with the first in hold.
    held: Option<Kind>,
}

pub(super) fn search(options: &Options, queue: Vec<Kind>) -> Result<Search<Solution>, SolveError> {
    let (generator, start) = (MoveGenerator::new(&options.rules)?, options.board_for_rules()?);
    let (has_hold, is_hard_drop_only) = (options.has_hold, options.is_hard_drop_only);
    Ok(Search::alone(async move {
        let mut first = Run {
            board: start.clone(),
            placements: Vec::new(),
            held: has_hold.then_some(queue[0]),
        };
        first.board.clear_full_rows();
        let (schedule, most_seen) =
            (Schedule::default(), MAX_COMBO_BYTES / (8 * usize::from(start.width()) + 150));
        let (mut meter, mut seen, mut pending, mut best) =
            (schedule.meter(), FxHashSet::default(), vec![first], Vec::new());
        while let Some(run) = pending.pop().filter(|_| best.len() < queue.len()) {
            let current = queue.get(run.placements.len() + usize::from(has_hold)).copied();
            let swapped = Some((run.held, current)).filter(|_| run.held != current);
            for (kind, held) in swapped.into_iter().chain([(current, run.held)]) {
                let Some(kind) = kind else { continue };
                for (board, placement) in clears(&generator, &run.board, kind, is_hard_drop_only) {
                    let columns = Vec::from_iter((0..board.width()).map(|x| board.column(x)));
                    if seen.insert((columns, run.placements.len(), held)) {
                        pending.push(Run {
                            board,
                            placements: [&run.placements[..], &[placement]].concat(),
                            held,
                        });
                    }
                }
                meter.work(COST_OF_A_PIECE).await;
            }
            if run.placements.len() > best.len() {
                best = run.placements;
            }
            if seen.len() > most_seen {
                seen.clear();
            }
        }
        Ok(Solution::of_moves(Scene::new(start, generator), best))
    }))
}

/// The placements that clear a line and do not top out, each with the board that it leaves.
fn clears(
    generator: &MoveGenerator,
    board: &Board,
    kind: Kind,
    is_hard_drop_only: bool,
) -> Vec<(Board, Placement)> {
    let mut found = Vec::new();
    generator.for_each_move(std::slice::from_ref(board), kind, |_, placement| {
        let (piece, mut after) = (generator.piece(placement), board.clone());
        after.lock(piece);
        let rows = after.clear_full_rows();
        let is_allowed = !is_hard_drop_only || is_under_open_air(board, piece);
        if rows != 0 && is_allowed && !generator.rules().locks_out(piece, rows) {
            found.push((after, placement));
        }
    });
    found
}

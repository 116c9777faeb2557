//! Asks the solver for a perfect clear with the visible pieces.

use std::ops::ControlFlow;

use tetris_core::Placement;
use tetris_search::PerfectClear;

use super::slices::Slice;
use crate::Position;

/// The tallest perfect clear to search for, in lines.
const MAX_LINES: u8 = 6;

/// The most solver steps to spend on one position. Each takes up to about 0.2 ms, and most searches
/// need only one.
const MAX_STEPS: usize = 10;
/// The nodes that the beam search evaluates in that time.
const NODES_IN_A_STEP: u64 = 4000;

/// The first placement of a perfect clear, if one is found. Clears of fewer lines are tried first,
/// so that each move brings the perfect clear nearer.
///
/// Returns `None` while garbage is queued, because the garbage would rise and spoil the clear.
/// Also `None` while the board has a full row, which the solver clears sooner than the game does.
pub(super) async fn first_move(position: &Position, slice: &Slice) -> Option<Placement> {
    let (rules, board) = (position.rules(), position.board());
    if position.garbage_queued() > 0 || board.stack_height() > MAX_LINES || board.full_rows() != 0 {
        return None;
    }
    let held = position.held.filter(|_| rules.hold);
    let pieces: Vec<_> = held.into_iter().chain(position.queue.iter().copied()).collect();
    let filled: usize = (0..board.width()).map(|x| board.column(x).count_ones() as usize).sum();
    let mut steps = 0..MAX_STEPS;
    for lines in board.stack_height().max(1)..=MAX_LINES {
        let empty = usize::from(lines) * usize::from(board.width()) - filled;
        if !empty.is_multiple_of(4) || empty / 4 > pieces.len() {
            continue;
        }
        let solver = PerfectClear::new(rules, board).lines(lines);
        let solver =
            if held.is_some() && !position.can_hold { solver.with_hold_used() } else { solver };
        let Ok(mut search) = solver.solve(&pieces) else { continue };
        let found = loop {
            steps.next()?;
            slice.spend(NODES_IN_A_STEP).await;
            match search.step() {
                ControlFlow::Continue(rest) => search = rest,
                ControlFlow::Break(found) => break found.ok().flatten(),
            }
        };
        let first = found.and_then(|clear| position.find_legal(*clear.placements().first()?));
        if first.is_some() {
            return first;
        }
    }
    None
}

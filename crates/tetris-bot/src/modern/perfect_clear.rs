//! Asks the solver for a perfect clear with the visible pieces.

use std::ops::ControlFlow;

use tetris_core::Placement;
use tetris_search::PerfectClear;

use crate::Position;

/// The tallest perfect clear to search for, in lines.
const MAX_LINES: u8 = 6;

/// The most solver steps to spend on one position. Each takes up to about 0.2 ms, and most searches
/// need only one.
const MAX_STEPS: usize = 10;

/// The first placement of a perfect clear, if one is found. Clears of fewer lines are tried first,
/// so that each move brings the perfect clear nearer.
///
/// Returns `None` while garbage is queued, because the garbage would rise and spoil the clear.
/// Also `None` while the board has a full row, which the solver clears sooner than the game does.
pub(super) fn first_move(position: &Position) -> Option<Placement> {
    let (rules, board) = (position.rules(), position.board());
    if position.garbage_queued() > 0 || board.stack_height() > MAX_LINES || board.full_rows() != 0 {
        return None;
    }
    let held = position.held.filter(|_| rules.hold);
    let pieces: Vec<_> = held.into_iter().chain(position.queue.iter().copied()).collect();
    let filled: usize = (0..board.width()).map(|x| board.column(x).count_ones() as usize).sum();
    let mut steps = 0..MAX_STEPS;
    (board.stack_height().max(1)..=MAX_LINES).find_map(|lines| {
        let empty = usize::from(lines) * usize::from(board.width()) - filled;
        if !empty.is_multiple_of(4) || empty / 4 > pieces.len() {
            return None;
        }
        let solver = PerfectClear::new(rules, board).lines(lines);
        let solver =
            if held.is_some() && !position.can_hold { solver.with_hold_used() } else { solver };
        let mut search = solver.solve(&pieces).ok()?;
        loop {
            steps.next()?;
            match search.step() {
                ControlFlow::Continue(rest) => search = rest,
                ControlFlow::Break(found) => {
                    return position.find_legal(*found.ok()??.placements().first()?);
                }
            }
        }
    })
}

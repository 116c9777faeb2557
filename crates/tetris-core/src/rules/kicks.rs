//! Finds where a blocked rotation is kicked to.

use crate::board::{Board, Capacity};
use crate::piece::{Piece, Turn};
use crate::rotation::{KickSystem, Kicks, Shape};

/// A rotation that succeeded.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kicked {
    pub piece: Piece,
    /// The index of the kick test that fitted. 0 is the rotation in place.
    pub test: u8,
}

/// Tries to kick `turned`, which is the shape `from` rotated in place and is known not to fit.
#[cfg_attr(not(target_os = "none"), inline(never))]
#[cfg_attr(target_os = "none", inline(always))]
pub(super) fn kick<C: Capacity>(
    kicks: &Kicks,
    board: &Board<C>,
    from: &Shape,
    turned: Piece,
    turn: Turn,
) -> Option<Kicked> {
    match kicks.computed_by(from, turn) {
        Some(KickSystem::WallPush) => push_inside_walls(board, turned),
        Some(KickSystem::Nudge) => {
            let wider = turned.shape.width() as i8 - from.width() as i8;
            let longer = turned.shape.height() as i8 - from.height() as i8;
            let left = (1..wider + 1).map(|step| (-step, 0));
            first_fit(board, turned, left.chain((1..longer + 1).map(|step| (0, step))))
        }
        Some(KickSystem::Ars) if centre_column_blocks(board, turned) => None,
        _ => {
            let tests = kicks.offsets_of(from, turn);
            first_fit(board, turned, tests.iter().copied().skip(1))
        }
    }
}

fn first_fit<C: Capacity>(
    board: &Board<C>,
    turned: Piece,
    kicks: impl Iterator<Item = (i8, i8)>,
) -> Option<Kicked> {
    (1..)
        .zip(kicks)
        .map(|(test, (right, up))| Kicked { piece: turned.moved(right, up), test })
        .find(|kicked| board.fits(kicked.piece))
}

fn centre_column_blocks<C: Capacity>(board: &Board<C>, turned: Piece) -> bool {
    let centre = turned.x.wrapping_sub(turned.shape.left()).wrapping_add(1);
    turned.cells().iter().find(|&&(x, y)| board.is_blocked(x, y)).is_some_and(|&(x, _)| x == centre)
}

fn push_inside_walls<C: Capacity>(board: &Board<C>, turned: Piece) -> Option<Kicked> {
    let meets_stack = turned.cells().iter().any(|&(x, y)| board.is_filled(x, y));
    // A piece that pokes through the left wall has wrapped around to a negative `i8`.
    let x = (turned.x as i8).max(0) as u8;
    let piece =
        turned.shape.at(x.min(board.width().saturating_sub(turned.shape.width())), turned.y);
    (!meets_stack && board.fits(piece)).then_some(Kicked { piece, test: 1 })
}

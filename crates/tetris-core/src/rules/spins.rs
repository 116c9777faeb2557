//! Spin detection: whether a rotation is a full spin, a mini or neither.

use super::kicks::Kicked;
use crate::board::{Board, Capacity};
use crate::piece::{Kind, Orientation, Piece, Spin, Turn};
use crate::rotation::{Shape, Spins};

const FIFTH_TEST: u8 = 4;

impl Spins {
    /// Classifies a successful rotation. `in_place` is the rotated piece before any kick.
    #[inline(always)]
    pub(super) fn judge<C: Capacity>(
        self,
        board: &Board<C>,
        in_place: Piece,
        kicked: Kicked,
        turn: Turn,
    ) -> Spin {
        match self {
            Self::None => Spin::None,
            Self::ThreeCorner if !is_t(&kicked.piece.shape) => Spin::None,
            Self::ThreeCorner => {
                three_corner(board, kicked.piece, kicked.test == FIFTH_TEST && turn != Turn::Half)
            }
            _ => self.judge_at_rest(board, in_place, kicked.piece, turn),
        }
    }

    /// Whether a turn into `piece`, which would land on row `floor`, certainly scores no spin. This is
    /// much quicker than judging it.
    #[inline(always)]
    pub(crate) fn is_ruled_out<C: Capacity>(
        self,
        board: &Board<C>,
        piece: Piece,
        floor: u8,
    ) -> bool {
        match self {
            // With room below it and above it, a T has at least two free corners.
            Self::ThreeCorner => {
                piece.kind() != Kind::T || floor < piece.y && board.is_open_above(piece)
            }
            _ => floor < piece.y || self == Self::None,
        }
    }

    /// Handles the spin rules that require the piece to be unable to fall.
    #[inline(never)]
    fn judge_at_rest<C: Capacity>(
        self,
        board: &Board<C>,
        in_place: Piece,
        piece: Piece,
        turn: Turn,
    ) -> Spin {
        let is_blocked = |(right, up)| !board.fits(piece.moved(right, up));
        if !is_blocked((0, -1)) {
            return Spin::None;
        }
        if is_t(&piece.shape) {
            let is_deep_kick = turn != Turn::Half
                && matches!(piece.orientation(), Orientation::East | Orientation::West)
                && [-1, 1].into_iter().any(|right| in_place.moved(right, -2) == piece);
            if let spin @ (Spin::Mini | Spin::Full) = three_corner(board, piece, is_deep_kick) {
                return spin;
            }
        }
        let is_immobile = [(-1, 0), (1, 0), (0, 1)].into_iter().all(is_blocked);
        if is_immobile { self.for_immobile(&piece.shape) } else { Spin::None }
    }

    #[inline]
    fn for_immobile(self, shape: &Shape) -> Spin {
        self.when_immobile(if is_t(shape) { Kind::T } else { Kind::I })
    }
}

/// Whether this is the T tetromino, which alone is judged by its corners.
#[inline(always)]
pub(super) fn is_t(shape: &Shape) -> bool {
    shape.kind() == Kind::T && shape.is_tetromino()
}

fn three_corner<C: Capacity>(board: &Board<C>, piece: Piece, kick_makes_it_full: bool) -> Spin {
    // Rotation tables disagree on which way a north-facing T points, so work out the nub's
    // direction from the shape.
    let has_bottom_left = piece.shape.has_cell(0, 0);
    let ((centre_x, centre_y), (nub_x, nub_y)) = match piece.shape.width() {
        3 if has_bottom_left => ((1, 0), (0, 1)),
        3 => ((1, 1), (0, -1)),
        _ if has_bottom_left => ((0, 1), (1, 0)),
        _ => ((1, 1), (-1, 0)),
    };
    let corners = |ahead: i8| {
        let corner = |aside: i8| {
            let x = piece.x.wrapping_add_signed(centre_x + ahead * nub_x + aside * nub_y);
            let y = piece.y.wrapping_add_signed(centre_y + ahead * nub_y + aside * nub_x);
            u8::from(board.is_blocked(x, y))
        };
        corner(1) + corner(-1)
    };
    let front = corners(1);
    if front == 0 || front + corners(-1) < 3 {
        Spin::None
    } else if front == 2 || kick_makes_it_full {
        Spin::Full
    } else {
        Spin::Mini
    }
}

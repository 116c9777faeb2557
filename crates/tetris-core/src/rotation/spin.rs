//! Telling spins and minis from plain turns.

use super::kicks::Kicked;
use crate::{Board, Capacity, Kind, Orientation, Piece, Spin, Turn};

/// Which turns count as spins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Spins {
    /// None.
    None,
    /// A T with three of the four corners around its centre blocked. It is full if both corners
    /// beside its nub are, or if a quarter turn took its fifth test; otherwise it is a mini.
    ThreeCorner,
    /// As `ThreeCorner`, but the T must be unable to fall, and the only kick that makes a mini full
    /// is one aside and two down, on a quarter turn from north or south.
    TSpins,
    /// As `TSpins`. Any other piece scores a mini if it cannot move left, right, up or down.
    AllMini,
    /// As `AllMini`, and a T without three corners also scores a mini if it cannot move.
    AllMiniPlus,
    /// As `AllMini`, but the other pieces score a full spin.
    All,
    /// As `AllMiniPlus`, but the other pieces score a full spin.
    AllPlus,
}

const FIFTH_TEST: u8 = 4;

impl Spins {
    /// What a piece scores for turning into a place where it cannot move, unless it is a T that
    /// scores by its corners.
    #[inline]
    pub const fn when_immobile(self, kind: Kind) -> Spin {
        match (self, kind) {
            (Self::AllMiniPlus | Self::AllPlus, Kind::T) => Spin::Mini,
            (Self::None | Self::ThreeCorner | Self::TSpins, _) | (_, Kind::T) => Spin::None,
            (Self::AllMini | Self::AllMiniPlus, _) => Spin::Mini,
            (Self::All | Self::AllPlus, _) => Spin::Full,
        }
    }

    /// `in_place` is the piece as it turned, before any kick.
    #[inline]
    pub(crate) fn judge<C: Capacity>(
        self,
        board: &Board<C>,
        in_place: Piece,
        kicked: Kicked,
        turn: Turn,
    ) -> Spin {
        match self {
            Self::None => Spin::None,
            Self::ThreeCorner if kicked.piece.kind() != Kind::T => Spin::None,
            Self::ThreeCorner => {
                three_corner(board, kicked.piece, kicked.test == FIFTH_TEST && turn != Turn::Half)
            }
            _ => self.judge_at_rest(board, in_place, kicked.piece, turn),
        }
    }

    /// The rules under which only a piece that cannot fall has spun.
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
        if piece.kind() == Kind::T {
            let is_deep_kick = turn != Turn::Half
                && matches!(piece.orientation(), Orientation::East | Orientation::West)
                && [-1, 1].into_iter().any(|right| in_place.moved(right, -2) == piece);
            if let spin @ (Spin::Mini | Spin::Full) = three_corner(board, piece, is_deep_kick) {
                return spin;
            }
        }
        let is_immobile = [(-1, 0), (1, 0), (0, 1)].into_iter().all(is_blocked);
        if is_immobile { self.when_immobile(piece.kind()) } else { Spin::None }
    }
}

fn three_corner<C: Capacity>(board: &Board<C>, piece: Piece, kick_makes_it_full: bool) -> Spin {
    // Tables disagree on which way north points, so read the nub from the first column.
    let ((centre_x, centre_y), (nub_x, nub_y)) = match piece.shape.columns()[0] {
        0b001 => ((1, 0), (0, 1)),
        0b111 => ((0, 1), (1, 0)),
        _ if piece.shape.width() == 3 => ((1, 1), (0, -1)),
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
    let (front, back) = (corners(1), corners(-1));
    if front + back < 3 {
        Spin::None
    } else if front == 2 || kick_makes_it_full {
        Spin::Full
    } else {
        Spin::Mini
    }
}

//! Telling T-spins and minis from plain turns.

use super::kicks::Kicked;
use crate::{Board, Capacity, Kind, Spin, Turn};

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
}

const FIFTH_TEST: u8 = 4;

impl Spins {
    #[inline]
    pub(crate) fn judge<C: Capacity>(self, board: &Board<C>, kicked: Kicked, turn: Turn) -> Spin {
        if self == Spins::None || kicked.piece.kind() != Kind::T {
            return Spin::None;
        }
        three_corner(board, kicked, turn)
    }
}

fn three_corner<C: Capacity>(board: &Board<C>, Kicked { piece, test }: Kicked, turn: Turn) -> Spin {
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
    } else if front == 2 || (test == FIFTH_TEST && turn != Turn::Half) {
        Spin::Full
    } else {
        Spin::Mini
    }
}

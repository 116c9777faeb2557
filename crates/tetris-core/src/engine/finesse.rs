//! Whether a piece was steered with as few presses as it could be.

use crate::rotation::{SRS, Shapes};
use crate::{Board, Capacity, Orientation, Piece, Rules, Spin};

const SPARE_FOR_A_SPIN: u8 = 2;

impl Rules {
    #[inline]
    pub(crate) fn judges_finesse(&self) -> bool {
        self.rotation.shapes == Shapes::Srs && self.rotation.anticlockwise
    }
}

/// Judges a piece that is about to lock, and that entered with its turning box at `box_x`.
#[inline]
pub(super) fn is_fault<C: Capacity>(
    board: &Board<C>,
    piece: Piece,
    box_x: u8,
    spin: Spin,
    presses: u8,
) -> bool {
    let spare = if spin == Spin::None { 0 } else { SPARE_FOR_A_SPIN };
    presses.saturating_sub(spare) > fewest_presses(board.width(), piece, box_x)
        && piece.y + 2 < board.height()
        && board.obstacles(piece).is_some_and(|overhangs| overhangs >> piece.y == 0)
}

/// On an open board, with a hold to the wall as one press and a half turn as two.
#[inline]
fn fewest_presses(width: u8, piece: Piece, box_x: u8) -> u8 {
    let north = SRS.shape(piece.kind(), Orientation::North);
    let last_x = width - piece.shape.width();
    let last_box_x = width - north.width();
    // A hold to the wall comes after the turns, or before them and so ends `left` further in.
    let from_a_wall = |left: u8| {
        let turned_last = piece.x.abs_diff(left).min(piece.x.abs_diff(last_box_x + left));
        1 + turned_last.min(piece.x).min(last_x - piece.x)
    };
    let presses = |orientation: Orientation| {
        let left = SRS.shape(piece.kind(), orientation).left();
        let turns = [0, 1, 2, 1][orientation as usize];
        turns + piece.x.abs_diff(box_x + left).min(from_a_wall(left))
    };
    let same_cells = |other| SRS.shape(piece.kind(), other).columns() == piece.shape.columns();
    Orientation::ALL.into_iter().filter(|&other| same_cells(other)).map(presses).min().unwrap_or(0)
}

//! Finesse: whether a piece was placed with the fewest possible presses.

use super::Falling;
use crate::board::{Board, Capacity};
use crate::piece::{Orientation, Piece, Spin};
use crate::rotation::{SRS, Shape};
use crate::rules::Rules;

const SPARE_FOR_A_SPIN: u8 = 2;

impl Rules {
    #[inline]
    pub(crate) fn judges_finesse(&self) -> bool {
        self.has_srs_shapes() && self.rotation.anticlockwise
    }
}

/// Whether the piece that is about to lock is a finesse fault.
#[inline]
pub(super) fn is_fault<C: Capacity>(rules: &Rules, board: &Board<C>, falling: &Falling) -> bool {
    let piece = falling.active.piece;
    let fewest = if rules.width == 10 && rules.spawn.half_cells_right == 0 {
        let shape = piece.kind() as usize * 4 + piece.orientation() as usize;
        TEN_WIDE[shape % 32][usize::from(piece.x) % 16]
    } else {
        fewest_presses(rules.width, piece, rules.spawn_piece(piece.kind()).x)
    };
    falling.presses > fewest
        && (falling.active.spin == Spin::None || falling.presses > fewest + SPARE_FOR_A_SPIN)
        && piece.y + 2 < board.height()
        && board.is_open_above(piece)
}

/// [`fewest_presses`] precomputed for a 10-wide board with centred spawns, indexed by shape and
/// then by column. Its sizes are powers of two, so that a lookup needs no bounds checks.
static TEN_WIDE: [[u8; 16]; 32] = {
    let (shapes, mut table) = (SRS.shapes(), [[0; 16]; 32]);
    let mut index = 0;
    while index < 280 {
        let (shape, x) = (shapes[index / 10], (index % 10) as u8);
        if x + shape.width() <= 10 {
            table[index / 10][index % 10] =
                fewest_presses(10, shape.at(x, 0), (10 - shape.box_size()) / 2);
        }
        index += 1;
    }
    table
};

/// The fewest presses that bring a piece to the orientation and column of `piece` on an empty
/// board. `box_x` is the column of its turning box at spawn. Auto-shifting to the wall counts as
/// one press, and a half turn as two.
const fn fewest_presses(width: u8, piece: Piece, box_x: u8) -> u8 {
    let (x, last_x) = (piece.x, width - piece.shape.width());
    let last_box_x = width - piece.shape.box_size();
    let mut fewest = u8::MAX;
    let mut index = 0;
    while index < 4 {
        let shape = SRS.shape(piece.kind(), Orientation::ALL[index]);
        if has_same_cells(&shape, &piece.shape) {
            // The player can auto-shift to the wall after turning or before. Turning at the wall
            // can leave the piece further from it.
            let held_last = least(x, last_x - x);
            let held_first = least(x.abs_diff(shape.left()), x.abs_diff(last_box_x + shape.left()));
            let shifts = least(x.abs_diff(box_x + shape.left()), 1 + least(held_last, held_first));
            fewest = least(fewest, [0, 1, 2, 1][index] + shifts);
        }
        index += 1;
    }
    fewest
}

const fn has_same_cells(a: &Shape, b: &Shape) -> bool {
    let ([a @ .., _], [b @ .., _]) = (a.geometry().masks, b.geometry().masks);
    u32::from_le_bytes(a) == u32::from_le_bytes(b)
}

const fn least(a: u8, b: u8) -> u8 {
    if a < b { a } else { b }
}

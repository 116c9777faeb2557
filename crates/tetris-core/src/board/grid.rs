//! What a board needs from the bits that hold its cells.
//!
//! There are two layouts. [`columns`](super::columns) is the fast one for 64-bit processors, and
//! [`rows`](super::rows) is the small one for microcontrollers.

use crate::Piece;
use crate::array::Plain;

/// The part of a grid that is in play. It is aligned, so that it copies as one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Size {
    pub width: u8,
    /// The visible rows.
    pub height: u8,
    /// All rows, hidden ones included.
    pub ceiling: u8,
}

impl Size {
    /// Whether a piece lies wholly between the walls, the floor and the ceiling.
    #[inline]
    pub fn contains(self, piece: Piece) -> bool {
        usize::from(piece.x) + usize::from(piece.shape.width()) <= self.width.into()
            && usize::from(piece.y) + usize::from(piece.shape.height()) <= self.ceiling.into()
    }
}

/// One bit for each cell. A cell or a column that is passed in must be inside the board, and a set
/// of rows has bit `y` for row `y`.
pub trait Grid: Plain {
    /// A set of rows, in no more bytes than this grid needs.
    type RowSet: Plain + Copy;

    fn pack_rows(rows: u64) -> Self::RowSet;
    fn unpack_rows(rows: Self::RowSet) -> u64;

    fn empty(width: u8) -> Self;

    /// As `clone`, for a layout that can do better.
    #[inline(always)]
    fn copy(&self) -> Self {
        self.clone()
    }

    fn column(&self, x: u8) -> u64;
    fn is_filled(&self, x: u8, y: u8) -> bool;
    fn set(&mut self, x: u8, y: u8, filled: bool);

    /// Fills these rows of a column that is empty.
    fn fill_column(&mut self, x: u8, rows: u64);

    fn is_empty(&self, size: Size) -> bool;
    fn stack_height(&self, size: Size) -> u8;

    /// Whether a piece, which may be anywhere, is inside the board and on no filled cell.
    fn fits(&self, size: Size, piece: Piece) -> bool;

    /// The row on which a piece would come to rest. Outside the board that is its own row.
    fn floor(&self, size: Size, piece: Piece) -> u8;

    #[inline]
    fn floor_if_fits(&self, size: Size, piece: Piece) -> Option<u8> {
        self.fits(size, piece).then(|| self.floor(size, piece))
    }

    /// Whether no filled cell is above a piece that fits.
    #[inline]
    fn is_open_above(&self, _size: Size, piece: Piece) -> bool {
        piece.cells().into_iter().all(|(x, y)| self.column(x) >> y == 0)
    }

    /// Fills the cells of a piece that is inside the board.
    fn lock(&mut self, piece: Piece);

    /// As [`lock`](Self::lock), for a plane of colours, which has only some kinds of piece.
    #[inline]
    fn lock_if(&mut self, piece: Piece, is_wanted: bool) {
        if is_wanted {
            self.lock(piece);
        }
    }

    fn full_rows(&self, size: Size) -> u64;

    /// Takes rows out, and lets all above them fall.
    #[inline]
    fn remove_rows(&mut self, size: Size, rows: u64) {
        self.remove_rows_below(size, rows, size.ceiling);
    }

    /// As [`remove_rows`](Self::remove_rows), but the cells from row `top` up stay where they are.
    fn remove_rows_below(&mut self, size: Size, rows: u64, top: u8);

    /// Lifts every cell by at most as many rows as there are, and drops what passes the ceiling.
    /// The new rows are empty, or if they have a `hole`, full but for that column.
    fn lift(&mut self, size: Size, rows: u8, hole: Option<u8>);
}

/// The set of rows `0..rows`.
#[inline]
pub(crate) const fn rows_below(rows: u8) -> u64 {
    if rows >= 64 { u64::MAX } else { (1 << rows) - 1 }
}

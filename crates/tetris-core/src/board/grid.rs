//! The `Grid` trait, which hides how a board's cells are laid out in memory.
//!
//! There are two layouts. [`columns`](super::columns) is the fast one for 64-bit processors, and
//! [`rows`](super::rows) is the small one for microcontrollers.

use crate::array::EngineData;
use crate::piece::Piece;

/// The dimensions of the part of a grid that the board uses. Aligned to 4 bytes, so that it is
/// copied as one word.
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
        self.holds(piece, piece.shape.height())
    }

    /// Like [`contains`](Self::contains), taking the piece to have this height.
    #[inline]
    pub fn holds(self, piece: Piece, height: u8) -> bool {
        usize::from(piece.x) + usize::from(piece.shape.width()) <= self.width.into()
            && usize::from(piece.y) + usize::from(height) <= self.ceiling.into()
    }
}

/// Storage with one bit per cell. Cell and column arguments must be inside the board. A set of rows
/// is a mask with bit `y` for row `y`.
pub trait Grid: EngineData {
    /// A set of rows, packed into as few bytes as this grid's height allows.
    type RowSet: EngineData + Copy;

    fn pack_rows(rows: u64) -> Self::RowSet;
    fn unpack_rows(rows: Self::RowSet) -> u64;

    fn empty(width: u8) -> Self;

    /// The same as `clone`. A layout can override this with something faster.
    #[inline(always)]
    fn copy(&self) -> Self {
        self.clone()
    }

    /// Like `clone_from`, for two grids of the same size.
    #[inline(always)]
    fn copy_from(&mut self, other: &Self, _size: Size) {
        self.clone_from(other);
    }

    fn column(&self, x: u8) -> u64;
    fn is_filled(&self, x: u8, y: u8) -> bool;
    fn set(&mut self, x: u8, y: u8, filled: bool);

    /// Fills the given rows of column `x`, which must be empty.
    fn fill_column(&mut self, x: u8, rows: u64);

    fn is_empty(&self, size: Size) -> bool;
    fn stack_height(&self, size: Size) -> u8;

    /// Whether the piece is inside the board and overlaps no filled cell. The piece may have any
    /// coordinates.
    fn fits(&self, size: Size, piece: Piece) -> bool;

    /// The row where the piece would land. For a piece outside the board, returns its current row.
    fn floor(&self, size: Size, piece: Piece) -> u8;

    #[inline]
    fn floor_if_fits(&self, size: Size, piece: Piece) -> Option<u8> {
        self.fits(size, piece).then(|| self.floor(size, piece))
    }

    /// Whether there is no filled cell above the piece. The piece must fit.
    #[inline]
    fn is_open_above(&self, _size: Size, piece: Piece) -> bool {
        piece.cells().iter().all(|&(x, y)| self.column(x) >> y == 0)
    }

    /// Fills the cells of a piece that is inside the board.
    fn lock(&mut self, piece: Piece);

    /// Locks a piece in the planes whose bits are set in `code`.
    #[inline]
    fn lock_in_planes(planes: &mut [Self], code: u8, piece: Piece) {
        for (bit, plane) in planes.iter_mut().enumerate() {
            if code >> bit & 1 != 0 {
                plane.lock(piece);
            }
        }
    }

    /// Locks a tetromino in this grid, and in the colour planes of its kind.
    #[inline]
    fn lock_tetromino(&mut self, planes: &mut [Self], piece: Piece) {
        self.lock(piece);
        Self::lock_in_planes(planes, piece.kind().code(), piece);
    }

    fn full_rows(&self, size: Size) -> u64;

    /// The rows in which every cell is filled in at least one of the grids.
    #[inline]
    fn full_rows_of_union([a, b, c]: [&Self; 3], size: Size) -> u64 {
        (0..size.width).fold(!0, |rows, x| rows & (a.column(x) | b.column(x) | c.column(x)))
    }

    /// Removes the full rows, and returns them.
    #[inline]
    fn clear_full_rows(&mut self, size: Size) -> u64 {
        let rows = self.full_rows(size);
        self.remove_rows(size, rows);
        rows
    }

    /// Removes `rows`, and moves everything above them down.
    #[inline]
    fn remove_rows(&mut self, size: Size, rows: u64) {
        self.remove_rows_below(size, rows, size.ceiling);
    }

    /// Like [`remove_rows`](Self::remove_rows), in this grid and its colour planes.
    #[inline]
    fn remove_rows_with(&mut self, planes: &mut [Self], size: Size, rows: u64) {
        self.remove_rows(size, rows);
        planes.iter_mut().for_each(|plane| plane.remove_rows(size, rows));
    }

    /// Like [`remove_rows`](Self::remove_rows), but cells in row `top` and above do not move.
    fn remove_rows_below(&mut self, size: Size, rows: u64, top: u8);

    /// Moves every cell up by `rows`, and discards those that pass the ceiling. Without a `hole`,
    /// the new bottom rows are empty. With one, they are filled except for that column, and `rows`
    /// must not exceed the ceiling.
    fn lift(&mut self, size: Size, rows: u8, hole: Option<u8>);
}

/// The set of rows `0..rows`.
#[inline]
pub(crate) const fn rows_below(rows: u8) -> u64 {
    if rows >= 64 { u64::MAX } else { (1 << rows) - 1 }
}

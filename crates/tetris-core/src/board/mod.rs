//! The playfield as a bitboard.

mod capacity;
mod columns;
mod details;
mod grid;
mod rows;
mod stack;
mod text;
mod vectors;

pub(crate) use capacity::Storage;
pub use capacity::{Capacity, Detailed, Full, Standard, Tiny};
#[cfg(feature = "serde")]
pub(crate) use details::Detail;
pub use details::Links;
pub(crate) use grid::{Grid, Size, rows_below};
pub(crate) use stack::Cells;
pub use stack::{Cell, Stack};
pub use text::ParseBoardError;

use crate::error::{SetupError, check_range};
use crate::piece::Piece;

const HIDDEN_ROWS: u8 = 20;

/// What is above the visible rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Ceiling {
    /// Twenty hidden rows, or fewer if the board would exceed 64 rows in all.
    Open,
    /// A solid ceiling, with no hidden rows.
    Solid,
}

impl Ceiling {
    /// The number of rows, hidden ones included, of a board with this many visible.
    #[inline]
    pub(crate) fn above(self, height: u8) -> u8 {
        if self == Self::Open { height.saturating_add(HIDDEN_ROWS).min(64) } else { height }
    }
}

/// Rows sent by an opponent, all with their hole in one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Garbage {
    /// How many rows.
    pub rows: u16,
    /// The empty column. A value past the right wall means the last column.
    pub hole: u8,
}

impl Garbage {
    /// `rows` rows with column `hole` empty.
    pub const fn new(rows: u16, hole: u8) -> Self {
        Self { rows, hole }
    }
}

/// A bitboard with one bit per cell, set if the cell is filled. [`Stack`] adds colours.
///
/// Above the visible `height` are hidden rows, up to the [`ceiling`](Self::ceiling). No method
/// panics on a piece or a cell outside the board.
///
/// ```
/// use tetris_core::{Board, Kind, Orientation, Standard, rotation::SRS};
///
/// let mut board = Board::<Standard>::parse("XXX....XXX", 10, 20)?;
/// let piece = SRS.shape(Kind::I, Orientation::North).at(3, 19);
/// assert!(board.fits(piece));
/// board.lock(board.dropped(piece));
/// assert_eq!(board.clear_full_rows(), 0b1);
/// assert!(board.is_empty());
/// # Ok::<(), tetris_core::ParseBoardError>(())
/// ```
#[derive(PartialEq, Eq, Hash)]
pub struct Board<C: Capacity = Full> {
    grid: C::Grid,
    size: Size,
}

impl<C: Capacity> Clone for Board<C> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { grid: self.grid.copy(), size: self.size }
    }
}

impl<C: Capacity> Board<C> {
    /// An empty board. The size must be at least 4 by 4 and within the capacity.
    #[inline(always)]
    pub fn new(width: u8, height: u8) -> Result<Self, SetupError> {
        Self::checked_size(width, height, Ceiling::Open).map(Self::empty)
    }

    #[inline(always)]
    pub(crate) fn checked_size(
        width: u8,
        height: u8,
        ceiling: Ceiling,
    ) -> Result<Size, SetupError> {
        check_range("width", width, 4..=C::WIDTH.into())?;
        check_range("height", height, 4..=C::HEIGHT.into())?;
        Ok(Size { width, height, ceiling: ceiling.above(height) })
    }

    #[inline(always)]
    fn empty(size: Size) -> Self {
        Self { grid: Grid::empty(size.width), size }
    }

    #[inline(always)]
    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u8 {
        self.size.width
    }

    /// The number of visible rows.
    #[inline]
    pub fn height(&self) -> u8 {
        self.size.height
    }

    /// The total number of rows, including hidden ones. This is the height plus 20, up to a maximum
    /// of 64. If the rules make the top solid, it equals the height.
    #[inline]
    pub fn ceiling(&self) -> u8 {
        self.size.ceiling
    }

    /// The filled cells of column `x`, with bit `y` for row `y`. Returns 0 if `x` is outside the
    /// board.
    #[inline]
    pub fn column(&self, x: u8) -> u64 {
        if x < self.size.width.min(C::WIDTH) { self.grid.column(x) } else { 0 }
    }

    /// The filled cells of row `y`, with bit `x` for column `x`.
    pub fn row(&self, y: u8) -> u64 {
        (0..self.size.width).fold(0, |row, x| row | u64::from(self.is_filled(x, y)) << x)
    }

    /// The number of rows up to and including the highest filled cell of column `x`.
    #[inline]
    pub fn column_height(&self, x: u8) -> u8 {
        (64 - self.column(x).leading_zeros()) as u8
    }

    /// The number of empty cells that have a filled cell somewhere above them.
    ///
    /// ```
    /// let board: tetris_core::Board = "XX..\n.X..\n.XX.".parse()?;
    /// assert_eq!((board.holes(), board.column_height(2), board.row(0)), (2, 1, 0b0110));
    /// # Ok::<(), tetris_core::ParseBoardError>(())
    /// ```
    pub fn holes(&self) -> u32 {
        let holes_in = |x| u32::from(self.column_height(x)) - self.column(x).count_ones();
        (0..self.size.width).map(holes_in).sum()
    }

    /// A copy of the board with capacity `D`, or an error if `D` is too small for the board.
    pub fn to_capacity<D: Capacity>(&self) -> Result<Board<D>, SetupError> {
        let mut copy = Board { size: self.size, ..Board::<D>::new(self.width(), self.height())? };
        for x in 0..self.width() {
            copy.grid.fill_column(x, self.column(x));
        }
        Ok(copy)
    }

    /// Whether `(x, y)` is a filled cell of the board.
    #[inline]
    pub fn is_filled(&self, x: u8, y: u8) -> bool {
        x < self.size.width.min(C::WIDTH) && y < self.size.ceiling && self.grid.is_filled(x, y)
    }

    /// Whether `(x, y)` is filled or outside the board.
    #[inline]
    pub(crate) fn is_blocked(&self, x: u8, y: u8) -> bool {
        x >= self.size.width || y >= self.size.ceiling || self.is_filled(x, y)
    }

    /// Fills or empties a cell. Does nothing if `(x, y)` is outside the board.
    pub fn set(&mut self, x: u8, y: u8, filled: bool) {
        if x < self.size.width && y < self.size.ceiling {
            self.grid.set(x, y, filled);
        }
    }

    /// The number of rows up to and including the highest filled cell.
    #[inline]
    pub fn stack_height(&self) -> u8 {
        self.grid.stack_height(self.size)
    }

    /// Whether no cell is filled.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.grid.is_empty(self.size)
    }

    /// Whether the piece is inside the board and overlaps no filled cell.
    #[inline(always)]
    pub fn fits(&self, piece: Piece) -> bool {
        self.grid.fits(self.size, piece)
    }

    /// The piece moved straight down until it rests.
    #[inline]
    #[must_use]
    pub fn dropped(&self, piece: Piece) -> Piece {
        piece.shape.at(piece.x, self.grid.floor(self.size, piece))
    }

    /// The row where the piece would land, or `None` if it does not fit where it is.
    #[inline(always)]
    pub(crate) fn floor_if_fits(&self, piece: Piece) -> Option<u8> {
        self.grid.floor_if_fits(self.size, piece)
    }

    /// Whether there is no filled cell above the piece. The piece must fit.
    #[inline(always)]
    pub(crate) fn is_open_above(&self, piece: Piece) -> bool {
        self.grid.is_open_above(self.size, piece)
    }

    /// Fills the piece's cells. A piece that is not wholly inside the board is ignored.
    #[inline]
    pub fn lock(&mut self, piece: Piece) {
        if self.contains(piece) {
            self.grid.lock(piece);
        }
    }

    /// The rows that are full, with bit `y` for row `y`.
    #[inline]
    pub fn full_rows(&self) -> u64 {
        self.grid.full_rows(self.size)
    }

    /// Removes the full rows and moves the rows above them down. Returns the removed rows, with bit
    /// `y` for row `y`.
    ///
    /// Cells in the hidden rows always move down too. Some rules keep them in place: see
    /// [`hidden_cells_fall`](crate::Rules::hidden_cells_fall). To lock a piece under any
    /// rules, use [`Exchange::lock`](crate::sim::Exchange::lock).
    #[inline(always)]
    pub fn clear_full_rows(&mut self) -> u64 {
        self.grid.clear_full_rows(self.size)
    }

    /// Adds garbage rows at the bottom, pushing the stack up. Returns `false` if any cells were
    /// pushed past the ceiling. Those cells are lost.
    #[must_use]
    pub fn add_garbage(&mut self, garbage: Garbage) -> bool {
        let room = self.size.ceiling - self.stack_height();
        let rows = garbage.rows.min(self.size.ceiling.into()) as u8;
        self.grid.lift(self.size, rows, Some(garbage.hole.min(self.size.width - 1)));
        garbage.rows <= room.into()
    }

    /// Whether the piece lies wholly between the walls, the floor and the ceiling. Only a tetromino
    /// does, unless the capacity holds any pieces.
    #[inline]
    pub(crate) fn contains(&self, piece: Piece) -> bool {
        let shape = piece.shape.geometry();
        let height = if C::ANY_PIECES { shape.height } else { shape.tetromino_height };
        self.size.holds(piece, height)
    }
}

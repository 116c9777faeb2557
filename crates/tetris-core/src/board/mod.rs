//! The playfield as a bitboard.

mod capacity;
mod columns;
mod stack;
#[cfg(feature = "serde")]
mod stored;
mod text;

pub(crate) use capacity::{Array, Column, SteeringOnly};
pub use capacity::{Capacity, Full, Standard, Tiny};
pub(crate) use columns::rows_below;
pub(crate) use stack::Cells;
pub use stack::{Cell, Stack};
pub use text::ParseBoardError;

use crate::error::check_range;
use crate::{Garbage, Piece, SetupError};

const HIDDEN_ROWS: u8 = 20;

/// Which cells are filled, as one bit mask for each column. [`Stack`] adds colours.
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
    /// Columns from `width` on are all ones, so the right wall needs no test of its own.
    columns: C::Columns,
    size: Size,
}

/// Aligned, so that it copies as one word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(4))]
struct Size {
    width: u8,
    height: u8,
    ceiling: u8,
}

impl<C: Capacity> Clone for Board<C> {
    #[inline(always)]
    fn clone(&self) -> Self {
        if C::WIDTH != 10 {
            return Self { columns: self.columns.clone(), ..*self };
        }
        // Unlike a block copy, this lets the compiler merge the copy with the work that follows.
        let mut columns = C::Columns::filled(Column::of(u64::MAX));
        columns::copy_ten(self.columns.as_ref(), columns.as_mut());
        Self { columns, ..*self }
    }
}

impl<C: Capacity> Board<C> {
    /// An empty board, from 4 by 4 up to the capacity.
    pub fn new(width: u8, height: u8) -> Result<Self, SetupError> {
        check_range("width", width, 4..=C::WIDTH.into())?;
        check_range("height", height, 4..=C::HEIGHT.into())?;
        let size = Size { width, height, ceiling: Self::open_ceiling(height) };
        Ok(Self { columns: Self::walls(width), size })
    }

    fn walls(width: u8) -> C::Columns {
        let mut columns = C::Columns::filled(Column::of(u64::MAX));
        columns.as_mut()[..usize::from(width)].fill(Column::of(0));
        columns
    }

    pub(crate) fn open_ceiling(height: u8) -> u8 {
        height.saturating_add(HIDDEN_ROWS).min(64)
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

    /// The number of rows, hidden ones included: 20 more than the height and at most 64, unless
    /// the rules make the top solid.
    #[inline]
    pub fn ceiling(&self) -> u8 {
        self.size.ceiling
    }

    /// The filled cells of column `x`, with bit `y` for row `y`. Outside the walls it is 0.
    #[inline]
    pub fn column(&self, x: u8) -> u64 {
        self.in_play().get(usize::from(x)).map_or(0, |column| column.bits())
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

    /// The same board in another capacity, or an error if that is too small for it.
    pub fn to_capacity<D: Capacity>(&self) -> Result<Board<D>, SetupError> {
        let mut copy = Board { size: self.size, ..Board::<D>::new(self.width(), self.height())? };
        for (to, from) in copy.columns.as_mut().iter_mut().zip(self.in_play()) {
            *to = Column::of(from.bits());
        }
        Ok(copy)
    }

    /// Whether `(x, y)` is a filled cell of the board.
    #[inline]
    pub fn is_filled(&self, x: u8, y: u8) -> bool {
        y < self.size.ceiling && self.column(x) >> y & 1 != 0
    }

    /// Whether `(x, y)` is filled or outside the board.
    #[inline]
    pub(crate) fn is_blocked(&self, x: u8, y: u8) -> bool {
        x >= self.size.width || y >= self.size.ceiling || self.is_filled(x, y)
    }

    /// Fills or empties a cell. Outside the board it does nothing.
    pub fn set(&mut self, x: u8, y: u8, filled: bool) {
        if x < self.size.width && y < self.size.ceiling {
            let column = &mut self.columns.as_mut()[usize::from(x)];
            *column = Column::of(column.bits() & !(1 << y) | u64::from(filled) << y);
        }
    }

    /// The number of rows up to and including the highest filled cell.
    #[inline]
    pub fn stack_height(&self) -> u8 {
        let used = self.in_play().iter().fold(0, |used, column| used | column.bits());
        (64 - used.leading_zeros()) as u8
    }

    /// Whether no cell is filled.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.in_play().iter().all(|column| column.bits() == 0)
    }

    /// Whether the piece lies inside the board and on no filled cell.
    #[inline]
    pub fn fits(&self, piece: Piece) -> bool {
        let Some(window) = self.window(piece) else { return false };
        let masks = piece.shape.columns();
        let overlap = |index: usize| (window[index].bits() >> piece.y) as u8 & masks[index];
        overlap(0) | overlap(1) | overlap(2) | overlap(3) == 0
    }

    /// The piece moved straight down until it rests.
    #[inline]
    #[must_use]
    pub fn dropped(&self, piece: Piece) -> Piece {
        match self.obstacles(piece) {
            Some(obstacles) => piece.shape.at(piece.x, floor_under(obstacles, piece.y)),
            None => piece,
        }
    }

    /// The row on which the piece would come to rest, if it fits where it is.
    #[inline]
    pub(crate) fn floor_if_fits(&self, piece: Piece) -> Option<u8> {
        let obstacles = self.obstacles(piece)?;
        (obstacles >> piece.y & 1 == 0).then(|| floor_under(obstacles, piece.y))
    }

    /// Bit `y` is set where this shape, in these columns, would overlap at row `y`.
    #[inline]
    pub(crate) fn obstacles(&self, piece: Piece) -> Option<u64> {
        let window = self.window(piece)?;
        let cells = piece.shape.cells.iter();
        Some(cells.fold(0, |rows, &(x, y)| rows | window[x as usize].bits() >> y))
    }

    /// Fills the piece's cells. A piece that is not wholly inside the board is ignored.
    #[inline]
    pub fn lock(&mut self, piece: Piece) {
        if self.contains(piece) {
            let window = &mut self.columns.as_mut()[usize::from(piece.x)..][..4];
            columns::stamp(window, &piece.shape.columns, piece.y);
        }
    }

    /// The rows that are full, with bit `y` for row `y`.
    #[inline]
    pub fn full_rows(&self) -> u64 {
        columns::full_rows::<C>(&self.columns, self.size.width)
    }

    /// Removes the full rows, lets the rest fall, and returns the mask of those removed.
    ///
    /// Hidden cells fall too. To try a move under rules where they do not
    /// ([`hidden_cells_fall`](crate::Rules::hidden_cells_fall)), place it on a clone of the engine.
    #[inline(always)]
    pub fn clear_full_rows(&mut self) -> u64 {
        let rows = self.full_rows();
        columns::remove_rows::<C>(&mut self.columns, self.size.width, rows);
        rows
    }

    /// Pushes rows in from below. Returns `false` if that pushed cells past the ceiling, where
    /// they are lost.
    #[must_use]
    pub fn add_garbage(&mut self, garbage: Garbage) -> bool {
        let room = self.size.ceiling - self.stack_height();
        let rows = garbage.rows.min(self.size.ceiling.into()) as u8;
        let hole = usize::from(garbage.hole.min(self.size.width - 1));
        let all = &mut self.columns.as_mut()[..usize::from(self.size.width)];
        columns::lift(all, rows, rows_below(self.size.ceiling));
        for (_, column) in all.iter_mut().enumerate().filter(|&(x, _)| x != hole) {
            *column = Column::of(column.bits() | rows_below(rows));
        }
        garbage.rows <= room.into()
    }

    #[inline]
    fn in_play(&self) -> &[C::Column] {
        &self.columns.as_ref()[..usize::from(self.size.width.min(C::WIDTH))]
    }

    #[inline]
    pub(crate) fn contains(&self, piece: Piece) -> bool {
        self.window(piece).is_some()
            && usize::from(piece.x) + usize::from(piece.shape.width()) <= self.size.width.into()
    }

    /// The four columns from the piece's leftmost, unless it is through the floor, the ceiling or
    /// the left wall.
    #[inline]
    fn window(&self, piece: Piece) -> Option<&[C::Column; 4]> {
        let top = usize::from(piece.y) + usize::from(piece.shape.height());
        if top > self.size.ceiling.into() {
            return None;
        }
        self.columns.as_ref().get(usize::from(piece.x)..)?.first_chunk()
    }
}

/// The row just above the highest obstacle below row `y`, which is less than 64.
#[inline]
fn floor_under(obstacles: u64, y: u8) -> u8 {
    // The floor itself becomes bit 0, so there is always an obstacle to find.
    ((obstacles << 1 | 1) & u64::MAX >> (63 - y)).ilog2() as u8
}

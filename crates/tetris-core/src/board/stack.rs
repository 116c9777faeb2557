//! A board with the colours of its cells.

use core::fmt;

use super::{Board, Capacity, Ceiling, Full, Garbage, Grid, rows_below};
use crate::array::Array;
use crate::error::SetupError;
use crate::piece::{Kind, Piece};

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Cell {
    /// Part of a piece of this kind.
    Piece(Kind),
    /// Garbage, or any cell of a stack that keeps no colours.
    Garbage,
}

impl Cell {
    /// The kind of piece that the cell came from, or `None` for garbage.
    pub const fn kind(self) -> Option<Kind> {
        if let Cell::Piece(kind) = self { Some(kind) } else { None }
    }

    /// The piece's letter, or `X` for garbage.
    pub const fn letter(self) -> char {
        match self {
            Cell::Piece(kind) => kind.letter(),
            Cell::Garbage => 'X',
        }
    }
}

/// The locked cells with their colours. This is a [`Board`] plus three bit planes that store each
/// cell's piece kind.
///
/// ```
/// use tetris_core::{Cell, Kind, Stack};
///
/// let stack: Stack = "
///     T.........
///     TT.XXXXXXX"
///     .parse()?;
/// assert_eq!(stack.cell(0, 1), Some(Cell::Piece(Kind::T)));
/// assert_eq!(stack.board().stack_height(), 2);
/// # Ok::<(), tetris_core::ParseBoardError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Stack<C: Capacity = Full> {
    board: Board<C>,
    /// Plane `n` holds bit `n` of each cell's [`Kind::code`]. Garbage and empty cells are 0.
    planes: C::Planes,
}

impl<C: Capacity> Stack<C> {
    /// An empty stack. The size must be at least 4 by 4 and within the capacity.
    #[inline(always)]
    pub fn new(width: u8, height: u8) -> Result<Self, SetupError> {
        Board::new(width, height).map(Self::from)
    }

    /// Removes the hidden rows if the ceiling is solid. The stack must still be empty.
    #[inline]
    pub(crate) fn set_ceiling(&mut self, ceiling: Ceiling) {
        if ceiling == Ceiling::Solid {
            self.board.size.ceiling = self.board.size.height;
        }
    }

    #[inline]
    pub(crate) fn copy_cells(&mut self, from: &dyn Cells) {
        let (width, rows) = from.extent();
        for (x, y) in (0..width).flat_map(|x| (0..rows).map(move |y| (x, y))) {
            self.set(x, y, from.cell(x, y));
        }
    }

    /// A copy of the stack with capacity `D`, or an error if `D` is too small for the stack.
    /// Converting to [`Tiny`](super::Tiny) discards the colours.
    pub fn to_capacity<D: Capacity>(&self) -> Result<Stack<D>, SetupError> {
        let mut copy = Stack::from(self.board.to_capacity::<D>()?);
        copy.copy_cells(self);
        Ok(copy)
    }

    /// The cells without their colours.
    #[inline]
    pub fn board(&self) -> &Board<C> {
        &self.board
    }

    /// What fills `(x, y)`, if anything.
    pub fn cell(&self, x: u8, y: u8) -> Option<Cell> {
        self.board.is_filled(x, y).then(|| {
            let bit = |plane: &C::Grid| u32::from(plane.is_filled(x, y));
            let code = self.planes.as_ref().iter().rfold(0, |code, plane| code << 1 | bit(plane));
            Kind::from_code(code).map_or(Cell::Garbage, Cell::Piece)
        })
    }

    /// The rows with garbage in them, as bit `y` for row `y`.
    pub fn garbage_rows(&self) -> u64 {
        (0..self.board.size.width).fold(0, |rows, x| {
            let planes = self.planes.as_ref().iter();
            let coloured = planes.fold(0, |cells, plane| cells | plane.column(x));
            rows | self.board.column(x) & !coloured
        })
    }

    /// Whether any of these full rows has garbage in it. Without colours, the answer is no.
    #[inline]
    pub(crate) fn has_garbage_in(&self, full_rows: u64) -> bool {
        let [a, b, c] = self.planes.as_ref() else { return false };
        full_rows & !Grid::full_rows_of_union([a, b, c], self.board.size) != 0
    }

    /// Fills or empties a cell. Does nothing if `(x, y)` is outside the board.
    pub fn set(&mut self, x: u8, y: u8, cell: Option<Cell>) {
        if x >= self.board.size.width || y >= self.board.size.ceiling {
            return;
        }
        self.board.set(x, y, cell.is_some());
        let code = if let Some(Cell::Piece(kind)) = cell { kind.code() } else { 0 };
        for (bit, plane) in self.planes.as_mut().iter_mut().enumerate() {
            plane.set(x, y, code >> bit & 1 != 0);
        }
    }

    /// Fills the piece's cells with its colour. A piece that is not wholly inside the board is
    /// ignored.
    pub fn lock(&mut self, piece: Piece) {
        if self.board.contains(piece) {
            piece
                .cells()
                .into_iter()
                .for_each(|(x, y)| self.set(x, y, Some(Cell::Piece(piece.kind()))));
        }
    }

    /// A faster [`lock`](Self::lock), for a piece that is known to fit.
    #[inline]
    pub(crate) fn lock_fitting(&mut self, piece: Piece) {
        self.board.grid.lock(piece);
        for (bit, plane) in self.planes.as_mut().iter_mut().enumerate() {
            plane.lock_if(piece, piece.kind().code() >> bit & 1 != 0);
        }
    }

    /// Removes the full rows and moves the rows above them down. Returns the removed rows, with bit
    /// `y` for row `y`.
    pub fn clear_full_rows(&mut self) -> u64 {
        let rows = self.board.full_rows();
        self.remove_rows(rows, true);
        rows
    }

    /// The full rows that clear. Unless `hidden_cells_fall`, those in the hidden rows stay.
    #[inline]
    pub(crate) fn rows_to_clear(&self, hidden_cells_fall: bool) -> u64 {
        let falling = if hidden_cells_fall { u64::MAX } else { rows_below(self.board.size.height) };
        self.board.full_rows() & falling
    }

    #[inline]
    pub(crate) fn remove_rows(&mut self, rows: u64, hidden_cells_fall: bool) {
        let size = self.board.size;
        if hidden_cells_fall {
            self.for_each_grid(|grid| grid.remove_rows(size, rows));
        } else {
            self.for_each_grid(|grid| grid.remove_rows_below(size, rows, size.height));
        }
    }

    /// Adds garbage rows at the bottom, pushing the stack up. Returns `false` if any cells were
    /// pushed past the ceiling. Those cells are lost.
    #[must_use]
    pub fn add_garbage(&mut self, garbage: Garbage) -> bool {
        let rows = garbage.rows.min(64) as u8;
        for plane in self.planes.as_mut() {
            plane.lift(self.board.size, rows, None);
        }
        self.board.add_garbage(garbage)
    }

    #[inline(always)]
    fn for_each_grid(&mut self, work: impl Fn(&mut C::Grid)) {
        work(&mut self.board.grid);
        for plane in self.planes.as_mut() {
            work(plane);
        }
    }
}

/// Every filled cell becomes garbage.
impl<C: Capacity> From<Board<C>> for Stack<C> {
    fn from(board: Board<C>) -> Self {
        Self { planes: Array::filled(Grid::empty(board.size.width)), board }
    }
}

/// Read access to a stack of any capacity. `View` holds this as a trait object, so that it needs no
/// type parameter.
pub(crate) trait Cells: Sync {
    /// The width, and the number of rows up to and including the highest filled cell.
    fn extent(&self) -> (u8, u8);
    fn column(&self, x: u8) -> u64;
    fn cell(&self, x: u8, y: u8) -> Option<Cell>;
}

impl<C: Capacity> Cells for Stack<C> {
    fn extent(&self) -> (u8, u8) {
        (self.board.size.width, self.board.stack_height())
    }

    fn column(&self, x: u8) -> u64 {
        self.board.column(x)
    }

    fn cell(&self, x: u8, y: u8) -> Option<Cell> {
        self.cell(x, y)
    }
}

impl fmt::Debug for dyn Cells + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, rows) = self.extent();
        writeln!(f)?;
        super::text::write_rows(f, width, rows, |x, y| self.cell(x, y))
    }
}

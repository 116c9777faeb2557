//! A board with the colours of its cells.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::details::{Detail, Details};
use super::{Board, Capacity, Full, Garbage, Grid, Size, rows_below};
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
    /// Garbage, or any cell whose kind the stack's capacity has no room for.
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

/// The locked cells with their colours. This is a [`Board`] plus bit planes that store each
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
#[derive(Clone, PartialEq, Eq)]
pub struct Stack<C: Capacity = Full> {
    pub(super) board: Board<C>,
    /// Plane `n` holds bit `n` of each cell's [`Kind::code`]. Garbage and empty cells are 0.
    planes: C::Planes,
    /// The planes for bits 3 to 5, while any cell has one of those. So tetrominoes never touch them.
    high_planes: C::ForAnyPieces<Option<[C::Grid; 3]>>,
    pub(super) details: C::ForDetails<Details>,
}

impl<C: Capacity> Stack<C> {
    /// An empty stack. The size must be at least 4 by 4 and within the capacity.
    #[inline(always)]
    pub fn new(width: u8, height: u8) -> Result<Self, SetupError> {
        Board::new(width, height).map(Self::from)
    }

    /// `size` must be within the capacity.
    #[inline(always)]
    pub(crate) fn empty(size: Size) -> Self {
        Self::from(Board::empty(size))
    }

    #[inline]
    pub(crate) fn copy_cells(&mut self, from: &dyn Cells) {
        let (width, rows) = from.extent();
        for (x, y) in (0..width).flat_map(|x| (0..rows).map(move |y| (x, y))) {
            self.set(x, y, from.cell(x, y));
        }
        if self.details.value().is_some() {
            (0..width)
                .for_each(|x| (0..rows).for_each(|y| self.set_detail(x, y, from.detail(x, y))));
        }
    }

    /// Gives the stack this size, which must be within the capacity, and drops the cells outside it.
    #[cold]
    pub(crate) fn crop_to(&mut self, size: Size) {
        let uncropped = core::mem::replace(self, Self::empty(size));
        self.copy_cells(&uncropped);
    }

    /// Like `clone_from`, but a narrow board's unused columns are not copied.
    #[inline(always)]
    pub(crate) fn copy_from(&mut self, other: &Self) {
        let size = other.board.size;
        if self.board.size != size {
            return self.clone_from(other);
        }
        self.board.grid.copy_from(&other.board.grid, size);
        for (plane, others) in self.planes.as_mut().iter_mut().zip(other.planes.as_ref()) {
            plane.copy_from(others, size);
        }
        self.high_planes.clone_from(&other.high_planes);
        self.details.clone_from(&other.details);
    }

    /// A copy of the stack with capacity `D`, or an error if `D` is too small for the stack.
    /// [`Tiny`](super::Tiny) discards the colours, and [`Standard`](super::Standard) keeps only those
    /// of I, J, L, O, S, T and Z. Only [`Detailed`](super::Detailed) keeps links and tags.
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
            let code_in =
                |planes: &[C::Grid]| planes.iter().rfold(0, |code, plane| code << 1 | bit(plane));
            let kind = match self.high_planes() {
                Some(high) => Kind::from_code(code_in(high) << 3 | code_in(self.planes.as_ref())),
                None => Kind::from_short_code(code_in(self.planes.as_ref())),
            };
            kind.map_or(Cell::Garbage, Cell::Piece)
        })
    }

    #[inline(always)]
    fn high_planes(&self) -> Option<&[C::Grid; 3]> {
        self.high_planes.value()?.as_ref()
    }

    /// Changes each high plane, whose index `change` is also given. They are created first if
    /// `may_gain_cells`. Empty planes are dropped, so that equal stacks compare equal.
    #[inline(always)]
    fn change_high_planes(&mut self, may_gain_cells: bool, change: impl Fn(&mut C::Grid, usize)) {
        if let Some(slot) = self.high_planes.value_mut()
            && (may_gain_cells || slot.is_some())
        {
            change_planes(slot, self.board.size, &change);
        }
    }

    /// The rows with garbage in them, as bit `y` for row `y`.
    #[inline(never)]
    pub fn garbage_rows(&self) -> u64 {
        (0..self.board.size.width).fold(0, |rows, x| {
            let planes =
                self.planes.as_ref().iter().chain(self.high_planes().into_iter().flatten());
            let coloured = planes.fold(0, |cells, plane| cells | plane.column(x));
            rows | self.board.column(x) & !coloured
        })
    }

    /// Whether any of these full rows has garbage in it. Without colours, the answer is no.
    #[inline(always)]
    pub(crate) fn has_garbage_in(&self, full_rows: u64) -> bool {
        let [a, b, c] = self.planes.as_ref() else { return false };
        if self.high_planes().is_some() {
            core::hint::cold_path();
            return full_rows & self.garbage_rows() != 0;
        }
        full_rows & !Grid::full_rows_of_union([a, b, c], self.board.size) != 0
    }

    /// Fills or empties a cell. Does nothing if `(x, y)` is outside the board.
    pub fn set(&mut self, x: u8, y: u8, cell: Option<Cell>) {
        if x >= self.board.size.width || y >= self.board.size.ceiling {
            return;
        }
        self.board.set(x, y, cell.is_some());
        self.details.value_mut().into_iter().for_each(|details| details.erase(x, y));
        let code = cell.and_then(Cell::kind).map_or(0, Kind::code);
        let code = if C::ANY_PIECES || code < 8 { code } else { 0 };
        self.change_high_planes(code >= 8, |plane, bit| plane.set(x, y, code >> 3 >> bit & 1 != 0));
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
            self.details.value_mut().into_iter().for_each(|details| details.link(piece));
        }
    }

    /// A faster [`lock`](Self::lock), for a piece that is known to fit.
    #[cfg_attr(target_os = "none", inline)]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn lock_fitting(&mut self, piece: Piece) {
        if let Some(details) = self.details.value_mut() {
            details.link(piece);
        }
        if C::ANY_PIECES && !piece.shape.is_tetromino() {
            core::hint::cold_path();
            return self.lock_any_fitting(piece);
        }
        self.board.grid.lock_tetromino(self.planes.as_mut(), piece);
    }

    #[inline(never)]
    fn lock_any_fitting(&mut self, piece: Piece) {
        let code = piece.kind().code();
        Grid::lock_in_planes(core::slice::from_mut(&mut self.board.grid), 1, piece);
        Grid::lock_in_planes(self.planes.as_mut(), code, piece);
        if code >= 8
            && let Some(slot) = self.high_planes.value_mut()
        {
            Grid::lock_in_planes(created(slot, self.board.size), code >> 3, piece);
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

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn remove_rows(&mut self, rows: u64, hidden_cells_fall: bool) {
        let size = self.board.size;
        if let Some(details) = self.details.value_mut() {
            details.remove_rows(
                size,
                rows,
                if hidden_cells_fall { size.ceiling } else { size.height },
            );
        }
        if hidden_cells_fall {
            self.board.grid.remove_rows_with(self.planes.as_mut(), size, rows);
            self.change_high_planes(false, move |plane, _| plane.remove_rows(size, rows));
        } else {
            self.board.grid.remove_rows_below(size, rows, size.height);
            self.for_each_plane(move |plane| plane.remove_rows_below(size, rows, size.height));
        }
    }

    /// Adds garbage rows at the bottom, pushing the stack up. Returns `false` if any cells were
    /// pushed past the ceiling. Those cells are lost.
    #[must_use]
    pub fn add_garbage(&mut self, garbage: Garbage) -> bool {
        let rows = garbage.rows.min(64) as u8;
        let size = self.board.size;
        self.for_each_plane(|plane| plane.lift(size, rows, None));
        if let Some(details) = self.details.value_mut() {
            details.lift(size, rows);
        }
        self.board.add_garbage(garbage)
    }

    #[inline(always)]
    fn for_each_plane(&mut self, work: impl Fn(&mut C::Grid)) {
        for plane in self.planes.as_mut() {
            work(plane);
        }
        self.change_high_planes(false, move |plane, _| work(plane));
    }
}

#[inline]
fn created<G: Grid>(slot: &mut Option<[G; 3]>, size: Size) -> &mut [G; 3] {
    slot.get_or_insert_with(|| Array::filled(Grid::empty(size.width)))
}

#[cold]
#[inline(never)]
fn change_planes<G: Grid>(slot: &mut Option<[G; 3]>, size: Size, change: &dyn Fn(&mut G, usize)) {
    let planes = created(slot, size);
    planes.iter_mut().enumerate().for_each(|(index, plane)| change(plane, index));
    if planes.iter().all(|plane| plane.is_empty(size)) {
        *slot = None;
    }
}

/// Every filled cell becomes garbage.
impl<C: Capacity> From<Board<C>> for Stack<C> {
    #[inline(always)]
    fn from(board: Board<C>) -> Self {
        Self {
            planes: Array::filled(Grid::empty(board.size.width)),
            high_planes: Array::from_fn(|_| None),
            details: Array::from_fn(|_| Details::new(board.size.width)),
            board,
        }
    }
}

/// Hashes only the columns in use, and each by itself, so that a checksum is the same on any
/// machine.
impl<C: Capacity> Hash for Stack<C> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let planes = self.planes.as_ref().iter().chain(self.high_planes().into_iter().flatten());
        for grid in [&self.board.grid].into_iter().chain(planes) {
            (0..self.board.width()).for_each(|x| grid.column(x).hash(state));
        }
        if self.details.value().is_some() {
            for x in 0..self.board.width() {
                (0..self.board.column_height(x)).for_each(|y| self.detail(x, y).hash(state));
            }
        }
    }
}

/// Read access to a stack of any capacity. `View` holds this as a trait object, so that it needs no
/// type parameter.
pub(crate) trait Cells: Sync {
    /// The width, and the number of rows up to and including the highest filled cell.
    fn extent(&self) -> (u8, u8);
    fn column(&self, x: u8) -> u64;
    fn cell(&self, x: u8, y: u8) -> Option<Cell>;
    fn detail(&self, x: u8, y: u8) -> Detail;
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

    fn detail(&self, x: u8, y: u8) -> Detail {
        self.detail(x, y)
    }
}

impl fmt::Debug for dyn Cells + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, rows) = self.extent();
        writeln!(f)?;
        super::text::write_rows(f, width, rows, |x, y| self.cell(x, y))
    }
}

//! The fast layout of a board: a 64-bit word for each column, so that a drop or a clear takes a few
//! bit operations and no loop over rows.

use core::num::NonZero;

use super::grid::{Grid, Size, rows_below};
#[cfg(not(target_os = "none"))]
use super::vectors::Pair;
use super::vectors::{Vector, common_rows, load, store, unbounded_shr};
use crate::piece::Piece;

/// Extra columns on the right, so that a piece's four or five columns can be read starting at any
/// board column without a bounds check.
pub(super) const fn padding(any_pieces: bool) -> usize {
    3 + any_pieces as usize
}

/// The columns from left to right, with bit `y` for row `y`. Columns beyond the board's width are
/// all ones. They act as the right wall, which therefore needs no separate collision test.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Columns<const N: usize, const ANY_PIECES: bool>([u64; N]);

impl<const N: usize, const ANY_PIECES: bool> Columns<N, ANY_PIECES> {
    const MAX_WIDTH: usize = N - padding(ANY_PIECES);

    #[inline]
    fn in_play(&self, size: Size) -> &[u64] {
        &self.0[..usize::from(size.width).min(Self::MAX_WIDTH)]
    }

    /// Whether the board is at most ten columns wide, so that one [`load`] covers it.
    #[inline(always)]
    fn fits_vectors(size: Size) -> bool {
        Self::MAX_WIDTH == 10 || size.width <= 10
    }

    /// The four columns starting at a tetromino's leftmost column. `None` if it extends past the
    /// floor, the ceiling or the left wall, or if the piece is no tetromino.
    #[cfg(not(target_os = "none"))]
    #[inline(always)]
    fn window(&self, size: Size, piece: &Piece) -> Option<&[u64; 4]> {
        let top = usize::from(piece.y) + usize::from(piece.shape.geometry().tetromino_height);
        let x = usize::from(piece.x);
        if top > size.ceiling.into() || x >= Self::MAX_WIDTH {
            core::hint::cold_path();
            return None;
        }
        self.0[x..].first_chunk()
    }

    /// Fills the [cells](cells_of) of a tetromino that is inside the board, from column `x`.
    #[cfg(not(target_os = "none"))]
    #[inline(always)]
    fn add(&mut self, x: u8, cells: [Pair; 2]) {
        let window = &mut self.0[usize::from(x).min(Self::MAX_WIDTH - 1)..][..4];
        for (pair, cells) in window.as_chunks_mut().0.iter_mut().zip(cells) {
            *pair = (Pair::from_array(*pair) | cells).to_array();
        }
    }

    /// Passes `read` the rows where the piece would collide: bit `y` is set if the piece, moved
    /// vertically to row `y`, would overlap a filled cell. A piece outside the board may give `None`
    /// instead. If this returned the rows, the two paths would join before they are read, and the
    /// fast one would pay for the registers that the other needs.
    #[inline(always)]
    fn with_obstacles<T>(
        &self,
        size: Size,
        piece: &Piece,
        read: impl Fn(u64) -> Option<T>,
    ) -> Option<T> {
        #[cfg(not(target_os = "none"))]
        if let Some(window) = self.window(size, piece) {
            // The last cell is in the piece's lowest row, so it needs no shift.
            let [upper @ .., (x, _)] = &piece.shape.geometry().four_cells;
            return read(
                upper
                    .iter()
                    .fold(window[*x as usize], |rows, &(x, y)| rows | window[x as usize] >> y),
            );
        }
        read(self.obstacles_of_any_shape(size, piece)?)
    }

    #[inline(always)]
    fn obstacles_of_any_shape(&self, size: Size, piece: &Piece) -> Option<u64> {
        // A microcontroller has no fast path, so there even tetrominoes go cell by cell.
        let goes_cell_by_cell =
            cfg!(target_os = "none") || ANY_PIECES && !piece.shape.is_tetromino();
        (goes_cell_by_cell && size.contains(*piece))
            .then(|| obstacles_under(&self.0, piece.x, piece.shape.packed_columns()))
    }
}

impl<const N: usize, const ANY_PIECES: bool> Grid for Columns<N, ANY_PIECES> {
    type RowSet = u64;

    #[inline]
    fn pack_rows(rows: u64) -> u64 {
        rows
    }

    #[inline]
    fn unpack_rows(rows: u64) -> u64 {
        rows
    }

    #[inline]
    fn empty(width: u8) -> Self {
        let mut columns = [u64::MAX; N];
        columns[..usize::from(width)].fill(0);
        Self(columns)
    }

    #[inline(always)]
    fn copy(&self) -> Self {
        if Self::MAX_WIDTH != 10 {
            return self.clone();
        }
        // Unlike a block copy, this lets the compiler merge the copy with the work that follows.
        let mut columns = [u64::MAX; N];
        if let (Some(from), Some(to)) = (self.0.first_chunk(), columns.first_chunk_mut()) {
            store(to, load(from));
        }
        Self(columns)
    }

    #[inline(always)]
    fn copy_from(&mut self, other: &Self, size: Size) {
        match (self.0.first_chunk_mut::<10>(), other.0.first_chunk()) {
            (Some(to), Some(from)) if Self::fits_vectors(size) => *to = *from,
            _ => self.clone_from(other),
        }
    }

    #[inline]
    fn column(&self, x: u8) -> u64 {
        self.0[usize::from(x)]
    }

    #[inline]
    fn is_filled(&self, x: u8, y: u8) -> bool {
        self.column(x) >> y & 1 != 0
    }

    #[inline]
    fn set(&mut self, x: u8, y: u8, filled: bool) {
        let column = &mut self.0[usize::from(x)];
        *column = *column & !(1 << y) | u64::from(filled) << y;
    }

    #[inline]
    fn fill_column(&mut self, x: u8, rows: u64) {
        self.0[usize::from(x)] = rows;
    }

    #[inline]
    fn is_empty(&self, size: Size) -> bool {
        self.in_play(size).iter().all(|&column| column == 0)
    }

    #[inline]
    fn stack_height(&self, size: Size) -> u8 {
        let used = self.in_play(size).iter().fold(0, |used, column| used | column);
        (64 - used.leading_zeros()) as u8
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn fits(&self, size: Size, piece: Piece) -> bool {
        #[cfg(not(target_os = "none"))]
        if let Some(window) = self.window(size, &piece) {
            let ([left, right], [a, b, c, d]) = (cells_of(&piece), *window);
            let overlap = left & Pair::from_array([a, b]) | right & Pair::from_array([c, d]);
            return overlap.to_array() == [0; 2];
        }
        self.obstacles_of_any_shape(size, &piece).is_some_and(|rows| rows >> piece.y & 1 == 0)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn floor(&self, size: Size, piece: Piece) -> u8 {
        self.with_obstacles(size, &piece, |rows| Some(floor_under(rows, piece.y)))
            .unwrap_or(piece.y)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn floor_if_fits(&self, size: Size, piece: Piece) -> Option<u8> {
        self.with_obstacles(size, &piece, |rows| {
            (rows >> piece.y & 1 == 0).then(|| floor_under(rows, piece.y))
        })
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn is_open_above(&self, size: Size, piece: Piece) -> bool {
        self.with_obstacles(size, &piece, |rows| Some(rows >> piece.y == 0)).unwrap_or(false)
    }

    #[inline(always)]
    fn lock(&mut self, piece: Piece) {
        #[cfg(not(target_os = "none"))]
        if !ANY_PIECES || piece.shape.is_tetromino() {
            return self.add(piece.x, cells_of(&piece));
        }
        fill(&mut self.0, piece.x, piece.y, piece.shape.packed_columns());
    }

    #[cfg(not(target_os = "none"))]
    #[inline(always)]
    fn lock_in_planes(planes: &mut [Self], code: u8, piece: Piece) {
        let cells = piece.shape.columns().map(|column| u64::from(column) << piece.y);
        for (bit, plane) in planes.iter_mut().enumerate() {
            if code >> bit & 1 != 0
                && let Some(five) = plane.0[piece.x.into()..].first_chunk_mut::<5>()
            {
                five.iter_mut().zip(cells).for_each(|(column, cells)| *column |= cells);
            }
        }
    }

    #[cfg(not(target_os = "none"))]
    #[inline(always)]
    fn lock_tetromino(&mut self, planes: &mut [Self], piece: Piece) {
        let cells = cells_of(&piece);
        self.add(piece.x, cells);
        for (bit, plane) in planes.iter_mut().enumerate() {
            // The processor cannot predict the kind. Rather than branch past a plane, fill the same
            // cells of this grid again.
            let has_bit = piece.kind().code() >> bit & 1 != 0;
            core::hint::select_unpredictable(has_bit, plane, self).add(piece.x, cells);
        }
    }

    #[inline(always)]
    fn full_rows(&self, size: Size) -> u64 {
        match self.0.first_chunk() {
            Some(ten) if Self::fits_vectors(size) => common_rows(load(ten)).to_array()[0],
            _ => self.0.iter().take(size.width.into()).fold(!0, |rows, column| rows & column),
        }
    }

    #[inline(always)]
    fn full_rows_of_union([a, b, c]: [&Self; 3], size: Size) -> u64 {
        let rows = |count| (0..count).fold(!0, |rows, x: usize| rows & (a.0[x] | b.0[x] | c.0[x]));
        // A constant count lets the compiler unroll the loop into vectors.
        if Self::fits_vectors(size) { rows(10) } else { rows(a.in_play(size).len()) }
    }

    #[inline(always)]
    fn clear_full_rows(&mut self, size: Size) -> u64 {
        let Some(ten) = self.0.first_chunk_mut().filter(|_| Self::fits_vectors(size)) else {
            let rows = self.full_rows(size);
            self.remove_rows(size, rows);
            return rows;
        };
        let mut columns = load(ten);
        let mut full = common_rows(columns);
        let cleared = full.to_array()[0];
        if cleared != 0 {
            while let Some(rows) = NonZero::new(full.to_array()[0]) {
                // Adding 1 carries through the lowest run, into the row above it.
                let from_run = rows.get() >> rows.trailing_zeros();
                let carried = from_run.wrapping_add(1);
                let length = carried.trailing_zeros();
                columns = columns.map(|some| without_full_run(some, full, length));
                if from_run & carried == 0 {
                    break;
                }
                // There are more full rows above a gap, which is rare.
                core::hint::cold_path();
                full = common_rows(columns);
            }
            if size.width < 10 {
                // The wall columns were shifted down with the rest, so refill them with ones.
                core::hint::cold_path();
                let wall = |x| if x < size.width.into() { 0 } else { u64::MAX };
                let walls = load(&core::array::from_fn(wall));
                columns = core::array::from_fn(|index| columns[index] | walls[index]);
            }
        }
        store(ten, columns);
        cleared
    }

    #[inline(always)]
    fn remove_rows(&mut self, size: Size, rows: u64) {
        remove_rows_from_each(&mut self.0[..usize::from(size.width)], rows);
    }

    #[inline(always)]
    fn remove_rows_with(&mut self, planes: &mut [Self], size: Size, rows: u64) {
        for_each_run(rows, |length, upper| {
            let close_gap = |grid: &mut Self| match grid.0.first_chunk_mut() {
                Some(ten) if size.width == 10 => {
                    store(ten, load(ten).map(|some| closed(some, length, upper)))
                }
                _ => close_gap_in_each(&mut grid.0[..usize::from(size.width)], length, upper),
            };
            close_gap(self);
            planes.iter_mut().for_each(close_gap);
        });
    }

    fn remove_rows_below(&mut self, size: Size, rows: u64, top: u8) {
        let falling = rows_below(top);
        for column in &mut self.0[..usize::from(size.width)] {
            let mut fallen = [*column & falling];
            remove_rows_from_each(&mut fallen, rows);
            *column = fallen[0] | *column & !falling;
        }
    }

    fn lift(&mut self, size: Size, rows: u8, hole: Option<u8>) {
        let (kept, garbage) = (rows_below(size.ceiling), hole.map_or(0, |_| rows_below(rows)));
        for (x, column) in (0..).zip(&mut self.0[..usize::from(size.width)]) {
            let new_cells = if Some(x) == hole { 0 } else { garbage };
            *column = column.unbounded_shl(rows.into()) & kept | new_cells;
        }
    }
}

/// A tetromino's four columns, raised to its row.
#[cfg(not(target_os = "none"))]
#[inline(always)]
fn cells_of(piece: &Piece) -> [Pair; 2] {
    piece.shape.geometry().four_columns.map(|pair| Pair::from_array(pair) << u32::from(piece.y))
}

// These two take a shape's packed columns. If they took a `Piece`, the fast path would have to keep
// a copy of it in memory, in case it calls them.

/// The obstacles for a shape whose leftmost cells are in column `x`.
#[inline(never)]
fn obstacles_under<const N: usize>(columns: &[u64; N], x: u8, mut shape: u32) -> u64 {
    let (x, mut rows) = (usize::from(x), 0);
    while let Some(bits) = NonZero::new(shape) {
        let (right, up) = CELL_OF_BIT[bits.trailing_zeros() as usize];
        rows |= columns[(x + usize::from(right)) % 64] >> up;
        shape &= shape - 1;
    }
    rows
}

/// The column and the row of each bit of a packed shape, to spare a division.
static CELL_OF_BIT: [(u8, u8); 32] = {
    let (mut cells, mut bit) = ([(0, 0); 32], 0);
    while bit < 25 {
        (cells[bit as usize], bit) = ((bit / 5, bit % 5), bit + 1);
    }
    cells
};

#[inline(never)]
fn fill(columns: &mut [u64], x: u8, y: u8, mut shape: u32) {
    let mut columns = columns.iter_mut().skip(x.into());
    while shape != 0
        && let Some(column) = columns.next()
    {
        *column |= u64::from(shape & 0b11111) << y;
        shape >>= 5;
    }
}

/// The row just above the highest obstacle below row `y`. `y` must be less than 64.
#[inline]
fn floor_under(obstacles: u64, y: u8) -> u8 {
    // The floor itself becomes bit 0, so there is always an obstacle to find.
    let up = !y % 64;
    ((obstacles << 1 | 1) << up).checked_ilog2().unwrap_or(0) as u8 - up
}

/// Columns without the lowest run of their `full` rows, which is `length` rows long. Unlike
/// [`closed`], this relies on the run being filled, and so needs no mask of where it starts.
#[inline(always)]
fn without_full_run(columns: Vector, full: Vector, length: u32) -> Vector {
    // Fill the empty cells under the run. The columns are then solid up to the top of the run, so
    // moving them down removes it. Then empty the same cells again.
    let solid = columns | (full - Vector::splat(1));
    unbounded_shr(solid, length) & !(solid ^ columns)
}

/// Calls `close_gap` for each run of adjacent rows in `rows`, lowest run first. The arguments are
/// the run's length, and a mask of the run's bottom row and every row above it. Each mask assumes
/// that the earlier runs have been removed.
#[inline(always)]
fn for_each_run(mut rows: u64, mut close_gap: impl FnMut(u32, u64)) {
    while rows != 0 {
        // Clearing the top bit limits a run to 63 rows, the largest valid shift of a `u64`.
        let length = (rows >> rows.trailing_zeros() & u64::MAX >> 1).trailing_ones();
        let upper = rows | rows.wrapping_neg();
        close_gap(length, upper);
        rows = rows >> length & upper;
    }
}

/// Columns with the rows in `upper` moved down by `length`.
#[inline(always)]
fn closed(columns: Vector, length: u32, upper: u64) -> Vector {
    columns ^ (columns ^ columns >> length) & Vector::splat(upper)
}

#[inline(never)]
fn close_gap_in_each(columns: &mut [u64], length: u32, upper: u64) {
    columns.iter_mut().for_each(|column| *column = *column & !upper | *column >> length & upper);
}

#[inline(never)]
fn remove_rows_from_each(columns: &mut [u64], rows: u64) {
    for_each_run(rows, |length, upper| close_gap_in_each(columns, length, upper));
}

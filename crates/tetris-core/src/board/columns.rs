//! The fast layout of a board: a 64-bit word for each column, so that a drop or a clear takes a few
//! bit operations and no loop over rows.

use super::grid::{Grid, Size, rows_below};
use super::pair::Pair;
use crate::piece::Piece;

/// Extra columns on the right, so that four columns can be read starting at any board column
/// without a bounds check.
pub(super) const PADDING: usize = 3;

/// The columns from left to right, with bit `y` for row `y`. Columns beyond the board's width are
/// all ones. They act as the right wall, which therefore needs no separate collision test.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Columns<const N: usize>([u64; N]);

impl<const N: usize> Columns<N> {
    const MAX_WIDTH: usize = N - PADDING;

    #[inline]
    fn in_play(&self, size: Size) -> &[u64] {
        &self.0[..usize::from(size.width).min(Self::MAX_WIDTH)]
    }

    /// Whether the board is at most ten columns wide, so that five `Pair`s cover it.
    #[inline(always)]
    fn fits_pairs(size: Size) -> bool {
        Self::MAX_WIDTH == 10 || size.width <= 10
    }

    /// The four columns starting at the piece's leftmost column. `None` if the piece extends past
    /// the floor, the ceiling or the left wall.
    #[inline]
    fn window(&self, size: Size, piece: Piece) -> Option<&[u64; 4]> {
        let top = usize::from(piece.y) + usize::from(piece.shape.height());
        if top > size.ceiling.into() {
            return None;
        }
        self.0.get(usize::from(piece.x)..)?.first_chunk()
    }

    /// The four columns starting at the piece's leftmost column. The piece must be inside the
    /// board.
    #[inline(always)]
    fn window_mut(&mut self, piece: Piece) -> &mut [u64] {
        &mut self.0[usize::from(piece.x).min(Self::MAX_WIDTH - 1)..][..4]
    }

    /// The rows where the piece would collide: bit `y` is set if the piece, moved vertically to row
    /// `y`, would overlap a filled cell.
    #[inline]
    fn obstacles(&self, size: Size, piece: Piece) -> Option<u64> {
        let window = self.window(size, piece)?;
        let cells = (0..4).map(|index| piece.shape.indexed_cell(index));
        Some(cells.fold(0, |rows, (x, y)| rows | window[x as usize] >> y))
    }
}

impl<const N: usize> Grid for Columns<N> {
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
            store(to, pairs(from));
        }
        Self(columns)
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

    #[inline]
    fn fits(&self, size: Size, piece: Piece) -> bool {
        let Some(window) = self.window(size, piece) else { return false };
        let masks = piece.shape.columns();
        let overlap = |index: usize| (window[index] >> piece.y) as u8 & masks[index];
        overlap(0) | overlap(1) | overlap(2) | overlap(3) == 0
    }

    #[inline]
    fn floor(&self, size: Size, piece: Piece) -> u8 {
        self.obstacles(size, piece).map_or(piece.y, |obstacles| floor_under(obstacles, piece.y))
    }

    #[inline]
    fn floor_if_fits(&self, size: Size, piece: Piece) -> Option<u8> {
        let obstacles = self.obstacles(size, piece)?;
        (obstacles >> piece.y & 1 == 0).then(|| floor_under(obstacles, piece.y))
    }

    #[inline]
    fn is_open_above(&self, size: Size, piece: Piece) -> bool {
        self.obstacles(size, piece).is_some_and(|obstacles| obstacles >> piece.y == 0)
    }

    #[inline(always)]
    fn lock(&mut self, piece: Piece) {
        for (column, &mask) in self.window_mut(piece).iter_mut().zip(&piece.shape.columns) {
            *column |= u64::from(mask) << piece.y;
        }
    }

    /// Branch-free, because `is_wanted` depends on the piece's kind, which the CPU predicts poorly.
    #[inline(always)]
    fn lock_if(&mut self, piece: Piece, is_wanted: bool) {
        let wanted = Pair::splat(0u64.wrapping_sub(is_wanted.into()));
        let masks = piece.shape.columns.as_chunks::<2>().0;
        for (pair, masks) in self.window_mut(piece).as_chunks_mut::<2>().0.iter_mut().zip(masks) {
            let cells = Pair::from_array(masks.map(u64::from)) << u32::from(piece.y) & wanted;
            *pair = (Pair::from_array(*pair) | cells).to_array();
        }
    }

    #[inline(always)]
    fn full_rows(&self, size: Size) -> u64 {
        match self.0.first_chunk() {
            Some(ten) if Self::fits_pairs(size) => {
                let [a, b, c, d, e] = pairs(ten);
                let [even, odd] = (a & b & c & d & e).to_array();
                even & odd
            }
            _ => self.0.iter().take(size.width.into()).fold(!0, |rows, column| rows & column),
        }
    }

    #[inline(always)]
    fn full_rows_of_union([a, b, c]: [&Self; 3], size: Size) -> u64 {
        let rows = |count| (0..count).fold(!0, |rows, x: usize| rows & (a.0[x] | b.0[x] | c.0[x]));
        // A constant count lets the compiler unroll the loop into vectors.
        if Self::fits_pairs(size) { rows(10) } else { rows(a.in_play(size).len()) }
    }

    #[inline(always)]
    fn remove_rows(&mut self, size: Size, rows: u64) {
        let width = usize::from(size.width);
        let Some(ten) = self.0.first_chunk_mut().filter(|_| Self::fits_pairs(size)) else {
            return remove_rows_from_each(&mut self.0[..width], rows);
        };
        let mut five = pairs(ten);
        for_each_run(rows, |length, upper| {
            five = five.map(|pair| pair ^ (pair ^ pair >> length) & Pair::splat(upper));
        });
        if rows != 0 && width < 10 {
            // The wall columns were shifted down with the rest, so refill them with ones.
            core::hint::cold_path();
            let walls = pairs(&core::array::from_fn(|x| if x < width { 0 } else { u64::MAX }));
            five = core::array::from_fn(|pair| five[pair] | walls[pair]);
        }
        store(ten, five);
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

/// The row just above the highest obstacle below row `y`. `y` must be less than 64.
#[inline]
fn floor_under(obstacles: u64, y: u8) -> u8 {
    // The floor itself becomes bit 0, so there is always an obstacle to find.
    ((obstacles << 1 | 1) & u64::MAX >> (63 - y)).ilog2() as u8
}

/// Loads ten columns into five vectors. Without explicit vectors, the compiler processes the
/// columns one at a time.
#[inline(always)]
fn pairs(ten: &[u64; 10]) -> [Pair; 5] {
    core::array::from_fn(|pair| Pair::from_array([ten[2 * pair], ten[2 * pair + 1]]))
}

#[inline(always)]
fn store(ten: &mut [u64; 10], five: [Pair; 5]) {
    for (columns, pair) in ten.as_chunks_mut().0.iter_mut().zip(five) {
        *columns = pair.to_array();
    }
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

#[inline(never)]
fn remove_rows_from_each(columns: &mut [u64], rows: u64) {
    for_each_run(rows, |length, upper| {
        for column in columns.iter_mut() {
            *column = *column & !upper | *column >> length & upper;
        }
    });
}

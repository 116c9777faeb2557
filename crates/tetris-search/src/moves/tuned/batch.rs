//! Collects boards into batches, to be searched together.

use std::ops::{BitOr, Not, Shr};

use tetris_core::{Board, Capacity, Kind};

use super::column_bits::{BATCH, ColumnBits, Columns, WIDTH};

/// Up to `BATCH` boards, one per lane. `W` must be wide enough for the rows of all of them.
pub(super) struct Batch<W> {
    pub columns: Columns<W>,
    /// For each lane, the board's index in the caller's slice.
    indices: [usize; BATCH],
    len: usize,
}

impl<W: ColumnBits> Batch<W> {
    pub fn new() -> Self {
        Self { columns: [[W::low_bits(0); BATCH]; WIDTH], indices: [0; BATCH], len: 0 }
    }

    pub fn indices(&self) -> &[usize] {
        &self.indices[..self.len]
    }

    /// Adds a board, and returns whether that filled the batch.
    #[inline(always)]
    pub fn push(&mut self, index: usize, columns: [u64; WIDTH]) -> bool {
        let lane = self.len % BATCH;
        for (lanes, column) in self.columns.iter_mut().zip(columns) {
            lanes[lane] = W::low_bits(column);
        }
        self.indices[lane] = index;
        self.len += 1;
        self.len == BATCH
    }

    /// Fills the unused lanes with solid boards. No piece fits on those, so they add no landings.
    pub fn seal(&mut self) {
        if self.len < BATCH {
            self.columns.iter_mut().for_each(|lanes| lanes[self.len..].fill(W::low_bits(!0)));
        }
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

impl Batch<u64> {
    /// The same boards from row `floor` up, in narrower words.
    pub fn narrowed<W: ColumnBits>(&self, floor: u8) -> Batch<W> {
        let mut narrow = Batch { indices: self.indices, len: self.len, ..Batch::new() };
        for (narrow, wide) in narrow.columns.iter_mut().zip(&self.columns) {
            for (narrow, wide) in narrow.iter_mut().zip(wide) {
                *narrow = W::low_bits(wide >> floor);
            }
        }
        narrow
    }

    /// The number of bottom rows, such as garbage, that have no room for this piece on any board of
    /// the batch. Skipping them may allow a word of half the width, which doubles the lanes.
    pub fn dead_rows(&self, kind: Kind) -> u8 {
        let on_board = |lane| rows_with_room(&std::array::from_fn(|x| self.columns[x][lane]), kind);
        (0..self.len).map(on_board).fold(0u64, BitOr::bitor).trailing_zeros() as u8
    }
}

/// A mask of the rows that can affect the search for this piece. `V` is one board's column, or a
/// vector of columns from several boards.
#[inline(always)]
pub(super) fn rows_with_room<V>(columns: &[V; WIDTH], kind: Kind) -> V
where
    V: Copy + BitOr<Output = V> + Not<Output = V> + Shr<u32, Output = V>,
{
    let mut rows = !(columns[0] | columns[1]);
    for x in 2..WIDTH {
        rows = rows | !(columns[x - 1] | columns[x]);
    }
    // Every piece except a vertical I needs two empty cells side by side. That pair is at most two
    // rows above the piece's lowest cell and, for a T, above the lowest corner of its spin check.
    // So the two rows under each such pair count too.
    rows = rows | rows >> 1 | rows >> 2;
    if kind == Kind::I {
        for &column in columns {
            let pairs = column | column >> 1;
            rows = rows | !(pairs | pairs >> 2);
        }
    }
    rows
}

/// The board's columns, or `None` if it is not 10 wide.
#[inline(always)]
pub(super) fn columns_of(board: &Board<impl Capacity>) -> Option<[u64; WIDTH]> {
    (usize::from(board.width()) == WIDTH).then(|| std::array::from_fn(|x| board.column(x as u8)))
}

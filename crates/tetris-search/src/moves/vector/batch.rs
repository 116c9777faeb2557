//! Collects boards into batches, to be searched together.

use std::ops::{BitOr, Not, Shr};

use tetris_core::{Board, Capacity};

use super::motion::Room;
use super::word::{Columns, Word};
use crate::moves::board_lanes::LANES;

/// Up to `LANES` boards, one per lane. `W` must be long enough for the rows of all of them.
pub(super) struct Batch<W, const N: usize> {
    pub columns: Columns<W, N>,
    /// The height of the tallest stack.
    pub height: u8,
    /// For each lane, the board's index in the caller's slice.
    indices: [usize; LANES],
    len: usize,
}

impl<W: Word, const N: usize> Batch<W, N> {
    pub fn new() -> Self {
        Self { columns: [[W::low_bits(0); LANES]; N], height: 0, indices: [0; LANES], len: 0 }
    }

    pub fn indices(&self) -> &[usize] {
        &self.indices[..self.len]
    }

    /// Adds a board whose stack is `height` high, and returns whether that filled the batch.
    #[inline(always)]
    pub fn push(&mut self, index: usize, columns: &[u64], height: u8) -> bool {
        let lane = self.len % LANES;
        for (lanes, &column) in self.columns.iter_mut().zip(columns) {
            lanes[lane] = W::low_bits(column);
        }
        (self.indices[lane], self.height) = (index, self.height.max(height));
        self.len += 1;
        self.len == LANES
    }

    /// Fills the unused lanes with solid boards. No piece fits on those, so they add no landings.
    pub fn seal(&mut self, width: usize) {
        if self.len < LANES {
            let used = &mut self.columns[..width];
            used.iter_mut().for_each(|lanes| lanes[self.len..].fill(W::low_bits(!0)));
        }
    }

    pub fn clear(&mut self) {
        (self.len, self.height) = (0, 0);
    }
}

impl<const N: usize> Batch<u64, N> {
    /// The same boards from row `floor` up, in another type of batch.
    pub fn converted<W: Word, const M: usize>(&self, width: usize, floor: u8) -> Batch<W, M> {
        let mut other = Batch { indices: self.indices, len: self.len, ..Batch::new() };
        for (to, from) in other.columns.iter_mut().zip(&self.columns[..width]) {
            for (to, from) in to.iter_mut().zip(from) {
                *to = W::low_bits(from >> floor);
            }
        }
        other
    }

    /// The number of bottom rows, such as garbage, that have no room for this piece on any board of
    /// the batch. Skipping them may allow a word of half the length, which doubles the lanes.
    pub fn dead_rows(&self, width: usize, room: Room) -> u8 {
        let on_board = |lane: usize| rows_with_room(width, |x| self.columns[x][lane], room);
        (0..self.len.min(LANES)).map(on_board).fold(0, BitOr::bitor).trailing_zeros() as u8
    }
}

/// A mask of the rows that can affect the search for a piece. `V` is one board's column, or a
/// vector of columns from several boards.
#[inline(always)]
pub(super) fn rows_with_room<V>(width: usize, column: impl Fn(usize) -> V, room: Room) -> V
where
    V: Copy + BitOr<Output = V> + Not<Output = V> + Shr<u32, Output = V>,
{
    if room == Room::Unknown {
        return column(0) | !column(0);
    }
    let mut rows = !(column(0) | column(1));
    for x in 2..width {
        rows = rows | !(column(x - 1) | column(x));
    }
    // The pair is at most two rows above the piece's lowest cell and, for a T, above the lowest
    // corner of its spin check. So the two rows under each pair count too.
    rows = rows | rows >> 1 | rows >> 2;
    if room == Room::PairOrShaft {
        for x in 0..width {
            let pairs = column(x) | column(x) >> 1;
            rows = rows | !(pairs | pairs >> 2);
        }
    }
    rows
}

/// Copies a board's columns, and returns the height of its stack.
#[inline(always)]
pub(super) fn read_board(board: &Board<impl Capacity>, columns: &mut [u64]) -> u8 {
    let mut filled = 0;
    for (x, column) in columns.iter_mut().enumerate() {
        *column = board.column(x as u8);
        filled |= *column;
    }
    (u64::BITS - filled.leading_zeros()) as u8
}

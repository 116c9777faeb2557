//! A layout of boards for SIMD code, with one board in each lane of a vector.

use std::ops::{Deref, DerefMut};

use tetris_core::{Board, Capacity};

use crate::bits::ones;

/// The most boards that a [`BoardLanes`] holds.
pub const LANES: usize = 32;

/// Padding after the last board, as long as the widest vector of `u32`. It lets a whole vector be
/// stored starting at any lane.
const SPARE_LANES: usize = 16;

/// One `u32` for each board, followed by padding.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Words([u32; LANES + SPARE_LANES]);

impl Words {
    pub(super) const ZERO: Self = Self([0; _]);

    #[inline(always)]
    pub(super) fn move_spare_to_front(&mut self) {
        let (lanes, spare) = self.0.split_at_mut(LANES);
        lanes[..SPARE_LANES].copy_from_slice(spare);
    }
}

impl Deref for Words {
    type Target = [u32; LANES + SPARE_LANES];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Words {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// From 1 to [`LANES`] boards, each cut to 32 rows. Unused lanes repeat the first board.
#[derive(Clone, Debug)]
pub struct BoardLanes {
    /// The columns from left to right, each for all the boards. Bit `y` is row `y`.
    pub columns: Vec<Words>,
    /// The number of lanes in use.
    pub count: usize,
}

impl BoardLanes {
    pub(super) fn empty(width: u8) -> Self {
        Self { columns: vec![Words::ZERO; width.into()], count: 0 }
    }

    /// Packs up to [`LANES`] boards, keeping the 32 rows from row `floor` up.
    pub fn of<C: Capacity>(boards: &[Board<C>], width: u8, floor: u8) -> Self {
        let mut lanes = Self { count: boards.len(), ..Self::empty(width) };
        for (lane, board) in boards.iter().enumerate() {
            for (x, words) in (0..).zip(&mut lanes.columns) {
                words[lane] = (board.column(x) >> floor) as u32;
            }
        }
        lanes.fill_unused();
        lanes
    }

    pub(super) fn fill_unused(&mut self) {
        for words in &mut self.columns {
            let first = words[0];
            words[self.count..LANES].fill(first);
        }
    }

    /// Unpacks the lanes into boards of the same size as `model`.
    pub(crate) fn to_boards<C: Capacity>(&self, model: &Board<C>) -> Vec<Board<C>> {
        let board_in = |lane: usize| {
            let mut board = model.clone();
            for (x, words) in (0..).zip(&self.columns) {
                let differing = board.column(x) ^ u64::from(words[lane]);
                ones(differing).for_each(|y| board.set(x, y as u8, !model.is_filled(x, y as u8)));
            }
            board
        };
        (0..self.count).map(board_in).collect()
    }
}

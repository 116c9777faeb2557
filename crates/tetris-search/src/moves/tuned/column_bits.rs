//! How the vector path stores boards: each column of each board is one integer, called a word.

use fearless_simd::prelude::*;

pub(in crate::moves) const WIDTH: usize = 10;

/// The number of boards in a batch, which is the number of `u16` lanes in the widest vector.
pub(super) const BATCH: usize = crate::moves::board_lanes::LANES;

/// The boards of a batch, indexed as `[column][board]`.
pub(super) type Columns<W> = [[W; BATCH]; WIDTH];

/// A word: one column of one board, with a bit for each row. Rows that the search does not need are
/// cut off the top.
pub(super) trait ColumnBits: SimdIntElement + Into<u64> {
    const ROWS: u8;

    fn low_bits(column: u64) -> Self;
}

macro_rules! word {
    ($($word:ty),*) => {$(
        impl ColumnBits for $word {
            const ROWS: u8 = Self::BITS as u8;

            #[inline(always)]
            fn low_bits(column: u64) -> Self {
                column as Self
            }
        }
    )*};
}

word!(u16, u32, u64);

//! How boards are held for the vector path: each column of each board is one word.

use fearless_simd::prelude::*;

pub(in crate::moves) const WIDTH: usize = 10;

/// The boards that are searched together: as many as the widest vector has lanes.
pub(super) const BATCH: usize = crate::moves::board_lanes::LANES;

/// A word for each column of each board, with the boards side by side.
pub(super) type Columns<W> = [[W; BATCH]; WIDTH];

/// One column of one board, cut off above the rows that matter.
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

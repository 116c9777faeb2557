//! How the vector search stores boards: each column of each board is one integer, called a word.

use fearless_simd::prelude::*;

use crate::moves::board_lanes::LANES;

/// The usual width. The vector code is compiled once for exactly this width, with its loops
/// unrolled, and once for any width up to [`WIDEST`]. A const parameter `N` says which.
pub(super) const USUAL: usize = 10;
pub(super) const WIDEST: usize = 64;

/// The number of columns in use, in a form that is a constant in the code for the usual width.
#[inline(always)]
pub(super) fn columns_in_use<const N: usize>(width: usize) -> usize {
    if N == USUAL { USUAL } else { width.clamp(1, N) }
}

/// The boards of a batch, indexed as `[column][board]`.
pub(super) type Columns<W, const N: usize> = [[W; LANES]; N];

/// One column of one board, with a bit for each row. Rows that the search does not need are cut off.
pub(super) trait Word: SimdIntElement + Into<u64> {
    const ROWS: u8;

    fn low_bits(column: u64) -> Self;
}

macro_rules! word {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const ROWS: u8 = Self::BITS as u8;

            #[inline(always)]
            fn low_bits(column: u64) -> Self {
                column as Self
            }
        }
    )*};
}

word!(u16, u32, u64);

//! SIMD helpers for the classic and modern evaluators. Each vector holds one column of many boards.

use fearless_simd::prelude::*;
pub(crate) use tetris_search::simd::remove_rows;

/// A column's shadow: every cell at or below its highest filled cell.
#[inline(always)]
pub(crate) fn shadow<S: Simd, V: SimdInt<S>>(mut column: V) -> V {
    let mut reach = 1;
    while reach < 8 * size_of::<V::Element>() as u32 {
        column |= column >> reach;
        reach *= 2;
    }
    column
}

#[inline(always)]
pub(crate) fn any<S: Simd, V: SimdInt<S>>(bits: V, zero: V) -> bool {
    bits.simd_ne(zero).any_true()
}

//! Steps that both evaluators take, on vectors that hold one column of many boards.

use fearless_simd::prelude::*;
pub(crate) use tetris_search::remove_rows;

/// Every cell at or below the highest filled one.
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

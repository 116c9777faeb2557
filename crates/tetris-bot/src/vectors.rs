//! Steps that both evaluators take, on vectors that hold one column of many boards.

use fearless_simd::prelude::*;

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

/// Takes some rows out of each board, and lets the rest fall.
#[inline(always)]
pub(crate) fn remove_rows<S: Simd, V: SimdInt<S>>(
    columns: &mut [V],
    mut rows: V,
    [zero, one]: [V; 2],
) {
    while any(rows, zero) {
        // In a lane with no rows left, this is every bit.
        let below = (rows - one) & !rows;
        for column in columns.iter_mut() {
            *column = *column & below | (*column >> 1) & !below;
        }
        rows = (rows & (rows - one)) >> 1;
    }
}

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

/// Every kind of vector that this processor can run, the portable one among them.
#[cfg(test)]
pub(crate) fn levels() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;
    let best = Level::new();
    let mut levels = vec![Level::fallback(), Level::baseline(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)),
    );
    levels
}

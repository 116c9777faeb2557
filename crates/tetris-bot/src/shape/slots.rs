//! Finds T-spin slots on many boards at once. Each slice of columns has a solid wall column at both
//! ends.

use fearless_simd::prelude::*;

use crate::vectors::{any, remove_rows};

/// Finds one T-spin slot on each board. If a T there would clear two rows or more, plays it, so
/// that the slot's overhang is not later counted as a hole.
///
/// Each lane of the result is 0 if there is no slot, and otherwise 1 plus the rows that it clears.
#[inline(always)]
pub(super) fn play_one<S: Simd>(
    walled: &mut [S::u32s],
    shadows: &[S::u32s],
    cells: &mut [S::u32s],
    zero: S::u32s,
) -> S::u32s {
    let (width, one) = (walled.len() - 2, zero + 1);
    let (shadows, cells) = (&shadows[..width + 2], &mut cells[..width + 2]);
    cells.fill(zero);
    let mut found = zero;
    for x in 2..width {
        let slot = first(flat(walled, shadows, x), &mut found, zero);
        cells[x - 1] |= slot << 1;
        cells[x] |= slot | slot << 1;
        cells[x + 1] |= slot << 1;
    }
    for x in 1..width - 1 {
        for [wall, spine, nub, beyond] in [[x - 1, x, x + 1, x + 2], [x + 3, x + 2, x + 1, x]] {
            let sky = !(shadows[nub] | shadows[beyond]);
            let slot =
                first(upright(walled[wall], walled[spine], walled[nub], sky), &mut found, zero);
            cells[spine] |= slot | slot << 1 | slot << 2;
            cells[nub] |= slot << 1;
        }
    }
    if !any(found, zero) {
        return zero;
    }
    let mut full = !zero;
    for x in 1..=width {
        full &= walled[x] | cells[x];
    }
    let lines = full.count_ones();
    let is_played = lines.simd_gt(one).select(!zero, zero);
    for x in 1..=width {
        walled[x] |= cells[x] & is_played;
    }
    remove_rows(&mut walled[1..=width], full & is_played, [zero, one]);
    found.min(one) + lines
}

/// Returns the lowest of `slots`, and adds it to `found`, on the boards that have no slot yet.
#[inline(always)]
fn first<S: Simd, V: SimdInt<S>>(slots: V, found: &mut V, zero: V) -> V {
    let lowest = found.simd_eq(zero).select(slots & (zero - slots), zero);
    *found |= lowest;
    lowest
}

/// The rows where a T can point down into column `x`, under an overhang on one side. This is the
/// shape of a T-spin double:
///
/// ```text
/// #..
/// ...
/// #.#
/// ```
#[inline(always)]
fn flat<S: Simd, V: SimdInt<S>>(columns: &[V], shadows: &[V], x: usize) -> V {
    let (left, right) = (columns[x - 1], columns[x + 1]);
    let roofed = left >> 2 & !(shadows[x + 1] >> 1) | right >> 2 & !(shadows[x - 1] >> 1);
    !shadows[x] & left & right & !((left | right) >> 1) & roofed
}

/// The bottom rows of the slots that an upright T enters by its last kick, as in a T-spin triple.
/// From the left, the columns below are `wall`, `spine`, `nub` and the one beyond:
///
/// ```text
///  #..
/// #...
///  .#
///  ..
///  .#
/// ```
#[inline(always)]
fn upright<S: Simd, V: SimdInt<S>>(wall: V, spine: V, nub: V, sky: V) -> V {
    let shaft = !(spine | spine >> 1 | spine >> 2 | spine >> 3) & spine >> 4;
    shaft & nub & !(nub >> 1) & nub >> 2 & (sky & wall) >> 3
}

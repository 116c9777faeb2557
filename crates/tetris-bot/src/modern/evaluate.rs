//! Evaluates the shapes of many boards at once, one board in each lane of a SIMD vector.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use tetris_search::simd::{BoardLanes, LANES};

use super::slots;
use super::weights::Weights;
use crate::vectors::{any, shadow};

/// What the shape of a board is worth, and how high it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct BoardValue {
    pub shape: i32,
    pub height: u8,
    /// The height of the four middle columns, where pieces spawn.
    pub centre_height: u8,
}

impl BoardValue {
    /// Corrects the heights, for an evaluation that left out the rows below `floor`.
    #[inline(always)]
    pub fn raised(self, floor: u8) -> Self {
        Self { height: self.height + floor, centre_height: self.centre_height + floor, ..self }
    }
}

/// Evaluates each board into the matching element of `values`. The boards must have no full row.
#[inline(never)]
pub(super) fn evaluate(
    level: Level,
    weights: &Weights,
    has_spins: bool,
    boards: &BoardLanes,
    values: &mut [BoardValue; LANES],
) {
    // Width 10 gets its own copy of the code, so that the compiler can unroll the loops.
    dispatch!(level, simd => match boards.columns.len() {
        10 => evaluate_by_vectors::<_, 12>(simd, weights, has_spins, (boards, 10), values),
        width => evaluate_by_vectors::<_, 66>(simd, weights, has_spins, (boards, width), values),
    });
}

/// `COLUMNS` must be at least the width plus 2, for a wall column on each side.
#[inline(always)]
fn evaluate_by_vectors<S: Simd, const COLUMNS: usize>(
    simd: S,
    weights: &Weights,
    has_spins: bool,
    (boards, width): (&BoardLanes, usize),
    values: &mut [BoardValue; LANES],
) {
    let (len, zero) = (S::u32s::LEN, S::u32s::splat(simd, 0));
    let (mut walled, mut shadows, mut spare) =
        ([!zero; COLUMNS], [!zero; COLUMNS], [zero; COLUMNS]);
    let (walled, shadows) = (&mut walled[..width + 2], &mut shadows[..width + 2]);
    for first in (0..boards.count).step_by(len) {
        for (vector, column) in walled[1..].iter_mut().zip(&boards.columns[..width]) {
            *vector = S::u32s::from_slice(simd, &column[first..][..len]);
        }
        let height = cast_shadows::<S>(walled, shadows, zero).count_ones();
        let middle = &shadows[width / 2 - 1..][..4];
        let centre_height = (middle[0] | middle[1] | middle[2] | middle[3]).count_ones();

        let mut shape = zero;
        for is_first in [true, false] {
            let slot = if has_spins {
                slots::play_one::<S>(walled, shadows, &mut spare, zero)
            } else {
                zero
            };
            let worth = match is_first {
                true => [
                    weights.bare_slot,
                    weights.single_slot,
                    weights.double_slot,
                    weights.triple_slot,
                ],
                false => [0, 0, weights.second_slot, weights.second_slot],
            };
            // Look for a second slot only if a T was played into a first one. An unplayed slot is
            // found again, but clears under two rows and so scores 0 in the second pass.
            for (kind, weight) in (1..).zip(worth) {
                shape += slot.simd_eq(zero + kind).select(zero + weight as u32, zero);
            }
            if !any(slot.saturating_sub(zero + 2), zero) {
                break;
            }
            cast_shadows::<S>(walled, shadows, zero);
        }
        shape += holes::<S>(weights, walled, shadows, zero)
            + surface::<S>(weights, walled, shadows, zero);

        for (lane, value) in values[first..][..len].iter_mut().enumerate() {
            *value = BoardValue {
                shape: shape[lane] as i32,
                height: height[lane] as u8,
                centre_height: centre_height[lane] as u8,
            };
        }
    }
}

/// Computes each column's `shadow`, and returns the tallest shadow on each board.
#[inline(always)]
fn cast_shadows<S: Simd>(walled: &[S::u32s], shadows: &mut [S::u32s], zero: S::u32s) -> S::u32s {
    let mut tallest = zero;
    for x in 1..walled.len() - 1 {
        shadows[x] = shadow(walled[x]);
        tallest |= shadows[x];
    }
    tallest
}

/// The score for holes, overhangs and transitions. The arithmetic wraps, so negative weights work
/// in unsigned lanes.
#[inline(always)]
fn holes<S: Simd>(
    weights: &Weights,
    walled: &[S::u32s],
    shadows: &[S::u32s],
    zero: S::u32s,
) -> S::u32s {
    let [mut holes, mut holed_rows, mut covering, mut overhangs, mut down, mut across] = [zero; 6];
    let width = walled.len() - 2;
    for x in 1..=width {
        let (column, covered) = (walled[x], shadows[x] ^ walled[x]);
        // A piece can be tucked under an overhang if the two columns on one side are open.
        let from_left = shadows[x - 1] | shadows[x.saturating_sub(2)];
        let from_right = shadows[x + 1] | shadows[(x + 2).min(width + 1)];
        holes += covered.count_ones();
        holed_rows |= covered;
        overhangs += (covered & !(from_left & from_right)).count_ones();
        covering += (column & (column + 1)).count_ones().min(zero + 8);
        down += (column ^ (column << 1 | 1)).count_ones();
        across += (column ^ walled[x + 1]).count_ones();
    }
    // Subtract two transitions for each of the 32 rows, so that an empty row counts as 0.
    across += (!walled[1]).count_ones() - 64;
    holes * weights.holes as u32
        + holed_rows.count_ones() * weights.holed_rows as u32
        + covering * weights.covering_cells as u32
        + overhangs * weights.overhangs as u32
        + across * weights.row_transitions as u32
        + down * weights.column_transitions as u32
        + digging::<S>(weights, walled, shadows, holed_rows, zero)
}

/// The score for digging out the three highest rows that have holes. For each in turn, counts the
/// rows that must clear to uncover its holes, and the empty cells to fill in those rows.
#[inline(always)]
fn digging<S: Simd>(
    weights: &Weights,
    walled: &[S::u32s],
    shadows: &[S::u32s],
    mut holed_rows: S::u32s,
    zero: S::u32s,
) -> S::u32s {
    let (mut worth, mut counted, width) = (zero, zero, walled.len() - 2);
    for (for_each_row, for_each_gap) in [
        (weights.rows_over_first_hole, weights.gaps_over_first_hole),
        (weights.rows_over_second_hole, weights.gaps_over_second_hole),
        (weights.rows_over_third_hole, weights.gaps_over_third_hole),
    ] {
        if !any(holed_rows, zero) {
            break;
        }
        let up_to_highest = shadow(holed_rows);
        let highest = up_to_highest ^ up_to_highest >> 1;
        holed_rows ^= highest;
        let mut rows = zero;
        for x in 1..=width {
            rows |= (shadows[x] & !walled[x] & highest).simd_eq(zero).select(zero, walled[x]);
        }
        rows &= !(up_to_highest | counted);
        counted |= rows;
        let mut gaps = zero;
        for &column in &walled[1..=width] {
            gaps += (rows & !column).count_ones();
        }
        worth += rows.count_ones() * for_each_row as u32 + gaps * for_each_gap as u32;
    }
    worth
}

/// The score for the surface. The lowest column is taken to be the well, so it is scored by the
/// rows that are ready to clear and does not count as bumpiness.
#[inline(always)]
fn surface<S: Simd>(
    weights: &Weights,
    walled: &[S::u32s],
    shadows: &[S::u32s],
    zero: S::u32s,
) -> S::u32s {
    let width = walled.len() - 2;
    let (mut lowest, mut well) = (!zero, zero);
    for (x, &shadow) in (0..).zip(&shadows[1..=width]) {
        well = shadow.simd_lt(lowest).select(zero + x, well);
        lowest = lowest.min(shadow);
    }
    let [mut steps, mut squares, mut other_wells, mut previous] = [zero; 4];
    let mut ready = !lowest;
    for x in 1..=width {
        let is_well = well.simd_eq(zero + (x as u32 - 1));
        let banks = shadows[x - 1] & shadows[x + 1];
        let height = (shadows[x] | is_well.select(banks, zero)).count_ones();
        ready &= is_well.select(!zero, walled[x]);
        other_wells += banks.count_ones().saturating_sub(height + 1);
        if x > 1 {
            let step = height.max(previous) - height.min(previous);
            steps += step;
            squares += step * step.min(zero + 6);
        }
        previous = height;
    }
    let from_wall = well.min(zero + (width as u32 - 1) - well).min(zero + 3);
    steps * weights.steps as u32
        + squares * weights.steps_squared as u32
        + ready.count_ones().min(zero + 4) * weights.ready_rows as u32
        + from_wall * weights.well_from_wall as u32
        + other_wells * weights.other_wells as u32
}

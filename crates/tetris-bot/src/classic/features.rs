//! Computes the features of the board that each drop leaves, and their weighted sum.

use fearless_simd::prelude::*;

use super::lanes::{LANES, LaneColumn};
use crate::vectors::{any, remove_rows, shadow};

/// How many of the features come from the published papers. See `Features`.
pub(super) const PUBLISHED: usize = 9;

/// The features that describe the drop itself, rather than the board that it leaves.
pub(super) struct Landing<V> {
    pub twice_height: V,
    pub eroded: V,
    pub lines: V,
}

/// Removes the `full` rows from the columns `after` each piece has locked. Returns the eroded cells.
#[inline(always)]
pub(super) fn clear_rows<S: Simd, W: LaneColumn>(
    simd: S,
    after: &mut [W::Native<S>],
    before: &[u64],
    full: W::Native<S>,
) -> W::Native<S> {
    let (zero, one) =
        (W::Native::<S>::splat(simd, W::of(0)), W::Native::<S>::splat(simd, W::of(1)));
    let mut eroded = zero;
    if any(full, zero) {
        for (&after, &before) in after.iter().zip(before) {
            eroded += ((after ^ W::of(before)) & full).count_ones() * full.count_ones();
        }
        remove_rows(after, full, [zero, one]);
    }
    eroded
}

/// The score of each drop. `walled` holds the columns after any line clear, with a wall at each
/// end.
#[inline(always)]
pub(super) fn scores<S: Simd, W: LaneColumn>(
    simd: S,
    landing: Landing<W::Native<S>>,
    walled: &[W::Native<S>],
    weights: &[f32],
) -> [f32; LANES] {
    let mut scores = [0.0; LANES];
    // A drop that leaves cells in the hidden rows is never chosen, so they need no masking.
    let every_row = W::Native::<S>::splat(simd, W::of(u64::MAX));
    add::<S, W>(
        &mut scores,
        &[landing.twice_height],
        &[weights.first().map_or(0.0, |weight| weight / 2.0)],
    );
    add::<S, W>(
        &mut scores,
        &published::<S, W>(simd, landing.eroded, walled, every_row),
        weights.get(1..).unwrap_or_default(),
    );
    if weights.len() > PUBLISHED {
        add::<S, W>(
            &mut scores,
            &further::<S, W>(simd, landing.lines, walled),
            &weights[PUBLISHED..],
        );
    }
    scores
}

#[inline(always)]
fn add<S: Simd, W: LaneColumn>(
    scores: &mut [f32; LANES],
    features: &[W::Native<S>],
    weights: &[f32],
) {
    for (feature, weight) in features.iter().zip(weights) {
        for (score, value) in scores.iter_mut().zip(feature.as_slice()) {
            *score += weight * value.to_float();
        }
    }
}

/// The published features after the landing height. Row transitions count only in `visible` rows.
#[inline(always)]
pub(super) fn published<S: Simd, W: LaneColumn>(
    simd: S,
    eroded: W::Native<S>,
    walled: &[W::Native<S>],
    visible: W::Native<S>,
) -> [W::Native<S>; PUBLISHED - 1] {
    let (zero, one) =
        (W::Native::<S>::splat(simd, W::of(0)), W::Native::<S>::splat(simd, W::of(1)));
    let mut row_transitions = ((walled[0] ^ walled[1]) & visible).count_ones();
    let [mut column_transitions, mut holes, mut hole_depth, mut holed_rows, mut steps_seen] =
        [zero; 5];
    // Start so high that the first column records no step.
    let mut previous_height = zero + W::of(100);
    for &[column, right] in walled[1..].array_windows() {
        let shadow = shadow(column);
        row_transitions += ((column ^ right) & visible).count_ones();
        column_transitions += (column ^ (column << 1 | one)).count_ones();
        holes += (shadow ^ column).count_ones();
        holed_rows |= shadow ^ column;
        hole_depth += (column & (column + one)).count_ones();
        let height = shadow.count_ones();
        steps_seen |= one << (height + W::of(2) - previous_height).min(zero + W::of(5));
        previous_height = height;
    }
    let diversity = (steps_seen & W::of(0b1_1111)).count_ones();
    [
        eroded,
        row_transitions,
        column_transitions,
        holes,
        wells::<S, W>(simd, walled),
        hole_depth,
        holed_rows.count_ones(),
        diversity,
    ]
}

/// A well of depth n scores 1 + 2 + .. + n: count its cells, remove the lowest, and repeat.
///
/// Neighbouring columns never have a well in the same row, so two columns share each count. Once
/// their lowest cells are removed, their wells do not touch either.
#[inline(always)]
fn wells<S: Simd, W: LaneColumn>(simd: S, mut walled: &[W::Native<S>]) -> W::Native<S> {
    let zero = W::Native::<S>::splat(simd, W::of(0));
    let mut sum = zero;
    while let &[left, first, second, ref rest @ ..] = walled {
        let right = rest.first().copied().unwrap_or(zero);
        let (first, second) = (left & second & !first, first & right & !second);
        sum += (first | second).count_ones();
        let mut wells = first & first << 1 | second & second << 1;
        // Each iteration does two counts, and few wells need more.
        loop {
            let deeper = wells & wells << 1;
            sum += wells.count_ones() + deeper.count_ones();
            wells = deeper & deeper << 1;
            if !any(wells, zero) {
                break;
            }
        }
        walled = &walled[2..];
    }
    sum
}

#[inline(always)]
fn further<S: Simd, W: LaneColumn>(
    simd: S,
    lines: W::Native<S>,
    walled: &[W::Native<S>],
) -> [W::Native<S>; 15] {
    let (zero, one) =
        (W::Native::<S>::splat(simd, W::of(0)), W::Native::<S>::splat(simd, W::of(1)));
    let (two, all_rows) = (one + one, walled[0]);
    let [
        mut greatest,
        mut top_three,
        mut top_five,
        mut holed_rows,
        mut cover,
        mut steps,
        mut cliffs,
    ] = [zero; 7];
    let [mut level_pairs, mut wells_of_two, mut deep_wells, mut fits_s, mut fits_z] = [zero; 5];
    let wall = all_rows.count_ones() + two + one;
    let first = shadow(walled[1]).count_ones();
    let (mut left, mut height, mut was_level, mut fell_by_one) = (wall, first, zero, zero);
    for (x, &[column, next]) in walled[1..].array_windows().enumerate() {
        let holes = ((one << height) - one) ^ column;
        holed_rows |= holes;
        cover += (column & !shadow(holes)).count_ones() * holes.min(one);
        top_three += (column & !(all_rows >> 3)).count_ones();
        top_five += (column & !(all_rows >> 5)).count_ones();
        greatest = greatest.max(height);

        let is_last = x + 3 == walled.len();
        let right = if is_last { wall } else { shadow(next).count_ones() };
        let depth = left.min(right).saturating_sub(height);
        wells_of_two += one - (depth ^ two).min(one);
        deep_wells += depth.saturating_sub(two).min(one);
        if !is_last {
            let step = height.max(right) - height.min(right);
            let is_level = one - step.min(one);
            let (rises_by_one, falls_by_one) =
                (one - (right ^ (height + one)).min(one), one - (height ^ (right + one)).min(one));
            steps += step;
            cliffs += step.saturating_sub(two).min(one);
            level_pairs += is_level;
            fits_s |= falls_by_one | was_level & rises_by_one;
            fits_z |= rises_by_one | fell_by_one & is_level;
            (left, height, was_level, fell_by_one) = (height, right, is_level, falls_by_one);
        }
    }
    [
        lines,
        greatest,
        first + height,
        top_three,
        top_five,
        shadow(holed_rows).count_ones(),
        cover,
        steps,
        cliffs,
        level_pairs,
        wells_of_two,
        deep_wells,
        deep_wells.saturating_sub(one),
        one - level_pairs.min(one),
        two - fits_s - fits_z,
    ]
}

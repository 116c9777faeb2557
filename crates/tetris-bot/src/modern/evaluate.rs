//! Values the shapes of many boards at once, as a weighted sum of their measures.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use tetris_search::simd::{BoardLanes, LANES};

use super::weights::Weights;
use crate::shape::Shapes;

/// What the shape of a board is worth, and how high it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BoardValue {
    pub shape: i32,
    /// What unannounced garbage is likely to cost. Only the network estimates it.
    pub risk: i32,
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
    let mut shapes = Shapes::<S, COLUMNS>::new(simd, width);
    for first in (0..boards.count).step_by(S::u32s::LEN) {
        let [height, centre_height] = shapes.load(simd, &boards.columns, first);
        let mut shape = if has_spins { slots(weights, &mut shapes) } else { shapes.zero };
        shape += holes(weights, &shapes) + surface(weights, &shapes, width);
        for (lane, value) in values[first..][..S::u32s::LEN].iter_mut().enumerate() {
            *value = BoardValue {
                shape: shape[lane] as i32,
                risk: 0,
                height: height[lane] as u8,
                centre_height: centre_height[lane] as u8,
            };
        }
    }
}

// The arithmetic below wraps, so negative weights work in unsigned lanes.

#[inline(always)]
fn slots<S: Simd, const COLUMNS: usize>(
    weights: &Weights,
    shapes: &mut Shapes<S, COLUMNS>,
) -> S::u32s {
    let ([first, second], zero) = (shapes.play_slots(), shapes.zero);
    let by_lines =
        [weights.bare_slot, weights.single_slot, weights.double_slot, weights.triple_slot];
    let mut worth = second.simd_gt(zero + 2).select(zero + weights.second_slot as u32, zero);
    for (slot, weight) in (1..).zip(by_lines) {
        worth += first.simd_eq(zero + slot).select(zero + weight as u32, zero);
    }
    worth
}

#[inline(always)]
fn holes<S: Simd, const COLUMNS: usize>(weights: &Weights, shapes: &Shapes<S, COLUMNS>) -> S::u32s {
    let holes = shapes.holes();
    let [first, second, third] = shapes.digging(holes.rows);
    holes.cells * weights.holes as u32
        + holes.rows.count_ones() * weights.holed_rows as u32
        + holes.covering_cells * weights.covering_cells as u32
        + holes.overhangs * weights.overhangs as u32
        + holes.row_transitions * weights.row_transitions as u32
        + holes.column_transitions * weights.column_transitions as u32
        + first.rows * weights.rows_over_first_hole as u32
        + first.gaps * weights.gaps_over_first_hole as u32
        + second.rows * weights.rows_over_second_hole as u32
        + second.gaps * weights.gaps_over_second_hole as u32
        + third.rows * weights.rows_over_third_hole as u32
        + third.gaps * weights.gaps_over_third_hole as u32
}

#[inline(always)]
fn surface<S: Simd, const COLUMNS: usize>(
    weights: &Weights,
    shapes: &Shapes<S, COLUMNS>,
    width: usize,
) -> S::u32s {
    let (surface, zero) = (shapes.surface(), shapes.zero);
    let from_wall = surface.well.min(zero + (width as u32 - 1) - surface.well).min(zero + 3);
    surface.steps * weights.steps as u32
        + surface.steps_squared * weights.steps_squared as u32
        + surface.ready_rows.min(zero + 4) * weights.ready_rows as u32
        + from_wall * weights.well_from_wall as u32
        + surface.other_wells * weights.other_wells as u32
}

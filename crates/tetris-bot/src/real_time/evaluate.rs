//! Evaluates a stack that keeps its right-hand column open as a well for tetrises.

use tetris_core::{Board, Standard};

use super::weights::Weights;

pub(super) const WIDTH: usize = 10;
const WELL: usize = WIDTH - 1;
/// Pieces spawn above this column.
const CENTRE: usize = 4;

/// The board's value. `safe_height` is the tallest stack over which a piece can still reach a wall.
pub(super) fn worth(board: &Board<Standard>, weights: &Weights, safe_height: i32) -> i32 {
    let columns: [u64; WIDTH] = std::array::from_fn(|x| board.column(x as u8));
    let heights = columns.map(|column| (u64::BITS - column.leading_zeros()) as i32);
    let full_beside_well = columns[..WELL].iter().fold(!0, |rows, column| rows & column);
    let ready_rows =
        full_beside_well.unbounded_shr(heights[WELL] as u32).trailing_ones().min(4) as i32;
    let cells: u32 = columns.iter().map(|column| column.count_ones()).sum();
    holes(weights, &columns, &heights)
        + surface(weights, &heights)
        + danger(weights, &heights, safe_height, ready_rows == 4)
        + weights.ready_rows * ready_rows
        + weights.tetris_ready * i32::from(ready_rows == 4)
        + weights.cells * cells as i32
}

fn holes(weights: &Weights, columns: &[u64; WIDTH], heights: &[i32; WIDTH]) -> i32 {
    let below =
        |x: usize| heights.get(x).map_or(!0, |&height| !u64::MAX.unbounded_shl(height as u32));
    let over_holes = |column: u64| column & column.wrapping_add(1);
    let (mut worth, mut holed_rows, mut rows_over) = (0, 0, 0);
    for (x, &column) in
        columns[..WELL].iter().enumerate().filter(|&(_, &column)| over_holes(column) != 0)
    {
        let holes = below(x) ^ column;
        let shut_in =
            (below(x.wrapping_sub(1)) | below(x.wrapping_sub(2))) & (below(x + 1) | below(x + 2));
        (holed_rows, rows_over) = (holed_rows | holes, rows_over | over_holes(column));
        worth += weights.holes * holes.count_ones() as i32
            + weights.holes_open_at_the_side * (holes & !shut_in).count_ones().min(1) as i32
            + weights.cells_over_holes * over_holes(column).count_ones() as i32;
    }
    worth
        + weights.holed_rows * holed_rows.count_ones() as i32
        + weights.rows_over_holes * rows_over.count_ones() as i32
        + weights.cells_in_the_well * (columns[WELL] & !holed_rows).count_ones() as i32
        + weights.rows_over_the_well * over_holes(columns[WELL]).count_ones() as i32
}

fn surface(weights: &Weights, heights: &[i32; WIDTH]) -> i32 {
    let (mut worth, mut deep_gaps, mut before) = (0, 0, i32::MAX);
    let [mut has_level, mut fits_s, mut fits_z] = [false; 3];
    for x in 0..WELL {
        let left = if x == 0 { i32::MAX } else { heights[x - 1] };
        if x + 1 < WELL {
            let step = heights[x + 1] - heights[x];
            worth += match if x < CENTRE { -step } else { step } {
                0 => 0,
                1 => weights.steps_up_by_one,
                -1 => weights.steps_down_by_one,
                up @ 2.. => weights.steps_up_by_two + weights.rows_further_up * (up - 2),
                up => weights.steps_down_by_two + weights.rows_further_down * (-up - 2),
            };
            has_level |= step == 0;
            fits_s |= step == -1 || (before, step) == (0, 1);
            fits_z |= step == 1 || (before, step) == (-1, 0);
            before = step;
        }
        // The column beside the well is open on that side, and so is never a gap.
        let depth = if x + 1 < WELL { left.min(heights[x + 1]) - heights[x] } else { 0 };
        worth += weights.gaps_of_two * i32::from(depth == 2);
        deep_gaps += i32::from(depth > 2);
    }
    let sides = heights[0].max(heights[1]) + heights[WELL - 2].max(heights[WELL - 1]);
    worth
        + weights.deep_gaps * deep_gaps
        + weights.second_deep_gap * (deep_gaps - 1).max(0)
        + weights.no_place_for_o * i32::from(!has_level)
        + weights.no_place_for_s_or_z * (i32::from(!fits_s) + i32::from(!fits_z))
        + weights.left_wall_dip * (heights[1] - heights[0]).clamp(-2, 4)
        + weights.high_beside_the_well * (heights[WELL - 1] - heights[WELL - 2]).clamp(-1, 4)
        + weights.centre_above_the_sides * (2 * heights[CENTRE] - sides).min(6)
}

fn danger(weights: &Weights, heights: &[i32; WIDTH], safe_height: i32, is_ready: bool) -> i32 {
    let highest = |columns: &[i32]| columns.iter().fold(0, |highest, &height| highest.max(height));
    let (left, right) = (highest(&heights[1..=CENTRE + 1]), highest(&heights[CENTRE..]));
    let excess = |height: i32, margin: i32| (height + margin - safe_height).max(0);
    weights.left_too_high * excess(left, 6).pow(2)
        + weights.left_far_too_high * excess(left, 1).pow(2)
        + weights.right_too_high * excess(right, 5).pow(2)
        + weights.right_far_too_high * excess(right, 0).pow(2)
        + weights.high_left_dip * excess(left, 3) * (left - heights[0]).max(0)
        + weights.ready_while_high * excess(right, 5) * i32::from(is_ready)
}

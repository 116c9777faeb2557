//! The weight of each feature of a stack that is built for tetrises.

use crate::weights::weights;

// A step is "up" or "down" as seen going from the centre to a wall.
weights! {
    /// Each weight's name and two values. The first is for pieces that lock as they land, as on the
    /// NES, and the second is for rules with lock delay, as in TGM.
    /// `cargo run --release -p trainer real-time` prints this table.
    holes: [-411, -849],
    holed_rows: [-3762, -1563],
    cells_over_holes: [-488, -138],
    rows_over_holes: [238, -21],
    holes_open_at_the_side: [46, -9],
    cells_in_the_well: [-470, -184],
    rows_over_the_well: [-141, -639],
    ready_rows: [392, 378],
    tetris_ready: [1244, 376],
    steps_up_by_one: [-217, -93],
    steps_down_by_one: [-250, 34],
    steps_up_by_two: [-544, -376],
    steps_down_by_two: [-426, -22],
    rows_further_up: [-164, -664],
    rows_further_down: [-310, -86],
    gaps_of_two: [-356, -209],
    deep_gaps: [-2979, -2089],
    second_deep_gap: [-1774, -843],
    no_place_for_o: [-375, -236],
    no_place_for_s_or_z: [-479, -177],
    left_wall_dip: [-117, -49],
    high_beside_the_well: [-333, -370],
    centre_above_the_sides: [-2, 90],
    landing_row: [-186, -123],
    cells: [-14, -11],
    left_too_high: [-6, 1],
    left_far_too_high: [-44, -50],
    right_too_high: [-186, 6],
    right_far_too_high: [-5, -106],
    high_left_dip: [-121, -25],
    ready_while_high: [-81, 54],
    single: [-875, -459],
    double: [-1399, -615],
    triple: [-1359, -372],
    tetris: [5711, 1119],
}

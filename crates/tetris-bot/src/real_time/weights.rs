//! The weight of each feature of a stack that is built for tetrises.

use crate::weights::{TGM, named_weights};

// A step is "up" or "down" as seen going from the centre to a wall.
named_weights! {
    TGM;
    holes holed_rows cells_over_holes rows_over_holes holes_open_at_the_side cells_in_the_well
    rows_over_the_well ready_rows tetris_ready steps_up_by_one steps_down_by_one steps_up_by_two
    steps_down_by_two rows_further_up rows_further_down gaps_of_two deep_gaps second_deep_gap
    no_place_for_o no_place_for_s_or_z left_wall_dip high_beside_the_well centre_above_the_sides
    landing_row cells left_too_high left_far_too_high right_too_high right_far_too_high
    high_left_dip ready_while_high single double triple tetris
}

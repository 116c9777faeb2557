//! What each feature of a stack that is built for tetrises is worth.

macro_rules! weights {
    ($($name:ident: $values:expr,)*) => {
        #[derive(Clone, Debug)]
        pub(super) struct Weights {
            $(pub $name: i32,)*
        }

        /// As `cargo run --release -p trainer pilot` prints them.
        pub const TUNED: [(&str, [i32; 2]); [$($values),*].len()] = [$((stringify!($name), $values)),*];

        impl Weights {
            pub fn new([$($name),*]: [i32; TUNED.len()]) -> Self {
                Self { $($name),* }
            }
        }
    };
}

// For pieces that lock as they land, as on the NES, and for those that slide, as in TGM. Steps go
// up or down on the way from the centre to a wall.
weights! {
    holes: [-984, -849],
    holed_rows: [-2486, -1563],
    cells_over_holes: [-461, -138],
    rows_over_holes: [248, -21],
    holes_open_at_the_side: [100, -9],
    cells_in_the_well: [-679, -263],
    rows_over_the_well: [227, -639],
    ready_rows: [491, 378],
    tetris_ready: [1516, 684],
    steps_up_by_one: [-141, -93],
    steps_down_by_one: [-86, 34],
    steps_up_by_two: [-233, -376],
    steps_down_by_two: [-386, -22],
    rows_further_up: [-228, -664],
    rows_further_down: [-358, -86],
    gaps_of_two: [-264, -209],
    deep_gaps: [-1758, -2089],
    second_deep_gap: [-1952, -843],
    no_place_for_o: [-731, -236],
    no_place_for_s_or_z: [-662, -177],
    left_wall_dip: [-136, -49],
    high_beside_the_well: [-225, -370],
    centre_above_the_sides: [40, 90],
    landing_row: [-265, -123],
    cells: [-15, -11],
    left_too_high: [-10, 1],
    left_far_too_high: [-30, -50],
    right_too_high: [-85, 6],
    right_far_too_high: [-52, -106],
    high_left_dip: [-127, -25],
    ready_while_high: [-12, 54],
    single: [-215, -836],
    double: [-647, -1119],
    triple: [-1093, -677],
    tetris: [5170, 2035],
}

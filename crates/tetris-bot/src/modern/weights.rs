//! What each feature of a board, and each deed, is worth.

/// The worth of one row of attack.
pub const ROW: i32 = 1000;

macro_rules! weights {
    ($($name:ident: $value:expr,)*) => {
        #[derive(Clone, Debug)]
        pub(super) struct Weights {
            $(pub $name: i32,)*
        }

        /// As `cargo run --release -p trainer modern` prints them.
        pub const TUNED: [(&str, i32); [$($value),*].len()] = [$((stringify!($name), $value)),*];

        impl Weights {
            pub fn new([$($name),*]: [i32; TUNED.len()]) -> Self {
                Self { $($name),* }
            }
        }
    };
}

weights! {
    holes: -700,
    holed_rows: -700,
    covering_cells: -80,
    overhangs: 400,
    row_transitions: -120,
    column_transitions: -100,
    steps: -60,
    steps_squared: -15,
    ready_rows: 250,
    well_from_wall: 40,
    other_wells: -200,
    bare_slot: 300,
    single_slot: 900,
    double_slot: 2200,
    triple_slot: 3200,
    second_slot: 1800,
    height: -40,
    high_stack: -60,
    high_centre: -60,
    back_to_back: 1200,
    t_in_hold: 300,
    i_in_hold: 100,
    combo_attack: 500,
    perfect_clear: 4000,
    wasted_t: -1200,
    burnt_single: -1200,
    burnt_double: -2000,
    burnt_triple: -2800,
    tetris: -1000,
    mini: -1500,
    spin_single: -1200,
    spin_triple: -300,
    height_on_the_way: -20,
}

//! What each feature of a board, and each kind of clear, is worth.

/// The worth of one row of attack.
pub const ROW: i32 = 1000;

macro_rules! weights {
    ($($name:ident: $value:expr,)*) => {
        #[derive(Clone, Debug)]
        pub(super) struct Weights {
            /// For a row of attack. The others are measured against it, so it is not tuned.
            pub attack: i32,
            $(pub $name: i32,)*
        }

        /// As `cargo run --release -p trainer modern` prints them.
        pub const TUNED: [(&str, i32); [$($value),*].len()] = [$((stringify!($name), $value)),*];

        impl Weights {
            pub fn new([$($name),*]: [i32; TUNED.len()]) -> Self {
                Self { attack: ROW, $($name),* }
            }
        }
    };
}

weights! {
    holes: -346,
    holed_rows: -342,
    covering_cells: -204,
    overhangs: 434,
    row_transitions: -280,
    column_transitions: -53,
    steps: -86,
    steps_squared: 15,
    ready_rows: 263,
    well_from_wall: 5,
    other_wells: -73,
    bare_slot: 279,
    single_slot: 1409,
    double_slot: 3196,
    triple_slot: 3692,
    second_slot: 1342,
    height: 11,
    high_stack: -119,
    high_centre: -91,
    back_to_back: 1327,
    t_in_hold: 291,
    i_in_hold: 136,
    combo_attack: 739,
    perfect_clear: 3870,
    wasted_t: -1302,
    burnt_single: -435,
    burnt_double: -1952,
    burnt_triple: -2515,
    tetris: -203,
    mini: -2464,
    spin_single: -1333,
    spin_triple: -298,
    height_on_the_way: -12,
}

impl Weights {
    /// For a game in which every cleared row counts alike: only the shape of the stack matters.
    pub fn for_lines(self) -> Self {
        let shape = Self::new([0; TUNED.len()]);
        Self {
            attack: 0,
            holes: self.holes,
            holed_rows: self.holed_rows,
            covering_cells: self.covering_cells,
            row_transitions: self.row_transitions,
            column_transitions: self.column_transitions,
            steps: self.steps,
            other_wells: self.other_wells,
            high_stack: self.high_stack,
            high_centre: self.high_centre,
            height_on_the_way: self.height_on_the_way,
            ..shape
        }
    }
}

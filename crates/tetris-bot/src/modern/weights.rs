//! What each feature of a board, and each kind of clear, is worth in each style of play.

use crate::weights::weights;

/// The value of one row of attack, which sets the scale of the weights.
pub const ROW: i32 = 1000;

/// A style of play. Each has its own column of weights in `TUNED`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Attack by T-spins, back-to-back and combos.
    Attack,
    /// Attack where back-to-back builds up a surge.
    Surge,
    /// Points under rules with spins.
    Points,
    /// Points or attack under rules without spins, where only a tetris earns extra.
    Tetrises,
    /// A low, clean stack.
    Lines,
    /// Clearing garbage with few pieces.
    Dig,
}

impl Weights {
    pub fn of(style: Style) -> Self {
        Self::new(TUNED.map(|(_, by_style)| by_style[style as usize]))
    }

    /// These weights, with the values of T-spin double and triple slots adjusted for the number of
    /// pieces that will come before the next T.
    pub fn waiting_for_t(&self, pieces: u8) -> Self {
        let change = self.wait_for_t * i32::from(pieces);
        Self {
            double_slot: self.double_slot + change,
            triple_slot: self.triple_slot + change,
            ..*self
        }
    }
}

weights! {
    /// Each weight's name and its value in each [`Style`]: attack, surge, points, tetrises, lines
    /// and dig. `cargo run --release -p trainer modern` prints this table.
    attack: [1000, 1000, 1000, 1000, 0, 0],
    holes: [-367, -269, -417, -864, -445, -539],
    holed_rows: [-142, -117, -360, -719, -266, -1440],
    covering_cells: [-452, -407, 91, -177, -345, -47],
    overhangs: [451, 191, 397, 4, 70, -30],
    row_transitions: [-553, -639, -309, -201, -509, -433],
    column_transitions: [-103, -2, -45, -352, -188, 15],
    rows_over_first_hole: [11, -23, -2, -63, 15, -54],
    gaps_over_first_hole: [-18, -16, -9, -15, 1, -290],
    rows_over_second_hole: [13, 11, -26, 58, 70, -355],
    gaps_over_second_hole: [1, -3, 5, -24, -15, -79],
    rows_over_third_hole: [-24, -4, -33, -47, 10, -76],
    gaps_over_third_hole: [1, -5, -8, 0, 26, -25],
    steps: [-132, -43, -68, -42, 91, -230],
    steps_squared: [6, -8, 6, 4, 0, -8],
    ready_rows: [209, 302, 239, 485, -58, 188],
    well_from_wall: [-22, -13, 33, -476, -36, 37],
    other_wells: [-55, -37, -96, -302, -152, 30],
    bare_slot: [450, 480, 310, 0, 0, 0],
    single_slot: [1109, 926, 1415, 0, 0, 0],
    double_slot: [2136, 2141, 3887, 0, 0, 0],
    triple_slot: [2586, 3509, 5554, 0, 0, 0],
    second_slot: [1763, 1249, 1299, 0, 0, 0],
    wait_for_t: [8, -10, 27, 0, 0, 0],
    height: [9, 38, 150, -48, -6, 44],
    high_stack: [-60, -62, -69, -18, -84, -69],
    high_centre: [-65, -24, -26, -51, 9, 84],
    landing_row: [-35, -13, -70, -2, -226, -59],
    height_on_the_way: [37, 13, 60, -11, -56, 55],
    back_to_back: [716, 797, 2015, 0, 0, 0],
    charge: [0, 350, 0, 0, 0, 0],
    surge_in_hand: [0, 560, 0, 0, 0, 0],
    combo_going: [16, 49, 15, 0, 0, 0],
    t_in_hold: [-150, 64, 120, 0, 0, 0],
    i_in_hold: [156, 119, -53, 0, 0, 85],
    combo_attack: [1546, 1100, 172, 0, 0, 0],
    perfect_clear: [7037, 5754, 3779, 0, 0, 0],
    wasted_t: [-1497, -1255, -2845, 0, 0, 0],
    burnt_single: [-522, -270, -497, -733, 0, -114],
    burnt_double: [-1627, -1041, -3551, -2479, 0, 34],
    burnt_triple: [-2821, -3073, -1549, -2623, 0, 77],
    tetris: [12, -131, -267, -744, 0, 65],
    mini: [-2715, -350, -2310, 0, 0, 0],
    other_spin: [-500, 0, -500, 0, 0, 0],
    spin_single: [-1129, -1038, -936, 0, 0, 0],
    spin_triple: [-326, -484, -199, 0, 0, 0],
    garbage_row: [-82, -78, 0, 0, 0, 599],
    garbage_left: [0, 0, 0, 0, 0, -78],
}

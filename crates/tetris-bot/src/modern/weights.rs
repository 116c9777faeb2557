//! What each feature of a board, and each kind of clear, is worth in each style of play.

use crate::weights::{MODERN, named_weights};

/// The value of one row of attack, which sets the scale of the weights.
pub const ROW: i32 = 1000;

/// A style of play. Each has its own table of weights.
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
        Self::new(MODERN[style as usize].map(|(_, weight)| weight))
    }

    /// What the network plays for: the rows that each clear sends, and nothing for the board. The rows
    /// of a combo count for more, because they come in a burst and each packet has its own hole.
    pub fn of_clears_alone() -> Self {
        Self {
            attack: ROW,
            combo_attack: ROW * 3 / 2,
            perfect_clear: 10 * ROW,
            ..Self::new([0; _])
        }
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

named_weights! {
    MODERN[0];
    attack holes holed_rows covering_cells overhangs row_transitions column_transitions
    rows_over_first_hole gaps_over_first_hole rows_over_second_hole gaps_over_second_hole
    rows_over_third_hole gaps_over_third_hole steps steps_squared ready_rows well_from_wall
    other_wells bare_slot single_slot double_slot triple_slot second_slot wait_for_t height
    high_stack high_centre landing_row height_on_the_way back_to_back charge surge_in_hand
    combo_going t_in_hold i_in_hold combo_attack perfect_clear wasted_t burnt_single burnt_double
    burnt_triple tetris mini other_spin spin_single spin_triple garbage_row garbage_left
}

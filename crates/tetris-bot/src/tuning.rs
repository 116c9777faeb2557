//! What a trainer needs: the bots' weights, and the parts of their searches that use a network.
//!
//! The features behind the weights come and go between releases, so look a weight up by its name.

pub use crate::modern::weights::Style;
pub use crate::network::{Inputs, Network, Outputs};
pub use crate::weights::{CLASSIC, MODERN, TGM, Table};

/// The parts of the versus search, for training its network. They panic if a network has too few inputs.
pub mod versus {
    pub use crate::modern::practice::{OUTPUT_WORTH, Practice, RISK, ROW, Side, Sight};
}

/// The parts of the search for the NES, for training its network. They panic if a network has too few
/// inputs.
pub mod nes {
    pub use crate::nes::choices::{
        Choice, Chooser, OUTPUT_WORTH, Odds, State, Steering, best_choice, odds_after,
    };
    pub use crate::nes::stage::Stage;
}

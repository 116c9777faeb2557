//! Proptest strategies for random rules, boards, games and player actions.

mod moves;
mod pieces;
mod rules;
mod setup;
mod steps;
mod tables;

pub use pieces::{Drawn, OwnPieces, any_kind, own_pieces, picture};
pub use rules::{any_rules, handling, presets, rules, rules_of_tetrominoes};
pub use setup::{Setup, cell, kind, setups, setups_with_own_pieces, setups_with_own_tables};
pub use steps::{Act, Step, input, placement, play, steps};
pub use tables::{OwnTables, own_tables};

//! Proptest strategies for random rules, boards, games and player actions.

mod moves;
mod rules;
mod setup;
mod steps;
mod tables;

pub use rules::{any_rules, handling, presets, rules};
pub use setup::{Setup, cell, kind, setups, setups_with_own_tables};
pub use steps::{Act, Step, input, placement, play, steps};
pub use tables::{OwnTables, own_tables};

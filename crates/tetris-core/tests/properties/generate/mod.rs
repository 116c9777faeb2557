//! Random rules, boards, games and things to do in them.

mod moves;
mod rules;
mod setup;
mod steps;

pub use rules::{any_rules, handling, presets, rules};
pub use setup::{Setup, cell, kind, setups};
pub use steps::{Act, Step, input, placement, play, steps};

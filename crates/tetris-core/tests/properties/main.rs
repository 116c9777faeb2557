//! Properties of the engine over random rules, boards and inputs.
//!
//! The cases are the same on every run. `PROPTEST_CASES` sets how many there are, and
//! `PROPTEST_RNG_SEED` picks others.
//!
//! The checks of stored files are here too, so that the serde code is compiled only once.

mod against_model;
mod board;
mod dealing;
mod details;
mod editing;
mod equivalence;
mod generate;
mod invariants;
mod model;
#[path = "../common/quirks.rs"]
mod quirks;
mod regressions;
mod runner;
mod seen;
mod serialising;
mod snapshots;
mod stalling;
mod stored_rules;
mod stored_snapshots;
mod through_json;

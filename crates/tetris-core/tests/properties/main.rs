//! Properties of the engine over random rules, boards and inputs.
//!
//! The cases are the same on every run. `THOROUGH=1` runs ten times as many, as CI does.
//! `PROPTEST_CASES` sets any other number, and `PROPTEST_RNG_SEED` picks other cases.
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

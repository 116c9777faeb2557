//! Properties of the engine over random rules, boards and inputs.
//!
//! The cases are the same on every run. `PROPTEST_CASES` sets how many there are, and
//! `PROPTEST_RNG_SEED` picks others.

mod regressions;

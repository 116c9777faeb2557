//! How many cases the slow property tests run.
//!
//! `THOROUGH=1` runs them all, as CI does. Otherwise a tenth run, so that a first `cargo test` is
//! quick. `PROPTEST_CASES` overrides both.

use std::env;

use proptest::test_runner::{Config, RngSeed, contextualize_config};

/// Whether `THOROUGH=1` is set.
pub fn is_on() -> bool {
    env::var_os("THOROUGH").is_some_and(|value| value == "1")
}

/// Runs `cases` cases, or a tenth of them, that are new each time.
pub fn random_cases(cases: u32) -> Config {
    let cases = if is_on() { cases } else { cases.div_ceil(10) };
    contextualize_config(Config { cases, ..Config::default() })
}

/// Like [`random_cases`], but the same cases each time, unless `PROPTEST_RNG_SEED` picks others.
pub fn fixed_cases(cases: u32) -> Config {
    let rng_seed = RngSeed::Fixed(7);
    contextualize_config(Config { rng_seed, failure_persistence: None, ..random_cases(cases) })
}

/// Whether all of the [`fixed_cases`] run, with no other count or seed in their place. Only then can
/// a test demand that rare outcomes occur.
pub fn runs_every_fixed_case() -> bool {
    let overrides = ["PROPTEST_CASES", "PROPTEST_RNG_SEED"];
    is_on() && overrides.iter().all(|name| env::var_os(name).is_none())
}

//! Runs a property on the same cases every time, unless the environment asks for others.

use proptest::prelude::*;
use proptest::test_runner::{
    Config, RngAlgorithm, RngSeed, TestCaseResult, TestRunner, contextualize_config,
};

fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        // The default, ChaCha, would take most of the time in an unoptimised build.
        rng_algorithm: RngAlgorithm::XorShift,
        max_shrink_iters: 20_000,
        failure_persistence: None,
        ..Config::default()
    }
}

/// Whether the default cases run: no environment variable overrides the case count or the seed.
pub fn runs_the_usual_cases() -> bool {
    let (usual, chosen) = (config(0), contextualize_config(config(0)));
    (usual.cases, usual.rng_seed) == (chosen.cases, chosen.rng_seed)
}

#[track_caller]
pub fn check<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value) -> TestCaseResult) {
    let mut runner = TestRunner::new(contextualize_config(config(cases)));
    if let Err(failure) = runner.run(&strategy, property) {
        panic!("{failure}");
    }
}

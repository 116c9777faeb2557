//! Runs a property on the same cases every time, unless the environment asks for others.

use proptest::prelude::*;
use proptest::test_runner::{
    Config, RngAlgorithm, TestCaseResult, TestRunner, contextualize_config,
};

#[track_caller]
pub fn check<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value) -> TestCaseResult) {
    let config = Config {
        // The default, ChaCha, would take most of the time in an unoptimised build.
        rng_algorithm: RngAlgorithm::XorShift,
        max_shrink_iters: 20_000,
        ..thorough::fixed_cases(cases)
    };
    if let Err(failure) = TestRunner::new(contextualize_config(config)).run(&strategy, property) {
        panic!("{failure}");
    }
}

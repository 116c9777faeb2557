//! The native half of the Python package `tetris_core`. `docs/python.md` is its manual.
//!
//! [`batch`] is plain Rust: many games that step together, for reinforcement learning. The `python`
//! feature adds the bindings, which only convert and check values.

#![forbid(unsafe_code)]

pub mod batch;
#[cfg(feature = "python")]
mod python;

//! The perfect-clear solver, through its public API.

mod against_keys;
mod known_counts;
mod running;

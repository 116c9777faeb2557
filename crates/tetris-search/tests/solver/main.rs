//! The perfect-clear solver, through its public API.

mod against_keys;
mod every_play;
mod known_counts;
mod known_studies;
mod running;

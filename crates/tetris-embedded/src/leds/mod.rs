//! Grids of single-colour LEDs.

mod chain;
mod frame;
mod grid;

pub use chain::{Pins, ShiftRegisters, Spi};
pub use frame::Frame;
pub use grid::{LedGrid, Panel, WiringError};

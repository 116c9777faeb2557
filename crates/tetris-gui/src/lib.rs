//! Tetris in a window and in a browser. This library serves the `tetris-gui` binary and its tests,
//! and its API is not stable.

#![allow(missing_docs, reason = "not a public API")]

mod draw;
mod input;
pub mod platform;
mod sound;
mod window;

pub use input::timing::{Control, Stamp};
pub use input::{Pad, PadEvent};
pub use window::Window;

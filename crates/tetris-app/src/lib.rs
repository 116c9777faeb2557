//! What the terminal and window games share: options, keys, the clock and colours.
//!
//! This crate serves those two programs only, and its API is not stable. It reads no clock: `now`
//! is always the time since the front end started.

#![doc(hidden)]
#![allow(missing_docs, reason = "not a public API")]

mod clock;
mod failure;
mod figures;
mod keyboard;
mod keys;
mod options;
mod play;
mod theme;

pub use failure::Failure;
pub use figures::{DataPrinter, data_matrix, ending, figures, format_time};
pub use keyboard::{KeyEvent, Motion};
pub use keys::{Action, Bindings, Key};
pub use options::{Choice, GameOptions, load_queue, load_rules, load_stack, within};
pub use play::Play;
pub use theme::{Rgb, Theme};

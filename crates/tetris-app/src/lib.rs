//! What the terminal and window games share: all but drawing, and reading keys and the clock.
//!
//! A front end feeds an [`App`] with keys and time, and draws its scene and menu. `now` is
//! always the time since the front end started. This crate serves those two programs only, and its
//! API is not stable.

#![doc(hidden)]
#![allow(missing_docs, reason = "not a public API")]

mod app;
mod drills;
pub mod input;
pub mod launch;
pub mod library;
mod play;
pub mod present;
mod screens;
pub mod settings;

pub use app::App;

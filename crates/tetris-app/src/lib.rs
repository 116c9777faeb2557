//! The logic that the terminal and window games share: everything except drawing, reading input
//! devices and reading the clock.
//!
//! A front end passes key events and the time to an [`App`], then draws the app's scene and menu.
//! Throughout the crate, `now` is the time since the front end started, and a *seat* is one
//! player's side of a game: a solo game has one seat and a duel has two.
//!
//! This crate serves those two programs only, and its API is not stable.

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
pub use play::tracked::Tracked;
pub use screens::{Item, Menu};

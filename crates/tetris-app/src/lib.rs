//! What the terminal and window games share: all but drawing, and reading keys and the clock.
//!
//! A front end feeds an [`App`] with keys and time, and draws its [`Scene`] and [`Menu`]. `now` is
//! always the time since the front end started. This crate serves those two programs only, and its
//! API is not stable.

#![doc(hidden)]
#![allow(missing_docs, reason = "not a public API")]

mod app;
mod bindings;
mod bot_command;
mod choice;
mod clock;
mod coach;
mod editor;
mod failure;
mod feedback;
mod figures;
mod key;
mod keyboard;
mod library;
mod menu;
mod opponent;
mod options;
mod play;
mod scene;
mod settings;
mod storage;
mod theme;
mod viewer;

pub use app::{App, Request, Surface};
pub use bindings::Action;
pub use bot_command::BotCommand;
pub use choice::{Choice, fresh_seed};
pub use coach::Advice;
pub use editor::Editor;
pub use failure::Failure;
pub use feedback::Feedback;
pub use figures::{DataPrinter, data_matrix, figures, format_time};
pub use key::Key;
pub use keyboard::{KeyEvent, Motion};
pub use library::{Entry, Library, Table};
pub use menu::{Item, Menu};
pub use opponent::Opponent;
pub use options::{GameOptions, load_queue, load_rules, load_stack, within};
pub use scene::{Scene, Seat, Timeline};
pub use settings::{Setting, Settings};
#[cfg(not(target_family = "wasm"))]
pub use storage::{Disk, RecordFile, load_replay};
pub use storage::{Folder, Storage};
pub use theme::{LOGO, Rgb, Texture, Theme};

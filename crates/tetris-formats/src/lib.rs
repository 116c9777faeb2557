//! File and text formats for [`tetris_core`]: [`Replay`]s and saved games, [`fumen`], rules files
//! and scripts.
//!
//! ```
//! use tetris_core::Game;
//! use tetris_formats::{Script, Setup, rules_file};
//!
//! let rules = rules_file::parse("base = \"guideline\"\nwidth = 6")?;
//! let mut game = Setup::new(rules, 1).start()?;
//! for step in Script::parse("cw left hard", game.view().rules())?.steps() {
//!     step.apply(&mut game, &mut |_| {});
//! }
//! assert_eq!(game.view().pieces(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Record, save and restore a game | [`Recorder`], [`Replay`] |
//! | Do the same for a variant of your own | [`Recorder::new`], [`Replay::resume_with`] |
//! | Watch a replay, or take over and play on | [`Playback`] |
//! | Add undo | [`Practice`] |
//! | Read what people type | [`rules_file`], [`Script`], [`PastedBoard`], [`Pattern`], [`fumen`], [`text`] |
//! | Read and share a study | [`Outline`], [`Sketch`], [`Saves`], [`KickFile`], [`share`] |
//! | Write a file without risking what it holds | [`ReplayFile`], [`disk`] |

#![forbid(unsafe_code)]

mod dealer;
#[cfg(not(target_family = "wasm"))]
pub mod disk;
mod error;
pub mod fumen;
mod kick_file;
mod pasted_board;
mod pattern;
mod piece_log;
mod practice;
mod replay;
pub mod rules_file;
mod script;
mod setup;
pub mod share;
mod step;
pub mod text;
pub mod toml_file;

pub use dealer::Dealer;
pub use error::FormatError;
pub use kick_file::KickFile;
pub use pasted_board::{Outline, PastedBoard, Sketch};
pub use pattern::{Pattern, Saves};
pub use practice::Practice;
#[cfg(not(target_family = "wasm"))]
pub use replay::ReplayFile;
pub use replay::{Playback, Recorder, Replay, ReplayError};
pub use script::Script;
pub use setup::{LiveGame, Setup, parse_queue, parse_queue_of};
pub use step::Step;

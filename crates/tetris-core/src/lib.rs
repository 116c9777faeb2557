//! An exact and fast Tetris engine that needs no standard library, allocator, floats or clock.
//!
//! ```
//! use tetris_core::{Button, Engine, Game, Rules};
//!
//! let mut game = Engine::new(Rules::guideline(), 42)?;
//! while !game.is_over() {
//!     game.tap(Button::Left);
//!     game.wait(250); // Ticks, which under these rules are milliseconds.
//!     game.tap(Button::HardDrop);
//! }
//! println!("{}{} points", game.stack(), game.view().score());
//! # Ok::<(), tetris_core::SetupError>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Write a front end | [`Game`], [`View`], [`Event`] |
//! | Write a bot | [`Engine::place`], [`Board`] |
//! | Change the rules | [`Rules`], [`Mode`] |
//! | Use your own shapes, kicks, speeds or points | [`rules::Tables`], [`rotation::Table`] |
//! | Change a running game | [`Engine::set_stack`] and the other `set_` methods |
//! | Choose the pieces | [`PieceFactory`], [`Builder::factory`] |
//! | Fit a microcontroller | [`Tiny`], [`Builder`] |
//! | Write your own game loop | [`rotation`], [`Stack`], [`ActivePiece`], [`Streak`] |
//!
//! Throughout the crate, `x` counts columns from 0 at the left and `y` counts rows from 0 at the
//! floor.
//!
//! # Features
//!
//! All features are off by default, and only `alloc` needs an allocator.
//!
//! - `serde` saves and restores a whole [`Engine`], and rules, boards, factories, inputs, events and
//!   statistics. It turns on `owned-tables`.
//! - `owned-tables` lets [`Rules`] hold [tables](rules::Tables) that are built at run time. This
//!   makes `Rules` about 3 KB larger. Tables in a `static` work without the feature.
//! - `alloc` implements [`Game`] for `Box<dyn Game>`, and [`PieceFactory`] for
//!   `Box<dyn PieceFactory>`.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod active_piece;
mod array;
mod board;
mod engine;
mod error;
mod event;
mod extras;
pub mod factory;
mod game;
mod garbage_queue;
mod handling;
mod input;
mod list;
mod piece;
#[doc(hidden)]
pub mod printable;
pub mod rotation;
pub mod rules;
mod stats;
#[cfg(feature = "serde")]
mod stored;
mod streak;
mod view;

pub use active_piece::ActivePiece;
pub use board::{Board, Capacity, Cell, Full, ParseBoardError, Stack, Standard, Tiny};
pub use engine::{AfterStep, Builder, EditError, Engine, PieceSimulator, PieceState, PlaceError};
pub use error::SetupError;
pub use event::{Event, Outcome, Status};
pub use factory::{PieceFactory, Randomizer};
pub use game::Game;
pub use handling::{Handling, SoftDropSpeed};
pub use input::{Button, Garbage, Input};
pub use piece::{Kind, Orientation, Piece, Placement, Spin, Turn};
pub use rules::{Mode, Rules};
pub use stats::{Grade, Rate, Tally};
pub use streak::Streak;
pub use view::{Tile, View};

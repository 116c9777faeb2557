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
//! | Choose the pieces | [`PieceFactory`], [`Builder::factory`] |
//! | Fit a microcontroller | [`Tiny`], [`Builder`] |
//! | Use the shapes alone | [`rotation`] |
//!
//! Everywhere, `x` counts columns from 0 at the left and `y` counts rows from 0 at the floor.
//!
//! # Features
//!
//! `serde` derives `Serialize` and `Deserialize` for [`Rules`], [`Handling`] and [`Input`]. It
//! needs neither `std` nor `alloc`.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

mod board;
mod engine;
mod error;
mod event;
pub mod factory;
mod game;
mod handling;
mod input;
mod piece;
pub mod rotation;
pub mod rules;
mod stats;
mod view;

pub use board::{Board, Capacity, Cell, Full, ParseBoardError, Stack, Standard, Tiny};
pub use engine::{Builder, Engine, PlaceError};
pub use error::SetupError;
pub use event::{Event, Outcome, Status};
pub use factory::{PieceFactory, Randomizer};
pub use game::Game;
pub use handling::{Handling, SoftDropSpeed};
pub use input::{Button, Garbage, Input};
pub use piece::{Kind, Orientation, Piece, Placement, Spin, Turn};
pub use rules::{Mode, Rules};
pub use stats::{Grade, Rate, Tally};
pub use view::{Tile, View};

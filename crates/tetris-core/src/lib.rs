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
//! | To | Reach for |
//! |---|---|
//! | Start a game | [`Engine::new`], or [`Engine::builder`] to choose its board, pieces or handling |
//! | Draw it and send it input | [`Game`], [`View`], [`Event`] |
//! | Change the rules | The fields of [`Rules`], starting from a preset |
//! | Add pieces, or replace the seven | A [`rotation::PieceSet`], for [`Rules::with_pieces`] |
//! | Change how the seven turn | A [`rotation::Table`], which is 28 shapes and nothing else |
//! | Play with that table, or your own kicks, speeds or points | Bundle them as [`rules::Tables`], for [`Rules::with_tables`] |
//! | Choose the pieces | [`PieceFactory`] |
//! | Change a running game | [`Engine::set_stack`] and the other `set_` methods |
//! | Add a twist of your own | [`Hooks`], and [`Detailed`] for cells with links and tags |
//! | Play versus, or over a network | [`duel::Duel`], [`Engine::checksum`] |
//! | Record a game, or add undo | `Setup` in `tetris-formats`, in place of the builder |
//! | Write a bot, or your own loop | [`Engine::place`], [`Board`], [`sim`] |
//! | Fit a microcontroller | [`Tiny`] |
//!
//! `x` counts columns from 0 at the left, and `y` counts rows from 0 at the floor.
//!
//! | Feature, off by default | Gives |
//! |---|---|
//! | `serde` | Saving a whole [`Engine`], or its parts, with no allocator. It turns on `owned-tables` |
//! | `owned-tables` | Tables and pieces built at run time, which make [`Rules`] 7 KB larger |
//! | `alloc` | [`Game`] and [`PieceFactory`] for boxes, and collecting [`Kind`]s into a `String` |

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

#[cfg(feature = "alloc")]
extern crate alloc;

// From the bottom up: a module imports only from those above it here. `docs/architecture.md` has
// the layers, and a test keeps to them.
mod array;
mod checksum;
mod count;
mod custom;
mod error;
mod list;

mod piece;
pub mod rotation;

mod board;

pub mod rules;

pub mod sim;

pub mod duel;
mod engine;
mod event;
pub mod factory;
mod game;
mod stats;
mod view;

#[cfg(feature = "serde")]
pub mod stored;

pub use board::{
    Board, Capacity, Cell, Detailed, Full, Garbage, Links, ParseBoardError, Stack, Standard, Tiny,
};
pub use engine::{Builder, EditError, Engine, Hooks, Locking, PlaceError};
pub use error::SetupError;
pub use event::{Event, Status};
pub use factory::{PieceFactory, Randomizer};
pub use game::Game;
pub use piece::{Kind, Kinds, Orientation, Piece, Placement, Spin, Turn};
pub use rules::outcome::Outcome;
pub use rules::{Mode, Rules};
pub use sim::handling::{Handling, SoftDropSpeed};
pub use sim::input::{Button, Input};
#[doc(no_inline)]
pub use sim::{ActivePiece, PieceSimulator, Streak};
pub use stats::{Grade, Rate, Tally};
pub use view::{Delay, Tile, Timer, View};

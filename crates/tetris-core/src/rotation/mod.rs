//! Rotation tables and kicks.
//!
//! A rotation system is a [`Table`] of 28 shapes and a choice of [`Kicks`]. The tables are built
//! from text pictures at compile time, so rotating a piece during a game is only a table lookup.
//! Use [`Table::from_pictures`] to define a custom table, and a [`PieceSet`] for other pieces
//! than the seven tetrominoes.
//!
//! ```
//! use tetris_core::{Kind, Orientation, rotation::SRS};
//!
//! const UPRIGHT_I: [u8; 5] = SRS.shape(Kind::I, Orientation::East).columns();
//! assert_eq!(UPRIGHT_I, [0b1111, 0, 0, 0, 0]);
//! ```

#[cfg(feature = "owned-tables")]
mod catalog;
mod entry;
mod error;
mod geometry;
mod kick_lists;
mod kicks;
mod offsets;
mod pentominoes;
mod picture;
mod piece_set;
mod set_builder;
mod shape;
mod shapes;
mod spin;
mod systems;
mod table;

pub use error::TableError;
pub(crate) use kick_lists::KickLists;
#[cfg(feature = "serde")]
pub(crate) use kick_lists::MAX_LIST_LEN;
#[cfg(feature = "owned-tables")]
pub(crate) use kick_lists::all_turns;
pub(crate) use kicks::KickSystem;
pub use kicks::Kicks;
pub use pentominoes::PENTOMINOES;
pub(crate) use picture::MAX_CELLS;
#[cfg(feature = "owned-tables")]
pub(crate) use picture::Picture;
pub(crate) use piece_set::Deal;
pub use piece_set::PieceSet;
pub use set_builder::PieceSetBuilder;
#[cfg(feature = "serde")]
pub(crate) use set_builder::read_deal;
#[cfg(feature = "owned-tables")]
pub(crate) use set_builder::{check_states, read_states};
pub use shape::Shape;
pub use shapes::Shapes;
pub use spin::Spins;
pub use systems::{ARS, LED, NES, PIVOT, SRS, TOP_LEFT, WHOLE_BOX};
pub use table::Table;

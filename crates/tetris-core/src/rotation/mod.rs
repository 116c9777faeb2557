//! Rotation tables and kicks.
//!
//! A rotation system is a [`Table`] of 28 shapes and a choice of [`Kicks`]. The tables are built
//! from text pictures at compile time, so rotating a piece during a game is only a table lookup.
//! Use [`Table::from_pictures`] to define a custom table.
//!
//! ```
//! use tetris_core::{Kind, Orientation, rotation::SRS};
//!
//! const UPRIGHT_I: [u8; 4] = SRS.shape(Kind::I, Orientation::East).columns();
//! assert_eq!(UPRIGHT_I, [0b1111, 0, 0, 0]);
//! ```

#[cfg(feature = "owned-tables")]
mod catalog;
mod error;
mod kick_lists;
mod kicks;
mod offsets;
mod picture;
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
#[cfg(feature = "owned-tables")]
pub(crate) use picture::{Picture, WRONG_COUNT};
pub use shape::Shape;
pub(crate) use shapes::ShapeList;
pub use shapes::Shapes;
pub use spin::Spins;
pub use systems::{ARS, LED, NES, PIVOT, SRS, TOP_LEFT, WHOLE_BOX};
pub use table::Table;

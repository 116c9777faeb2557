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
mod kicks;
mod offsets;
mod picture;
mod shape;
mod spin;
mod systems;
mod table;

pub(crate) use kicks::Kicked;
pub use kicks::Kicks;
pub(crate) use picture::Picture;
#[cfg(feature = "owned-tables")]
pub(crate) use picture::WRONG_COUNT;
pub use shape::Shape;
pub use spin::Spins;
pub use systems::{ARS, LED, NES, PIVOT, SRS, TOP_LEFT, WHOLE_BOX};
pub use table::Table;

/// Selects one of the built-in rotation [`Table`]s for a rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Shapes {
    /// [`SRS`].
    Srs,
    /// [`NES`].
    Nes,
    /// [`ARS`].
    Ars,
    /// [`WHOLE_BOX`].
    WholeBox,
    /// [`PIVOT`].
    Pivot,
    /// [`TOP_LEFT`].
    TopLeft,
    /// [`LED`].
    Led,
}

impl Shapes {
    /// Returns the selected built-in table. To take custom shapes into account, use
    /// [`Rules::shape`](crate::Rules::shape).
    #[inline]
    pub const fn table(self) -> &'static Table {
        match self {
            Shapes::Srs => &SRS,
            Shapes::Nes => &NES,
            Shapes::Ars => &ARS,
            Shapes::WholeBox => &WHOLE_BOX,
            Shapes::Pivot => &PIVOT,
            Shapes::TopLeft => &TOP_LEFT,
            Shapes::Led => &LED,
        }
    }
}

//! Rotation tables and kicks.
//!
//! A rotation system is a [`Table`] of 28 shapes and a choice of [`Kicks`]. The tables are read
//! from text pictures at compile time, so a turn is a step in a table and nothing is rotated
//! while a game runs.
//!
//! ```
//! use tetris_core::{Kind, Orientation, rotation::SRS};
//!
//! const UPRIGHT_I: [u8; 4] = SRS.shape(Kind::I, Orientation::East).columns();
//! assert_eq!(UPRIGHT_I, [0b1111, 0, 0, 0]);
//! ```

mod kicks;
mod offsets;
mod shape;
mod spin;
mod tables;

pub(crate) use kicks::Kicked;
pub use kicks::Kicks;
pub use shape::Shape;
pub use spin::Spins;
pub use tables::{ARS, LED, NES, PIVOT, SRS, TOP_LEFT, WHOLE_BOX};

use crate::{Kind, Orientation};

/// The 28 shapes of a rotation system: seven kinds in four orientations.
#[derive(Debug, PartialEq, Eq)]
pub struct Table([Shape; 28]);

impl Table {
    /// The entry for one kind and orientation.
    #[inline]
    pub const fn shape(&self, kind: Kind, orientation: Orientation) -> &Shape {
        &self.0[kind as usize * 4 + orientation as usize]
    }

    /// Every entry, in the order of [`Kind::ALL`] and within it of [`Orientation::ALL`].
    pub const fn shapes(&self) -> &[Shape; 28] {
        &self.0
    }

    const fn read(pictures: [&[&str]; 7]) -> Table {
        let mut shapes = [const { Shape::read(Kind::O, Orientation::North, &["##", "##"]) }; 28];
        let mut index = 0;
        while index < 28 {
            let (kind, orientation) = (Kind::ALL[index / 4], Orientation::ALL[index % 4]);
            shapes[index] = Shape::read(kind, orientation, pictures[index / 4]);
            index += 1;
        }
        Table(shapes)
    }
}

/// Names a [`Table`] in the rules.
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
    /// The table of this name.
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

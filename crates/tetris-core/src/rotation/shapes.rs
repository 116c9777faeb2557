//! Which pieces a rule set uses.

use super::{ARS, LED, NES, PIVOT, PieceSet, SRS, Shape, TOP_LEFT, Table, WHOLE_BOX};
use crate::custom::Custom;
use crate::piece::{Kind, Orientation};

/// The pieces of a rule set: the tetrominoes of a built-in [`Table`], or your own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "owned-tables", allow(clippy::large_enum_variant, reason = "no allocator"))]
#[repr(u8)]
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
    /// Your own, from [`Rules::with_pieces`](crate::Rules::with_pieces) or
    /// [`Rules::with_tables`](crate::Rules::with_tables).
    #[non_exhaustive]
    Own(Custom<PieceSet>),
}

impl Shapes {
    /// The shape of one kind in one orientation. A kind that is not among these pieces gives a
    /// shape with no cells.
    #[inline(always)]
    pub const fn shape(&self, kind: Kind, orientation: Orientation) -> Shape {
        match self {
            Shapes::Own(set) => set.source().shape(kind, orientation),
            built_in => built_in.table().shape(kind, orientation),
        }
    }

    /// The built-in table, or SRS in place of a set of your own.
    #[inline(always)]
    pub(crate) const fn table(&self) -> &'static Table {
        match self {
            Shapes::Srs | Shapes::Own(_) => &SRS,
            Shapes::Nes => &NES,
            Shapes::Ars => &ARS,
            Shapes::WholeBox => &WHOLE_BOX,
            Shapes::Pivot => &PIVOT,
            Shapes::TopLeft => &TOP_LEFT,
            Shapes::Led => &LED,
        }
    }

    #[inline(always)]
    pub(crate) const fn own(&self) -> Option<&PieceSet> {
        if let Shapes::Own(set) = self { Some(set.get()) } else { None }
    }

    /// A copy of these pieces as a set, to add to or to change.
    pub const fn to_set(&self) -> PieceSet {
        match self.own() {
            Some(set) => *set,
            None => PieceSet::builder().tetrominoes(self.table()).build(),
        }
    }

    #[inline]
    pub(crate) const fn are_srs(&self) -> bool {
        if let Some(set) = self.own() { set.is_srs } else { matches!(self, Shapes::Srs) }
    }

    #[inline]
    pub(crate) const fn are_the_tetrominoes(&self) -> bool {
        if let Some(set) = self.own() { set.is_the_tetrominoes } else { true }
    }
}

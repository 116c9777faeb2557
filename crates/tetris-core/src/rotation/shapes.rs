//! Which shapes a rule set uses.

use super::picture::Picture;
use super::{ARS, LED, NES, PIVOT, SRS, Shape, TOP_LEFT, Table, WHOLE_BOX};
use crate::custom::Custom;
use crate::piece::{Kind, Orientation};

/// The shapes of a rule set: a built-in [`Table`], or your own.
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
    /// Your own, from [`Rules::with_tables`](crate::Rules::with_tables).
    #[non_exhaustive]
    Own(Custom<ShapeList>),
}

impl Shapes {
    /// The shape of one kind in one orientation.
    #[inline(always)]
    pub const fn shape(&self, kind: Kind, orientation: Orientation) -> &'static Shape {
        let table: &'static Table = match self {
            Shapes::Srs => &SRS,
            Shapes::Nes => &NES,
            Shapes::Ars => &ARS,
            Shapes::WholeBox => &WHOLE_BOX,
            Shapes::Pivot => &PIVOT,
            Shapes::TopLeft => &TOP_LEFT,
            Shapes::Led => &LED,
            Shapes::Own(own) => return own.get().of(kind)[orientation as usize],
        };
        table.shape(kind, orientation)
    }

    /// One kind's shapes, clockwise from the spawn orientation.
    pub(crate) const fn of(&self, kind: Kind) -> [&'static Shape; 4] {
        let [a, b, c, d] = Orientation::ALL;
        [self.shape(kind, a), self.shape(kind, b), self.shape(kind, c), self.shape(kind, d)]
    }

    #[inline]
    pub(crate) const fn are_srs(&self) -> bool {
        match self {
            Shapes::Own(own) => own.get().kinds_unlike_srs == 0,
            _ => matches!(self, Shapes::Srs),
        }
    }
}

/// The shapes of every kind. Unlike a [`Table`] it holds references, so it can be filled at run
/// time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShapeList {
    shapes: [[&'static Shape; 4]; 7],
    /// A bit for each kind. The engine asks at every lock, so this is worked out once.
    kinds_unlike_srs: u8,
}

impl ShapeList {
    pub(crate) const SRS: Self = {
        let (mut shapes, mut kind) = ([Shapes::Srs.of(Kind::I); 7], 0);
        while kind < 7 {
            (shapes[kind], kind) = (Shapes::Srs.of(Kind::ALL[kind]), kind + 1);
        }
        Self { shapes, kinds_unlike_srs: 0 }
    };

    #[inline(always)]
    pub(crate) const fn of(&self, kind: Kind) -> &[&'static Shape; 4] {
        &self.shapes[kind as usize]
    }

    /// Sets one kind's shapes, clockwise from the spawn orientation.
    pub(crate) const fn set(&mut self, shapes: [&'static Shape; 4]) {
        let (kind, mut turns) = (shapes[0].kind(), 0);
        self.shapes[kind as usize] = shapes;
        self.kinds_unlike_srs &= !(1 << kind as u8);
        while turns < 4 {
            if !Picture::of(shapes[turns]).is_same_as(Picture::of(Shapes::Srs.of(kind)[turns])) {
                self.kinds_unlike_srs |= 1 << kind as u8;
            }
            turns += 1;
        }
    }
}

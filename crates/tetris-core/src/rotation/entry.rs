//! How a table stores a shape, and how a [`Shape`](super::Shape) refers to one.
//!
//! A piece is copied all the time, so it points to its geometry instead of holding it. Without the
//! `owned-tables` feature every table is a `static`, and a shape is just a pointer to an [`Entry`].
//! With the feature, a shape can be drawn at run time, and `catalog.rs` says what it points to then.

use super::geometry::Geometry;
#[cfg(not(feature = "owned-tables"))]
use super::geometry::Masks;
use super::picture::Picture;
use crate::piece::{Kind, Orientation};

/// One kind in one orientation, as a table holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    pub geometry: Geometry,
    #[cfg(not(feature = "owned-tables"))]
    name: (Kind, Orientation),
}

impl Entry {
    /// Stands for every kind that a set does not have.
    pub const MISSING: Self = Self::with(Geometry::BLANK, Kind::Nine, Orientation::North);

    /// The entry for a picture that has at least one cell.
    pub const fn new(kind: Kind, orientation: Orientation, picture: Picture) -> Self {
        Self::with(Geometry::of(picture, picture.shows(kind)), kind, orientation)
    }

    #[cfg_attr(feature = "owned-tables", expect(unused_variables, reason = "a `Handle` has them"))]
    const fn with(geometry: Geometry, kind: Kind, orientation: Orientation) -> Self {
        Self {
            geometry,
            #[cfg(not(feature = "owned-tables"))]
            name: (kind, orientation),
        }
    }
}

core::cfg_select! {
    feature = "owned-tables" => {
        pub(super) use super::catalog::{Handle, Handle as Slot};
    }
    _ => {
        /// What a [`PieceSet`](super::PieceSet) holds for each shape.
        pub(super) type Slot = Entry;

        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub(super) struct Handle(&'static Entry);

        impl Entry {
            pub(super) const fn missing(_: Kind, _: Orientation) -> Self {
                Self::MISSING
            }

            #[inline(always)]
            pub(super) const fn handle(&'static self) -> Handle {
                Handle(self)
            }

            pub(super) const fn picture(&self) -> Picture {
                self.geometry.picture(self.geometry.masks)
            }
        }

        impl Handle {
            #[inline(always)]
            pub const fn to(entry: &'static Entry, _: Kind, _: Orientation) -> Self {
                Self(entry)
            }

            #[inline(always)]
            pub const fn kind(self) -> Kind {
                self.0.name.0
            }

            #[inline(always)]
            pub const fn orientation(self) -> Orientation {
                self.0.name.1
            }

            #[inline(always)]
            pub const fn geometry(self) -> &'static Geometry {
                &self.0.geometry
            }

            #[inline(always)]
            pub const fn mask(self, index: usize) -> u8 {
                self.0.geometry.masks[index]
            }

            #[inline(always)]
            pub const fn packed_masks(self) -> u32 {
                super::geometry::pack(self.masks())
            }

            #[inline(always)]
            pub const fn masks(self) -> Masks {
                self.0.geometry.masks
            }
        }
    }
}

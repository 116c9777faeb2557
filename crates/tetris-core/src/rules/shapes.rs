//! The rules' own shapes.

use crate::rotation::Shape;
use crate::{Kind, Orientation, Piece, Placement, Rules};

impl Rules {
    /// The entry of these rules' rotation table for one kind and orientation.
    #[inline]
    pub const fn shape(&self, kind: Kind, orientation: Orientation) -> &'static Shape {
        self.rotation.shapes.table().shape(kind, orientation)
    }

    /// A kind lying flat, for a preview or a hold box, as some rules start pieces upright.
    #[inline]
    pub const fn flat_shape(&self, kind: Kind) -> &'static Shape {
        let north = self.shape(kind, Orientation::North);
        if north.height() <= 2 { north } else { self.shape(kind, Orientation::East) }
    }

    /// The piece where a placement puts it.
    ///
    /// ```
    /// use tetris_core::{Kind, Orientation, Placement, Rules};
    ///
    /// let piece = Rules::guideline().piece(Placement::new(Kind::I, Orientation::East, 9, 0));
    /// assert_eq!(piece.cells(), [(9, 3), (9, 2), (9, 1), (9, 0)]);
    /// ```
    #[inline]
    pub const fn piece(&self, placement: Placement) -> Piece {
        self.shape(placement.kind, placement.orientation).at(placement.x, placement.y)
    }
}

//! Looking up the piece shapes of a rule set.

use crate::piece::{Kind, Orientation, Piece, Placement};
use crate::rotation::{SRS, Shape};
use crate::rules::Rules;

impl Rules {
    /// The shape of one kind in one orientation.
    #[inline(always)]
    pub const fn shape(&self, kind: Kind, orientation: Orientation) -> &'static Shape {
        self.rotation.shapes.shape(kind, orientation)
    }

    /// Whether all 28 shapes equal those of [`SRS`], be they built in or your own.
    #[inline]
    pub const fn has_srs_shapes(&self) -> bool {
        self.rotation.shapes.are_srs()
    }

    /// A horizontal shape of this kind, for drawing a preview or the hold box. The spawn shape is
    /// not always suitable, because some rules spawn pieces upright.
    #[inline]
    pub const fn flat_shape(&self, kind: Kind) -> &'static Shape {
        match (self.shape(kind, Orientation::North), self.shape(kind, Orientation::East)) {
            (north, _) if north.height() <= 2 => north,
            (_, east) if east.height() <= 2 => east,
            _ => SRS.shape(kind, Orientation::North),
        }
    }

    /// Converts a placement to a piece with these rules' shapes.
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

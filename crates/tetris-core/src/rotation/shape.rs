//! One kind of piece in one orientation.

use core::fmt;

use super::entry::Handle;
use super::geometry::{Geometry, HOLDS_ROWS, Masks, NO_TETROMINO, pack, transposed};
use super::picture::{MAX_CELLS, MAX_SIZE, Picture};
use crate::list::List;
use crate::piece::{Kind, Orientation, Piece};

/// One kind of piece in one orientation: its bit masks, cells and bounding box. It displays as a
/// picture, such as `.#./###/...`.
///
/// Coordinates start at the bottom left of the bounding box. The bounding box lies inside a square
/// *turning box*, which stays in place when the piece rotates without a kick.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape(pub(super) Handle);

impl Shape {
    /// The shape of a picture that has at least one cell.
    #[cfg(feature = "serde")]
    pub(crate) const fn drawn(kind: Kind, orientation: Orientation, picture: Picture) -> Self {
        Self(Handle::new(kind, orientation, picture))
    }

    pub(crate) const fn picture(&self) -> Picture {
        self.geometry().picture(self.masks())
    }

    /// The measures of any shape, and the cells of a tetromino.
    #[inline(always)]
    pub(crate) const fn geometry(&self) -> &'static Geometry {
        self.0.geometry()
    }

    /// The columns or the rows, whichever cost less. They serve to compare two shapes' cells.
    #[inline(always)]
    pub(crate) const fn masks(&self) -> Masks {
        self.0.masks()
    }

    /// The [`columns`](Self::columns) in one word, five bits each, the left one in the lowest bits.
    #[inline(always)]
    pub(crate) const fn packed_columns(&self) -> u32 {
        if HOLDS_ROWS { pack(self.columns()) } else { self.0.packed_masks() }
    }

    /// One of the [`rows`](Self::rows), or 0 above them.
    #[inline(always)]
    pub(crate) const fn row(&self, y: usize) -> u8 {
        match y {
            MAX_SIZE.. => 0,
            _ if HOLDS_ROWS => self.0.mask(y),
            _ => self.rows()[y],
        }
    }

    #[inline]
    pub(crate) const fn has_cell(&self, x: u8, y: u8) -> bool {
        let (mask, bit) = if HOLDS_ROWS { (y, x) } else { (x, y) };
        mask < MAX_SIZE as u8 && bit < MAX_SIZE as u8 && self.0.mask(mask as usize) >> bit & 1 != 0
    }

    /// Which kind of piece this is.
    #[inline]
    pub const fn kind(&self) -> Kind {
        self.0.kind()
    }

    /// Which way the shape faces.
    #[inline]
    pub const fn orientation(&self) -> Orientation {
        self.0.orientation()
    }

    /// Whether this is the tetromino that its kind is named after. The T of a set of pentominoes is
    /// not, so it has no T-spins.
    #[inline]
    pub const fn is_tetromino(&self) -> bool {
        self.geometry().tetromino_height != NO_TETROMINO
    }

    /// A mask for each column from the left, with bit `y` for row `y`.
    #[inline]
    pub const fn columns(&self) -> [u8; 5] {
        if HOLDS_ROWS { transposed(self.masks()) } else { self.masks() }
    }

    /// A mask for each row from the bottom, with bit `x` for column `x`.
    #[inline]
    pub const fn rows(&self) -> [u8; 5] {
        if HOLDS_ROWS { self.masks() } else { transposed(self.masks()) }
    }

    /// The 1 to 8 cells as `(x, y)`, top row first and left to right. The list can be used as a
    /// slice or in a `for` loop, and compared with an array.
    #[inline]
    pub fn cells(&self) -> List<(u8, u8), MAX_CELLS> {
        self.at(0, 0).cells()
    }

    /// The width of the bounding box.
    #[inline]
    pub const fn width(&self) -> u8 {
        self.geometry().width
    }

    /// The height of the bounding box.
    #[inline]
    pub const fn height(&self) -> u8 {
        self.geometry().height
    }

    /// The empty columns of the turning box to the left of the cells.
    #[inline]
    pub const fn left(&self) -> u8 {
        self.geometry().left
    }

    /// The empty rows of the turning box below the cells.
    #[inline]
    pub const fn bottom(&self) -> u8 {
        self.geometry().bottom
    }

    /// The side length of the turning box.
    #[inline]
    pub const fn box_size(&self) -> u8 {
        self.geometry().box_size
    }

    /// Returns a piece of this shape, with its leftmost cells in column `x` and its lowest cells in
    /// row `y`.
    #[inline]
    pub const fn at(&self, x: u8, y: u8) -> Piece {
        Piece { shape: *self, x, y }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.picture().fmt(f)
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?} {self}", self.kind(), self.orientation())
    }
}

//! Pieces: their kinds, orientations and positions.

mod kind;

use core::fmt;

pub use self::kind::{Kind, Kinds};
use crate::list::List;
use crate::rotation::{MAX_CELLS, Shape};

/// Which way a piece faces. Every piece spawns facing north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Orientation {
    /// The spawn orientation, often written `0`.
    North,
    /// One clockwise turn from spawn, often written `R`.
    East,
    /// Two turns from spawn, often written `2`.
    South,
    /// One anticlockwise turn from spawn, often written `L`.
    West,
}

impl Orientation {
    /// All four in clockwise order, so that `ALL[orientation as usize] == orientation`.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The orientation after a turn.
    #[inline]
    pub const fn turned(self, turn: Turn) -> Self {
        Self::ALL[(self as usize + turn as usize) % 4]
    }

    /// The orientation's name in kick tables: `0`, `R`, `2` or `L`.
    pub const fn symbol(self) -> &'static str {
        ["0", "R", "2", "L"][self as usize]
    }
}

/// A rotation of a piece. The discriminant is the number of clockwise quarter turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Turn {
    /// A quarter turn clockwise.
    Clockwise = 1,
    /// A half turn.
    Half = 2,
    /// A quarter turn anticlockwise.
    Anticlockwise = 3,
}

impl Turn {
    /// All three, the quarter turns first.
    pub const ALL: [Turn; 3] = [Turn::Clockwise, Turn::Anticlockwise, Turn::Half];
}

/// Whether a lock counts as a spin, and if so as a mini or a full one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Spin {
    /// No spin.
    #[default]
    None,
    /// A mini T-spin.
    Mini,
    /// A full T-spin.
    Full,
}

/// A [`Shape`] at a position on the board.
///
/// ```
/// use tetris_core::{Kind, Orientation, rotation::SRS};
///
/// let piece = SRS.shape(Kind::T, Orientation::North).at(3, 0);
/// assert_eq!(piece.cells(), [(4, 1), (3, 0), (4, 0), (5, 0)]);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    pub(crate) shape: Shape,
    pub(crate) x: u8,
    pub(crate) y: u8,
}

impl Piece {
    /// The piece's shape, which is an entry in a rotation table.
    #[inline]
    pub const fn shape(self) -> Shape {
        self.shape
    }

    /// Which kind of piece this is.
    #[inline]
    pub const fn kind(self) -> Kind {
        self.shape.kind()
    }

    /// Which way it faces.
    #[inline]
    pub const fn orientation(self) -> Orientation {
        self.shape.orientation()
    }

    /// The column of its leftmost cells.
    #[inline]
    pub const fn x(self) -> u8 {
        self.x
    }

    /// The row of its lowest cells.
    #[inline]
    pub const fn y(self) -> u8 {
        self.y
    }

    /// The piece's 1 to 8 cells as `(x, y)`, top row first and left to right. The list can be used as
    /// a slice or in a `for` loop, and compared with an array.
    #[inline]
    pub fn cells(self) -> List<(u8, u8), MAX_CELLS> {
        let mut cells = List::default();
        let mut add = |x, y| _ = cells.extend(&[(self.x.wrapping_add(x), self.y.wrapping_add(y))]);
        #[cfg(not(target_os = "none"))]
        if self.shape.is_tetromino() {
            self.shape.geometry().four_cells.into_iter().for_each(|(x, y)| add(x as u8, y));
            return cells;
        }
        for y in (0..self.shape.height()).rev() {
            (0..self.shape.width()).filter(|&x| self.shape.has_cell(x, y)).for_each(|x| add(x, y));
        }
        cells
    }

    /// Whether one of the piece's cells is at `(x, y)`.
    #[inline]
    pub fn covers(self, x: u8, y: u8) -> bool {
        self.shape.has_cell(x.wrapping_sub(self.x), y.wrapping_sub(self.y))
    }

    /// The piece moved by `right` columns and `up` rows, either of which may be negative. Past the
    /// left wall or the floor the coordinates wrap around, so the result fits on no board.
    #[inline]
    #[must_use]
    pub const fn moved(self, right: i8, up: i8) -> Piece {
        self.shape.at(self.x.wrapping_add_signed(right), self.y.wrapping_add_signed(up))
    }

    /// The piece with its shape replaced, keeping its turning box in the same position.
    #[inline]
    pub(crate) const fn with_shape(self, shape: Shape) -> Piece {
        let x = self.x.wrapping_add(shape.left()).wrapping_sub(self.shape.left());
        shape.at(x, self.y.wrapping_add(shape.bottom()).wrapping_sub(self.shape.bottom()))
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?} at ({}, {})", self.kind(), self.orientation(), self.x, self.y)
    }
}

/// Where to lock a piece. This is the argument of [`Engine::place`](crate::Engine::place).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Placement {
    /// The kind of the piece in play, or of the piece that using hold would bring into play.
    pub kind: Kind,
    /// Which way it faces.
    pub orientation: Orientation,
    /// The column of its leftmost cells.
    pub x: u8,
    /// The row of its lowest cells.
    pub y: u8,
    /// The spin to score for this placement.
    pub spin: Spin,
}

impl Placement {
    /// A placement without a spin.
    #[inline]
    pub const fn new(kind: Kind, orientation: Orientation, x: u8, y: u8) -> Self {
        Self { kind, orientation, x, y, spin: Spin::None }
    }

    /// The same placement, scored as this spin.
    #[inline]
    #[must_use]
    pub const fn with_spin(self, spin: Spin) -> Self {
        Self { spin, ..self }
    }
}

impl From<Piece> for Placement {
    #[inline]
    fn from(piece: Piece) -> Self {
        Self::new(piece.kind(), piece.orientation(), piece.x, piece.y)
    }
}

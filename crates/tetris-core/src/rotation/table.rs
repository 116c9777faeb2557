//! The 28 shapes of a rotation system, made from pictures.

use super::entry::{Entry, Handle};
use super::picture::Picture;
use super::{Shape, TableError};
use crate::piece::{Kind, Orientation, Piece, Turn};

/// The 28 shapes of a rotation system: seven kinds in four orientations.
///
/// To play with your own, put it in a bundle of [`Tables`](crate::rules::Tables), which can also
/// hold kicks, speeds and points.
#[derive(Debug, PartialEq, Eq)]
pub struct Table([Entry; 28]);

impl Table {
    /// Reads the pictures of I, J, L, O, S, T and Z, in that order.
    ///
    /// Each kind has 1, 2 or 4 square pictures of 2 to 5 rows, drawn side by side, one space apart.
    /// The first is the spawn orientation, and the rest follow clockwise. With fewer than four, the
    /// pictures repeat. The square stays in place when the piece rotates, so the position of the
    /// cells within it matters.
    ///
    /// ```
    /// use tetris_core::{Kind, Orientation, rotation::Table};
    ///
    /// #[rustfmt::skip]
    /// const MINE: Table = Table::from_pictures([
    ///     &[".... .#..",
    ///       "#### .#..",
    ///       ".... .#..",
    ///       ".... .#.."],
    ///     &["#.. .## ... .#.", "### .#. ### .#.", "... .#. ..# ##."],
    ///     &["..# .#. ... ##.", "### .#. ### .#.", "... .## #.. .#."],
    ///     &["##", "##"],
    ///     &[".## #..", "##. ##.", "... .#."],
    ///     &[".#. .#. ... .#.", "### .## ### ##.", "... .#. .#. .#."],
    ///     &["##. ..#", ".## .##", "... .#."],
    /// ]);
    /// assert_eq!(MINE.shape(Kind::I, Orientation::West).left(), 1);
    /// ```
    ///
    /// # Panics
    ///
    /// Panics if a picture is invalid, naming the piece and the problem. In a `const`, this is a
    /// compile error.
    #[track_caller]
    pub const fn from_pictures(pictures: [&[&str]; 7]) -> Table {
        match Self::try_from_pictures(pictures) {
            Ok(table) => table,
            Err(error) => error.panic(),
        }
    }

    /// Like [`from_pictures`](Self::from_pictures), but returns an error instead of panicking.
    pub const fn try_from_pictures(pictures: [&[&str]; 7]) -> Result<Table, TableError> {
        Self::read(pictures, false)
    }

    /// Reads one square picture for each of I, J, L, O, S, T and Z, and rotates the whole square to
    /// make the other three orientations.
    ///
    /// ```
    /// use tetris_core::rotation::{SRS, Table};
    ///
    /// const MINE: Table = Table::by_turning([
    ///     &["....", "####", "....", "...."],
    ///     &["#..", "###", "..."],
    ///     &["..#", "###", "..."],
    ///     &["##", "##"],
    ///     &[".##", "##.", "..."],
    ///     &[".#.", "###", "..."],
    ///     &["##.", ".##", "..."],
    /// ]);
    /// assert_eq!(MINE, SRS);
    /// ```
    ///
    /// # Panics
    ///
    /// Panics if a picture is invalid, naming the piece and the problem. In a `const`, this is a
    /// compile error. The example fails with "the picture of Z in state 0: the cells form an S":
    ///
    /// ```compile_fail,E0080
    /// # use tetris_core::rotation::Table;
    /// const MINE: Table = Table::by_turning([
    /// #   &["....", "####", "....", "...."], &["#..", "###", "..."], &["..#", "###", "..."],
    /// #   &["##", "##"], &[".##", "##.", "..."], &[".#.", "###", "..."],
    ///     // ...
    ///     &[".##", "##.", "..."],
    /// ]);
    /// ```
    #[track_caller]
    pub const fn by_turning(pictures: [&[&str]; 7]) -> Table {
        match Self::try_by_turning(pictures) {
            Ok(table) => table,
            Err(error) => error.panic(),
        }
    }

    /// Like [`by_turning`](Self::by_turning), but returns an error instead of panicking.
    pub const fn try_by_turning(pictures: [&[&str]; 7]) -> Result<Table, TableError> {
        Self::read(pictures, true)
    }

    const fn read(pictures: [&[&str]; 7], by_turning: bool) -> Result<Table, TableError> {
        let (mut shapes, mut index) = ([Entry::MISSING; 28], 0);
        while index < 28 {
            let (kind, turns, rows) = (Kind::ALL[index / 4], index % 4, pictures[index / 4]);
            let count = match Picture::count_side_by_side(rows) {
                Ok(2 | 4) if by_turning => {
                    return Err(TableError::picture(kind, None, "a piece must have one picture"));
                }
                Ok(count) => count,
                Err(fault) => return Err(TableError::picture(kind, None, fault)),
            };
            let picture = if by_turning && turns > 0 {
                Ok(Self::picture_of(&shapes[index - 1]).turned())
            } else {
                Picture::from_side_by_side(rows, turns % count)
            };
            let orientation = Orientation::ALL[turns];
            let fault = match picture {
                Ok(picture) => match picture.check_tetromino(kind) {
                    Ok(()) => {
                        (shapes[index], index) =
                            (Entry::new(kind, orientation, picture), index + 1);
                        continue;
                    }
                    Err(fault) => fault,
                },
                Err(fault) => fault,
            };
            return Err(TableError::picture(kind, Some(orientation), fault));
        }
        Ok(Table(shapes))
    }

    /// The shape of one tetromino in one orientation. Any other kind gives a shape with no cells.
    #[inline(always)]
    pub const fn shape(&'static self, kind: Kind, orientation: Orientation) -> Shape {
        let index = kind as usize * 4 + orientation as usize;
        let entry = if index < 28 { &self.0[index] } else { &Entry::MISSING };
        Shape(Handle::to(entry, kind, orientation))
    }

    /// A tetromino's pictures, clockwise from the spawn orientation.
    pub(super) const fn pictures(&self, kind: Kind) -> [Picture; 4] {
        let [a, b, c, d] = &self.0.as_chunks().0[kind as usize];
        [Self::picture_of(a), Self::picture_of(b), Self::picture_of(c), Self::picture_of(d)]
    }

    const fn picture_of(entry: &Entry) -> Picture {
        entry.geometry.picture(entry.geometry.masks)
    }

    /// All 28 shapes, ordered by [`Kind::ALL`] and then by [`Orientation::ALL`].
    pub const fn shapes(&'static self) -> [Shape; 28] {
        let (mut shapes, mut index) = ([self.shape(Kind::I, Orientation::North); 28], 0);
        while index < 28 {
            shapes[index] = self.shape(Kind::ALL[index / 4], Orientation::ALL[index % 4]);
            index += 1;
        }
        shapes
    }

    /// Rotates a piece without kicks, so its turning box stays where it is. The result might not
    /// [fit](crate::Board::fits). [`Rules::turn`](crate::Rules::turn) also tries the kicks.
    ///
    /// ```
    /// use tetris_core::{Kind, Orientation, Turn, rotation::SRS};
    ///
    /// let flat = SRS.shape(Kind::I, Orientation::North).at(3, 5);
    /// assert_eq!(SRS.turn(flat, Turn::Clockwise).cells(), [(5, 6), (5, 5), (5, 4), (5, 3)]);
    /// ```
    #[inline]
    pub const fn turn(&'static self, piece: Piece, turn: Turn) -> Piece {
        piece.with_shape(self.shape(piece.kind(), piece.orientation().turned(turn)))
    }
}

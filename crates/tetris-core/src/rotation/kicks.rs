//! Wall kicks: where a piece moves when its rotation is blocked.

use super::{Shape, offsets};
use crate::{Board, Capacity, Kind, Orientation, Piece, Turn};

/// A built-in kick system: the other positions to try when a rotation is blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Kicks {
    /// No kicks: a blocked rotation fails.
    None,
    /// The five kick tests of SRS. 180° rotations use TETR.IO's kicks.
    Srs,
    /// TETR.IO's SRS+: like `Srs`, but with symmetric kicks for the I piece.
    SrsPlus,
    /// TGM's kicks: one column right, then one column left. The I piece never kicks. Nor does a
    /// flat J, L or T whose first blocked cell, in reading order, is in the centre column.
    Ars,
    /// Pushes the piece back inside the side walls. Fails if the rotated piece also overlaps the
    /// stack or the floor.
    WallPush,
    /// Tries moving left, by at most the width that the piece gained in the rotation, and then up,
    /// by at most the height that it gained.
    Nudge,
}

/// A rotation that succeeded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kicked {
    pub piece: Piece,
    /// The index of the kick test that fitted. 0 is the rotation in place.
    pub test: u8,
}

impl Kicked {
    /// Moves a blocked piece by the first of `offsets` that makes it fit.
    #[inline(never)]
    pub fn by_list<C: Capacity>(
        board: &Board<C>,
        turned: Piece,
        offsets: &[(i8, i8)],
    ) -> Option<Self> {
        first_fit(board, turned, offsets.iter().copied())
    }
}

impl Kicks {
    /// The `(right, up)` offsets to try, in order, starting with `(0, 0)`. Each offset moves the
    /// piece's turning box. `WallPush` and `Nudge` compute their kicks instead of listing them, so
    /// they return only `(0, 0)`.
    ///
    /// ```
    /// use tetris_core::{Kind, Orientation, Turn, rotation::Kicks};
    ///
    /// let tests = Kicks::Srs.offsets(Kind::T, Orientation::North, Turn::Clockwise);
    /// assert_eq!(tests, [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)]);
    /// ```
    #[inline]
    pub const fn offsets(self, kind: Kind, from: Orientation, turn: Turn) -> &'static [(i8, i8)] {
        use Kicks::{Ars, Nudge, Srs, SrsPlus, WallPush};
        use Turn::{Anticlockwise, Clockwise, Half};
        let from = from as usize;
        match (self, kind, turn) {
            (Kicks::None | WallPush | Nudge, ..) | (_, Kind::O, _) => offsets::IN_PLACE,
            (Ars, Kind::I, _) | (Srs, Kind::I, Half) => offsets::IN_PLACE,
            (Ars, ..) => offsets::ARS,
            (Srs, Kind::I, Clockwise) => &offsets::SRS_I_CLOCKWISE[from],
            (Srs, Kind::I, Anticlockwise) => &offsets::SRS_I_ANTICLOCKWISE[from],
            (SrsPlus, Kind::I, Clockwise) => &offsets::PLUS_I_CLOCKWISE[from],
            (SrsPlus, Kind::I, Anticlockwise) => &offsets::PLUS_I_ANTICLOCKWISE[from],
            (SrsPlus, Kind::I, Half) => &offsets::PLUS_I_HALF[from],
            (Srs | SrsPlus, _, Clockwise) => &offsets::SRS_CLOCKWISE[from],
            (Srs | SrsPlus, _, Anticlockwise) => &offsets::SRS_ANTICLOCKWISE[from],
            (Srs | SrsPlus, _, Half) => &offsets::HALF[from],
        }
    }

    /// The offsets without the leading `(0, 0)`, or `None` if a fixed list cannot describe this
    /// kick.
    pub(crate) fn as_list(self, from: &Shape, turn: Turn) -> Option<&'static [(i8, i8)]> {
        let is_list = match self {
            Kicks::WallPush | Kicks::Nudge => false,
            Kicks::Ars => !has_centre_column_rule(from),
            Kicks::None | Kicks::Srs | Kicks::SrsPlus => true,
        };
        is_list.then(|| &self.offsets(from.kind(), from.orientation(), turn)[1..])
    }

    /// Tries to kick `turned`, which is the shape `from` rotated in place and is known not to fit.
    #[inline(never)]
    pub(crate) fn kick<C: Capacity>(
        self,
        board: &Board<C>,
        from: &Shape,
        turned: Piece,
        turn: Turn,
    ) -> Option<Kicked> {
        match self {
            Kicks::WallPush => push_inside_walls(board, turned),
            Kicks::Nudge => {
                let wider = turned.shape.width() as i8 - from.width() as i8;
                let longer = turned.shape.height() as i8 - from.height() as i8;
                let left = (1..wider + 1).map(|step| (-step, 0));
                first_fit(board, turned, left.chain((1..longer + 1).map(|step| (0, step))))
            }
            Kicks::Ars if centre_column_blocks(board, from, turned) => None,
            _ => {
                let tests = self.offsets(from.kind(), from.orientation(), turn);
                first_fit(board, turned, tests[1..].iter().copied())
            }
        }
    }
}

fn first_fit<C: Capacity>(
    board: &Board<C>,
    turned: Piece,
    kicks: impl Iterator<Item = (i8, i8)>,
) -> Option<Kicked> {
    (1..)
        .zip(kicks)
        .map(|(test, (right, up))| Kicked { piece: turned.moved(right, up), test })
        .find(|kicked| board.fits(kicked.piece))
}

/// Under ARS, a flat J, L or T does not kick if its first blocked cell is in the centre column.
fn has_centre_column_rule(from: &Shape) -> bool {
    matches!(from.kind(), Kind::J | Kind::L | Kind::T) && from.width() == 3
}

fn centre_column_blocks<C: Capacity>(board: &Board<C>, from: &Shape, turned: Piece) -> bool {
    let centre = turned.x.wrapping_sub(turned.shape.left()).wrapping_add(1);
    has_centre_column_rule(from)
        && (turned.cells().into_iter())
            .find(|&(x, y)| board.is_blocked(x, y))
            .is_some_and(|(x, _)| x == centre)
}

fn push_inside_walls<C: Capacity>(board: &Board<C>, turned: Piece) -> Option<Kicked> {
    let meets_stack = turned.cells().into_iter().any(|(x, y)| board.is_filled(x, y));
    // A piece that pokes through the left wall has wrapped around to a negative `i8`.
    let x = (turned.x as i8).max(0) as u8;
    let piece = turned.shape.at(x.min(board.width() - turned.shape.width()), turned.y);
    (!meets_stack && board.fits(piece)).then_some(Kicked { piece, test: 1 })
}

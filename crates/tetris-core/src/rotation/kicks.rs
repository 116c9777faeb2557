//! Where a piece goes when its turn is blocked.

use super::{Shape, offsets};
use crate::{Board, Capacity, Kind, Orientation, Piece, Turn};

/// What is tried when a turn is blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Kicks {
    /// Nothing: the turn is refused.
    None,
    /// The five tests of SRS, and TETR.IO's for half turns.
    Srs,
    /// TETR.IO's SRS+: as `Srs`, with symmetric tests for I.
    SrsPlus,
    /// One right, then one left; never for I, nor where the centre column blocks a J, L or T.
    Ars,
    /// Back inside the side walls, unless the turn also meets the stack or the floor.
    WallPush,
    /// Left by up to as much as the turn widened the piece, or up by as much as it lengthened it.
    Nudge,
}

/// A turn that succeeded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kicked {
    pub piece: Piece,
    /// Which test fitted, from 0 for the turn in place.
    pub test: u8,
}

impl Kicked {
    /// The first of these offsets at which a blocked piece fits.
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
    /// The `(right, up)` offsets of the turning box that are tried in order, `(0, 0)` first.
    /// `WallPush` and `Nudge` are not lists, and give that first one alone.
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

    /// The offsets after the turn in place, unless a list cannot say what these kicks do.
    pub(crate) fn as_list(self, from: &Shape, turn: Turn) -> Option<&'static [(i8, i8)]> {
        let is_list = match self {
            Kicks::WallPush | Kicks::Nudge => false,
            Kicks::Ars => !has_centre_column_rule(from),
            Kicks::None | Kicks::Srs | Kicks::SrsPlus => true,
        };
        is_list.then(|| &self.offsets(from.kind(), from.orientation(), turn)[1..])
    }

    /// Finds a place for `turned`, which is `from` turned in place and does not fit there.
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

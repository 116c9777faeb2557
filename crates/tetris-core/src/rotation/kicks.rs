//! Wall kicks: where a piece moves when its rotation is blocked.

use super::{KickLists, Shape, offsets};
use crate::custom::Custom;
use crate::piece::{Kind, Orientation, Turn};

/// The other positions to try when a rotation is blocked: a built-in system, or your own lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "owned-tables", expect(clippy::large_enum_variant, reason = "no allocator"))]
#[repr(u8)]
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
    /// Tries the twelve places that are one or two steps away: sideways before down, and down before
    /// up, in the direction of the turn first. It suits pieces of any shape.
    Nearby,
    /// Your own lists, from [`Rules::with_tables`](crate::Rules::with_tables), and the built-in
    /// system for any turn that has no list.
    #[non_exhaustive]
    Own(Custom<KickLists>, KickSystem),
}

/// The built-in choices of [`Kicks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum KickSystem {
    None,
    Srs,
    SrsPlus,
    Ars,
    WallPush,
    Nudge,
    Nearby,
}

impl Kicks {
    /// The `(right, up)` offsets to try, in order, starting with `(0, 0)`. Each offset moves the
    /// piece's turning box. `WallPush` and `Nudge` compute their kicks instead of listing them, so
    /// they return only `(0, 0)`. A kind after the seven tetrominoes kicks as T does, unless it has
    /// a list of its own.
    ///
    /// ```
    /// use tetris_core::{Kind, Orientation, Turn, rotation::Kicks};
    ///
    /// let tests = Kicks::Srs.offsets(Kind::T, Orientation::North, Turn::Clockwise);
    /// assert_eq!(tests, [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)]);
    /// ```
    #[inline]
    pub const fn offsets(&self, kind: Kind, from: Orientation, turn: Turn) -> &[(i8, i8)] {
        self.offsets_like(kind, if (kind as u8) < 7 { kind } else { Kind::T }, from, turn)
    }

    /// The offsets for one shape's turn. Any shape but a tetromino kicks as T does, unless it has a
    /// list of its own.
    #[inline]
    pub(crate) const fn offsets_of(&self, from: &Shape, turn: Turn) -> &[(i8, i8)] {
        self.offsets_like(from.kind(), model_for(from), from.orientation(), turn)
    }

    /// The own list of `kind` if there is one, and otherwise the offsets of `model`.
    #[inline(always)]
    const fn offsets_like(
        &self,
        kind: Kind,
        model: Kind,
        from: Orientation,
        turn: Turn,
    ) -> &[(i8, i8)] {
        use KickSystem::{Ars, Nearby, Nudge, Srs, SrsPlus, WallPush};
        use Turn::{Anticlockwise, Clockwise, Half};
        if let Some(own) = self.own_list(kind, model, from, turn) {
            return own;
        }
        let from = from as usize;
        match (self.system(), model, turn) {
            (KickSystem::None | WallPush | Nudge, ..) | (_, Kind::O, _) => offsets::IN_PLACE,
            (Ars, Kind::I, _) | (Srs, Kind::I, Half) => offsets::IN_PLACE,
            (Ars, ..) => offsets::ARS,
            (Nearby, _, Anticlockwise) => &offsets::NEARBY_ANTICLOCKWISE,
            (Nearby, ..) => &offsets::NEARBY_CLOCKWISE,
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

    /// The system that applies to every turn without a list of your own. It is never `Own`.
    pub const fn built_in(&self) -> Self {
        match self.system() {
            KickSystem::None => Self::None,
            KickSystem::Srs => Self::Srs,
            KickSystem::SrsPlus => Self::SrsPlus,
            KickSystem::Ars => Self::Ars,
            KickSystem::WallPush => Self::WallPush,
            KickSystem::Nudge => Self::Nudge,
            KickSystem::Nearby => Self::Nearby,
        }
    }

    /// The built-in system that computes this turn's kicks. `None` if [`offsets`](Self::offsets)
    /// lists them.
    #[inline]
    pub(crate) fn computed_by(&self, from: &Shape, turn: Turn) -> Option<KickSystem> {
        let computes = match self.system() {
            KickSystem::WallPush | KickSystem::Nudge => true,
            KickSystem::Ars => has_centre_column_rule(from),
            KickSystem::None | KickSystem::Srs | KickSystem::SrsPlus | KickSystem::Nearby => false,
        };
        let is_own =
            || self.own_list(from.kind(), model_for(from), from.orientation(), turn).is_some();
        (computes && !is_own()).then_some(self.system())
    }

    #[inline]
    const fn own_list(
        &self,
        kind: Kind,
        model: Kind,
        from: Orientation,
        turn: Turn,
    ) -> Option<&[(i8, i8)]> {
        let Self::Own(lists, _) = self else { return None };
        match lists.get().get(kind, from, turn) {
            None => lists.get().get(model, from, turn),
            own => own,
        }
    }

    #[inline]
    pub(crate) const fn system(&self) -> KickSystem {
        match self {
            Self::None => KickSystem::None,
            Self::Srs => KickSystem::Srs,
            Self::SrsPlus => KickSystem::SrsPlus,
            Self::Ars => KickSystem::Ars,
            Self::WallPush => KickSystem::WallPush,
            Self::Nudge => KickSystem::Nudge,
            Self::Nearby => KickSystem::Nearby,
            Self::Own(_, system) => *system,
        }
    }
}

/// The tetromino whose kicks a shape has.
#[inline(always)]
const fn model_for(shape: &Shape) -> Kind {
    if shape.is_tetromino() { shape.kind() } else { Kind::T }
}

/// Under ARS, a flat J, L or T does not kick if its first blocked cell is in the centre column.
fn has_centre_column_rule(from: &Shape) -> bool {
    matches!(from.kind(), Kind::J | Kind::L | Kind::T) && from.width() == 3 && from.is_tetromino()
}

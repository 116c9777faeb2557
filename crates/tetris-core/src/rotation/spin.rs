//! The choices of what counts as a spin.

use crate::piece::{Kind, Spin};

/// Which rotations count as spins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Spins {
    /// No rotation counts as a spin.
    None,
    /// T-spins only: at least three of the four corners around the T's centre must be blocked. The
    /// spin is full if both corners beside the T's nub are blocked, or if a 90° rotation used the
    /// fifth kick test. Otherwise it is a mini.
    ThreeCorner,
    /// Like `ThreeCorner`, but the T must also be unable to fall. Only one kick upgrades a mini to
    /// a full spin: one column sideways and two rows down, on a 90° rotation from north or south.
    TSpins,
    /// Like `TSpins`, and any other piece scores a mini if it is immobile: unable to move left,
    /// right, up or down.
    AllMini,
    /// Like `AllMini`, and an immobile T scores a mini even without three blocked corners.
    AllMiniPlus,
    /// Like `AllMini`, but immobile pieces other than T score a full spin.
    All,
    /// Like `AllMiniPlus`, but immobile pieces other than T score a full spin.
    AllPlus,
}

impl Spins {
    /// The spin that a tetromino scores for rotating into a position where it cannot move. For a T,
    /// this applies only if the three-corner rule gives no spin. Any other piece scores as I does.
    #[inline]
    pub const fn when_immobile(self, kind: Kind) -> Spin {
        match (self, kind) {
            (Self::AllMiniPlus | Self::AllPlus, Kind::T) => Spin::Mini,
            (Self::None | Self::ThreeCorner | Self::TSpins, _) | (_, Kind::T) => Spin::None,
            (Self::AllMini | Self::AllMiniPlus, _) => Spin::Mini,
            (Self::All | Self::AllPlus, _) => Spin::Full,
        }
    }
}

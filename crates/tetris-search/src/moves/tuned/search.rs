//! How one batch is to be searched.

use tetris_core::rotation::SRS;
use tetris_core::{Kind, Orientation, Piece};

use super::kicks::{Family, THREE_WIDE};
use super::support::Tuned;

#[derive(Clone, Copy, Debug)]
pub(super) struct Search {
    pub tuned: Tuned,
    pub spawn: Piece,
    pub start: Start,
    /// The lowest row that the words hold.
    pub floor: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Start {
    /// The stack is so far below the spawn that every place in open air can be reached.
    Sky,
    Spawn,
    SpawnAndDrop,
}

impl Search {
    #[inline(always)]
    pub fn kind(&self) -> Kind {
        self.spawn.kind()
    }

    #[inline(always)]
    pub fn family(&self) -> Family {
        if self.kind() == Kind::I { self.tuned.i_family } else { THREE_WIDE }
    }

    #[inline(always)]
    pub fn tells_spins(&self) -> bool {
        self.tuned.spins && self.kind() == Kind::T
    }

    /// How a clockwise turn without a kick moves the bounding box, as `(right, up)`.
    #[inline(always)]
    pub fn turn_in_place(&self, from: usize) -> (i8, i8) {
        let [from, to] =
            [from, from + 1].map(|index| SRS.shape(self.kind(), Orientation::ALL[index]));
        (to.left() as i8 - from.left() as i8, to.bottom() as i8 - from.bottom() as i8)
    }

    /// The orientations that differ in their cells.
    #[inline(always)]
    pub fn distinct_orientations(&self) -> usize {
        match self.kind() {
            Kind::O => 1,
            Kind::I | Kind::S | Kind::Z => 2,
            Kind::J | Kind::L | Kind::T => 4,
        }
    }
}

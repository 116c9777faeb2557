//! How one batch is to be searched.

use tetris_core::rotation::SRS;
use tetris_core::{Kind, Orientation, Piece, Spin};

use super::kicks::{Family, THREE_WIDE};
use super::support::Tuned;
use crate::moves::set::can_spin;

/// How far above the stack a piece can be kicked and turned.
pub(super) const CLIMB: u8 = 3;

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
    /// The search of a low stack.
    #[inline(always)]
    pub fn from_sky(tuned: Tuned, spawn: Piece) -> Self {
        Self { tuned, spawn, start: Start::Sky, floor: 0 }
    }

    /// The search for stacks that reach `rows` with the `CLIMB`, and the rows that it must hold.
    /// `drops` says whether a new piece falls a row at once.
    #[inline(always)]
    pub fn for_rows(self, rows: u8, drops: bool) -> (Self, u8) {
        if rows + u8::from(drops) <= self.spawn.y() {
            return (self, rows);
        }
        let start = if drops { Start::SpawnAndDrop } else { Start::Spawn };
        (Self { start, ..self }, rows.max(self.spawn.y()) + 1)
    }

    /// Whether the piece could touch the ceiling, which the flood does not know of.
    #[inline(always)]
    pub fn is_near(&self, ceiling: u8, stack_height: u8) -> bool {
        (stack_height + CLIMB).max(self.spawn.y()) > ceiling - 4
    }

    /// Whether the piece might be unable to move as it enters. The flood takes every such place
    /// to have been reached by a turn.
    #[inline(always)]
    pub fn may_enter_immobile(&self, stack_height: u8) -> bool {
        self.when_immobile() != Spin::None && stack_height > self.spawn.y().saturating_add(1)
    }

    #[inline(always)]
    pub fn when_immobile(&self) -> Spin {
        self.tuned.spins.when_immobile(self.kind())
    }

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
        can_spin(self.tuned.spins, self.kind())
    }

    /// Whether the piece is a T whose spin depends on how it came to its place.
    #[inline(always)]
    pub fn judges_corners(&self) -> bool {
        self.kind() == Kind::T && self.tells_spins()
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

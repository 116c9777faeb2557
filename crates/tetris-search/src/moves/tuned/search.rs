//! The parameters of the search of one batch: the piece, where it starts and which rows are stored.

use tetris_core::rotation::{SRS, Spins};
use tetris_core::{Kind, Orientation, Piece, Spin};

use super::kicks::{Family, THREE_WIDE};
use super::support::Tuned;

/// How many rows above the stack a piece can get by kicks and rotations.
pub(super) const CLIMB: u8 = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Search {
    pub tuned: Tuned,
    pub spawn: Piece,
    pub start: Start,
    /// The lowest board row that is stored in the words. Rows below it have no room for the piece.
    pub floor: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Start {
    /// Start from the whole top row. The stack is so far below the spawn position that every
    /// position above the stack is reachable.
    Sky,
    Spawn,
    SpawnAndDrop,
}

impl Search {
    /// A search that starts from `Start::Sky`, which suits a low stack.
    #[inline(always)]
    pub fn from_sky(tuned: Tuned, spawn: Piece) -> Self {
        Self { tuned, spawn, start: Start::Sky, floor: 0 }
    }

    /// Chooses the start for a batch whose tallest stack plus `CLIMB` is `rows` high. Returns the
    /// search and the number of rows that its words must hold.
    ///
    /// `drops` says whether a new piece falls one row as soon as it spawns.
    #[inline(always)]
    pub fn for_rows(self, rows: u8, drops: bool) -> (Self, u8) {
        if rows + u8::from(drops) <= self.spawn.y() {
            return (self, rows);
        }
        let start = if drops { Start::SpawnAndDrop } else { Start::Spawn };
        (Self { start, ..self }, rows.max(self.spawn.y()) + 1)
    }

    /// Whether the piece could touch the ceiling. The flood fill does not check for the ceiling, so
    /// it cannot search such a board.
    #[inline(always)]
    pub fn may_touch_ceiling(&self, ceiling: u8, stack_height: u8) -> bool {
        (stack_height + CLIMB).max(self.spawn.y()) > ceiling - 4
    }

    /// Whether the piece might spawn immobile, under rules where that matters for spins. The flood
    /// fill assumes that every immobile position was reached by a rotation, so it would wrongly
    /// report a spin.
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
    pub fn detects_spins(&self) -> bool {
        let (spins, kind) = (self.tuned.spins, self.kind());
        (kind == Kind::T && spins != Spins::None) || spins.when_immobile(kind) != Spin::None
    }

    /// Whether the piece is a T that needs the corner check. Its spin then depends on the last move
    /// as well as on its position.
    #[inline(always)]
    pub fn judges_corners(&self) -> bool {
        self.kind() == Kind::T && self.detects_spins()
    }

    /// How a clockwise rotation without a kick moves the bounding box, as `(right, up)`.
    #[inline(always)]
    pub fn turn_in_place(&self, from: usize) -> (i8, i8) {
        let [from, to] =
            [from, from + 1].map(|index| SRS.shape(self.kind(), Orientation::ALL[index]));
        (to.left() as i8 - from.left() as i8, to.bottom() as i8 - from.bottom() as i8)
    }

    /// The number of orientations that have different shapes.
    #[inline(always)]
    pub fn distinct_orientations(&self) -> usize {
        match self.kind() {
            Kind::O => 1,
            Kind::I | Kind::S | Kind::Z => 2,
            _ => 4,
        }
    }
}

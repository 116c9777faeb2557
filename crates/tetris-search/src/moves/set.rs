//! Sets of placements, as bitboards.

use std::fmt;

use tetris_core::{Kind, Orientation, Placement, Spin};

pub(super) const SPINS: [Spin; 3] = [Spin::None, Spin::Mini, Spin::Full];

/// A set of piece positions (orientation, column and row), for a board of any size.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Places {
    /// For each orientation, a mask of the columns that have a position in the set.
    used: [u64; 4],
    rows: [[u64; 64]; 4],
}

impl Places {
    pub const EMPTY: Self = Self { used: [0; 4], rows: [[0; 64]; 4] };

    pub fn contains(&self, Placement { orientation, x, y, .. }: Placement) -> bool {
        let rows = self.rows[orientation as usize].get(usize::from(x));
        rows.is_some_and(|rows| rows.unbounded_shr(y.into()) & 1 != 0)
    }

    /// Adds a position, and returns whether it is new. Its column and row must be below 64.
    #[inline]
    pub fn insert(&mut self, Placement { orientation, x, y, .. }: Placement) -> bool {
        self.used[orientation as usize] |= 1 << x;
        let rows = &mut self.rows[orientation as usize][usize::from(x)];
        let is_new = *rows >> y & 1 == 0;
        *rows |= 1 << y;
        is_new
    }

    /// Removes and returns the first position, ordered by orientation, then left to right, then top
    /// to bottom.
    #[inline]
    pub fn pop(&mut self, kind: Kind) -> Option<Placement> {
        let orientation = self.used.iter().position(|&columns| columns != 0)?;
        let x = self.used[orientation].trailing_zeros();
        let rows = &mut self.rows[orientation][x as usize];
        let y = rows.ilog2();
        *rows ^= 1 << y;
        self.used[orientation] ^= u64::from(*rows == 0) << x;
        Some(Placement::new(kind, Orientation::ALL[orientation], x as u8, y as u8))
    }
}

/// The placements of one piece on one board, as returned by
/// [`MoveGenerator::moves`](crate::MoveGenerator::moves).
#[derive(Clone, PartialEq, Eq)]
pub struct Moves {
    kind: Kind,
    len: usize,
    by_spin: [Places; 3],
}

impl Moves {
    pub(super) fn new(kind: Kind) -> Self {
        Self { kind, len: 0, by_spin: [Places::EMPTY; 3] }
    }

    #[inline]
    pub(super) fn insert(&mut self, placement: Placement) {
        self.len += usize::from(self.by_spin[placement.spin as usize].insert(placement));
    }

    /// The number of placements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no placements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether the set has exactly this placement, with the same orientation and spin.
    pub fn contains(&self, placement: Placement) -> bool {
        placement.kind == self.kind && self.by_spin[placement.spin as usize].contains(placement)
    }

    /// The placements, ordered by spin, then orientation, then left to right, then top to bottom.
    pub fn iter(&self) -> Placements {
        self.clone().into_iter()
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}

impl IntoIterator for Moves {
    type Item = Placement;
    type IntoIter = Placements;

    fn into_iter(self) -> Placements {
        Placements(self)
    }
}

impl IntoIterator for &Moves {
    type Item = Placement;
    type IntoIter = Placements;

    fn into_iter(self) -> Placements {
        self.iter()
    }
}

/// The iterator over [`Moves`].
#[derive(Clone, Debug)]
pub struct Placements(Moves);

impl Iterator for Placements {
    type Item = Placement;

    #[inline]
    fn next(&mut self) -> Option<Placement> {
        let Moves { kind, len, by_spin } = &mut self.0;
        *len = len.checked_sub(1)?;
        (by_spin.iter_mut().zip(SPINS))
            .find_map(|(places, spin)| Some(places.pop(*kind)?.with_spin(spin)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len, Some(self.0.len))
    }
}

impl ExactSizeIterator for Placements {}

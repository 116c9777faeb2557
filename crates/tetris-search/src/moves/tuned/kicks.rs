//! The kick tables of `tetris_core`, converted at compile time to offsets of the bounding box.

use tetris_core::rotation::{Kicks, SRS};
use tetris_core::{Kind, Orientation, Turn};

/// A group of pieces that share a kick table. This is an integer because a const generic parameter
/// cannot be an enum.
pub(super) type Family = u8;

/// J, L, S, T and Z, whose kicks are the same in SRS and SRS+.
pub(super) const THREE_WIDE: Family = 0;
pub(super) const SRS_I: Family = 1;
pub(super) const PLUS_I: Family = 2;

/// The most columns that a rotation, with its kick, can move the bounding box.
pub(super) const REACH: usize = 4;

/// The kick tests for one rotation, from orientation `from` to orientation `to`.
pub(super) struct Tests {
    pub from: usize,
    pub to: usize,
    pub len: usize,
    /// How each test moves the bounding box, as `(right, up)`, in the order they are tried.
    pub moves: [(i8, i8); 6],
}

impl Tests {
    pub const fn leaving(family: Family, from: usize, turn: Turn) -> Self {
        let (kicks, kind) = match family {
            SRS_I => (Kicks::Srs, Kind::I),
            PLUS_I => (Kicks::SrsPlus, Kind::I),
            _ => (Kicks::Srs, Kind::T),
        };
        let to = (from + turn as usize) % 4;
        let before = SRS.shape(kind, Orientation::ALL[from]);
        let after = SRS.shape(kind, Orientation::ALL[to]);
        let offsets = kicks.offsets(kind, Orientation::ALL[from], turn);
        let mut tests = Self { from, to, len: 0, moves: [(0, 0); 6] };
        while tests.len < offsets.len() {
            let (right, up) = offsets[tests.len];
            let right = right + after.left() as i8 - before.left() as i8;
            assert!(right.unsigned_abs() as usize <= REACH);
            tests.moves[tests.len] = (right, up + after.bottom() as i8 - before.bottom() as i8);
            tests.len += 1;
        }
        tests
    }

    pub const fn entering(family: Family, to: usize, turn: Turn) -> Self {
        Self::leaving(family, (to + 4 - turn as usize) % 4, turn)
    }

    /// Given a mask of the columns where this rotation starts, the columns where it can end.
    #[inline(always)]
    pub fn columns_from(&self, columns: u16) -> u16 {
        let mut ends = 0;
        for &(right, _) in &self.moves[..self.len] {
            ends |= if right < 0 { columns >> -right } else { columns << right };
        }
        ends
    }
}

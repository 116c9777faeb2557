//! The core's kick lists as moves of the bounding box, worked out at compile time.

use tetris_core::rotation::{Kicks, SRS};
use tetris_core::{Kind, Orientation, Turn};

/// Pieces that turn alike. They are numbers, as const generics must be.
pub(super) type Family = u8;

/// J, L, S, T and Z, under either rule.
pub(super) const THREE_WIDE: Family = 0;
pub(super) const SRS_I: Family = 1;
pub(super) const PLUS_I: Family = 2;

/// The most columns that a turn and its kick move a bounding box.
pub(super) const REACH: usize = 4;

/// One turn's tests.
pub(super) struct Tests {
    pub from: usize,
    pub to: usize,
    pub len: usize,
    /// As `(right, up)`.
    pub moves: [(i8, i8); 6],
}

impl Tests {
    pub const fn from(family: Family, from: usize, turn: Turn) -> Self {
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

    pub const fn into(family: Family, to: usize, turn: Turn) -> Self {
        Self::from(family, (to + 4 - turn as usize) % 4, turn)
    }

    /// The columns in which this turn can end, if it starts in any of these.
    #[inline(always)]
    pub fn columns_from(&self, columns: u16) -> u16 {
        let mut ends = 0;
        for &(right, _) in &self.moves[..self.len] {
            ends |= if right < 0 { columns >> -right } else { columns << right };
        }
        ends
    }
}

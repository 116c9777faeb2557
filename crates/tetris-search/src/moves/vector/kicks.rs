//! A rotation's kick tests, as moves of the piece's bounding box.
//!
//! The flood fill reads any tests from a [`Motion`](super::motion::Motion). It is also compiled with
//! the tests of SRS and SRS+ as constants, which makes a kick about three times as fast.

use tetris_core::rotation::{Kicks, SRS, Shape};
use tetris_core::{Kind, Orientation, Turn};

/// One place to try, as `(right, up)`. The first test of a rotation is the turn without a kick.
pub(super) type Test = (i8, i8);

/// Which tests a copy of the flood fill is compiled for. This is an integer because a const generic
/// parameter cannot be an enum.
pub(super) type Family = u8;

/// Whatever the `Motion` has.
pub(super) const ANY_KICKS: Family = 0;
/// J, L, S, T and Z, whose kicks are the same in SRS and SRS+.
pub(super) const THREE_WIDE: Family = 1;
pub(super) const SRS_I: Family = 2;
pub(super) const PLUS_I: Family = 3;

/// The test that kicks a piece's turning box by `(right, up)`. `None` if it would leave any board.
pub(super) const fn test_of(from: Shape, to: Shape, (right, up): (i8, i8)) -> Option<Test> {
    let right = right as i32 + to.left() as i32 - from.left() as i32;
    let up = up as i32 + to.bottom() as i32 - from.bottom() as i32;
    if right.abs() < 64 && up.abs() < 64 { Some((right as i8, up as i8)) } else { None }
}

/// The orientation from which `turn` leads to `to`.
pub(super) const fn before_turn(to: usize, turn: Turn) -> usize {
    (to + 4 - turn as usize) % 4
}

/// The tests of one rotation of a family.
pub(super) struct FixedTests([Test; 6], usize);

impl FixedTests {
    pub const fn into(family: Family, to: usize, turn: Turn) -> Self {
        let (kicks, kind) = match family {
            SRS_I => (Kicks::Srs, Kind::I),
            PLUS_I => (Kicks::SrsPlus, Kind::I),
            _ => (Kicks::Srs, Kind::T),
        };
        let (from, to) = (Orientation::ALL[before_turn(to, turn)], Orientation::ALL[to]);
        let (offsets, mut tests) = (kicks.offsets(kind, from, turn), Self([(0, 0); 6], 0));
        while tests.1 < offsets.len() {
            let test = test_of(SRS.shape(kind, from), SRS.shape(kind, to), offsets[tests.1]);
            tests.0[tests.1] = test.expect("the kicks of SRS are short");
            tests.1 += 1;
        }
        tests
    }

    #[inline(always)]
    pub fn all(&self) -> &[Test] {
        &self.0[..self.1]
    }
}

/// Given a mask of the columns where a rotation starts, the columns where it can end. Others may be
/// included.
#[inline(always)]
pub(super) fn columns_after(tests: &[Test], columns: u64) -> u64 {
    tests.iter().fold(0, |ends, &(right, _)| ends | columns.rotate_left(right as u32))
}

//! Works out where rotations lead. A kick test applies only from reached positions where every
//! earlier test was blocked.

use fearless_simd::Simd;
use tetris_core::Turn;

use super::flood::Flood;
use super::kicks::{ANY_KICKS, Family, FixedTests, Test, before_turn, columns_after};
use super::lanes::Lanes;
use super::motion::{Condition, FIFTH_TEST, Rotation};
use super::word::Word;

impl<S: Simd, W: Word, const N: usize> Flood<'_, S, W, N> {
    /// The rows of column `x` that a rotation into `facing` leads to. If `is_judging`, those reached
    /// by a kick that upgrades a mini T-spin come second. The result is right only in the `wanted` rows, where the
    /// piece must fit. Unless `FAMILY` is `ANY_KICKS`, `FACING` must equal `facing`.
    #[inline(always)]
    pub(super) fn turned_into<const FAMILY: Family, const FACING: usize>(
        &self,
        facing: usize,
        x: usize,
        wanted: Lanes<S, W>,
        is_judging: bool,
    ) -> [Lanes<S, W>; 2] {
        if FAMILY == ANY_KICKS {
            return self.by_any_kicks(facing, x, wanted);
        }
        let fixed = &const { fixed_into(FAMILY, FACING) };
        let first = self.by_fixed_kicks(fixed[0].all(), (FACING, TURNS[0]), x);
        let second = self.by_fixed_kicks(fixed[1].all(), (FACING, TURNS[1]), x);
        let (mut plain, fifth) = (first[0] | second[0], first[1] | second[1]);
        if self.turns_half {
            let half = self.by_fixed_kicks(fixed[2].all(), (FACING, TURNS[2]), x);
            plain |= half[0] | half[1];
        }
        let upgrades = is_judging && self.search.motion.fifth_test_upgrades[FACING];
        if upgrades { [plain, fifth] } else { [plain | fifth, self.zero] }
    }

    /// For each orientation, the columns that a rotation can lead to from these `columns` of
    /// `facing`.
    #[inline(always)]
    pub(super) fn columns_after_turns<const FAMILY: Family, const FACING: usize>(
        &self,
        facing: usize,
        columns: u64,
    ) -> [u64; 4] {
        let (motion, mut ends) = (self.search.motion, [0; 4]);
        let fixed = &const { fixed_from(FAMILY, FACING) };
        for (turn, fixed) in TURNS.into_iter().zip(fixed) {
            let to = (facing + turn as usize) % 4;
            let tests = match FAMILY {
                ANY_KICKS => motion.rotation(to, turn).map(|rotation| motion.tests(rotation)),
                _ => (turn != Turn::Half || self.turns_half).then_some(fixed.all()),
            };
            ends[to] = tests.map_or(0, |tests| columns_after(tests, columns));
        }
        ends
    }

    /// A list of kicks can be long, so this skips the tests that lead to no wanted row.
    #[inline(always)]
    fn by_any_kicks(&self, facing: usize, x: usize, wanted: Lanes<S, W>) -> [Lanes<S, W>; 2] {
        let (motion, mut plain, mut upgraded) = (self.search.motion, self.zero, self.zero);
        for turn in TURNS {
            let Some(rotation) = motion.rotation(facing, turn) else { continue };
            let (tests, from) = (motion.tests(rotation), before_turn(facing, turn));
            for (index, &(right, up)) in tests.iter().enumerate() {
                let mut rows = self.reached.beside(from, x, -right).raised(up) & wanted;
                if !rows.any() {
                    continue;
                }
                for &earlier in &tests[..index] {
                    rows = rows & !self.fits_at_test(facing, x, tests[index], earlier);
                }
                if rotation.condition.is_some() && index > 0 {
                    rows = rows & self.may_kick(rotation, facing, x, right);
                }
                if rotation.upgrades_spin(index) { upgraded |= rows } else { plain |= rows }
            }
        }
        [plain, upgraded]
    }

    /// The rows of column `x` that one rotation leads to, with those of its fifth test apart. The
    /// tests are spelt out, because the compiler does not reliably unroll a loop over them.
    #[inline(always)]
    fn by_fixed_kicks(&self, tests: &[Test], turn: (usize, Turn), x: usize) -> [Lanes<S, W>; 2] {
        let first_two = self.by_test::<0>(tests, turn, x) | self.by_test::<1>(tests, turn, x);
        let next_two = self.by_test::<2>(tests, turn, x) | self.by_test::<3>(tests, turn, x);
        [
            first_two | next_two | self.by_test::<5>(tests, turn, x),
            self.by_test::<FIFTH_TEST>(tests, turn, x),
        ]
    }

    #[inline(always)]
    fn by_test<const INDEX: usize>(
        &self,
        tests: &[Test],
        (to, turn): (usize, Turn),
        x: usize,
    ) -> Lanes<S, W> {
        let Some(&(right, up)) = tests.get(INDEX) else { return self.zero };
        let mut rows = self.reached.beside(before_turn(to, turn), x, -right).raised(up);
        for &earlier in &tests[..INDEX] {
            rows = rows & !self.fits_at_test(to, x, (right, up), earlier);
        }
        rows
    }

    /// The rows of column `x` that `test` leads to from a position where `other` would fit.
    #[inline(always)]
    fn fits_at_test(&self, facing: usize, x: usize, test: Test, other: Test) -> Lanes<S, W> {
        self.fits.beside(facing, x, other.0 - test.0).raised(test.1 - other.1)
    }

    /// The rows where a rotation's condition allows the kick that moves `right`, into column `x`.
    /// Such kicks only go sideways.
    #[inline(always)]
    fn may_kick(&self, rotation: &Rotation, facing: usize, x: usize, right: i8) -> Lanes<S, W> {
        let (motion, is_push) =
            (self.search.motion, rotation.condition == Some(Condition::WallPush));
        let (outline, pushed) = (&motion.outlines[facing % 4], right - motion.tests(rotation)[0].0);
        let wall = if pushed > 0 { 0 } else { self.width() - usize::from(outline.shape.width()) };
        if is_push && x != wall {
            return self.zero;
        }
        // Left of the wall, this wraps around.
        let in_place = x.wrapping_add_signed((-pushed).into());
        let (mut forbidden, mut any_blocked) = (self.zero, self.zero);
        for &(right, up) in outline.cells() {
            let blocked = match self.stack[..self.width()].get(in_place.wrapping_add(right.into()))
            {
                Some(column) => column.down(up.into()),
                None if is_push => self.zero,
                None => !self.zero,
            };
            if is_push || right + outline.shape.left() == 1 {
                forbidden |= blocked & !any_blocked;
            }
            any_blocked |= blocked;
        }
        !forbidden
    }
}

const TURNS: [Turn; 3] = [Turn::Clockwise, Turn::Anticlockwise, Turn::Half];

/// The tests of the rotations into `to`, in the order of `TURNS`.
const fn fixed_into(family: Family, to: usize) -> [FixedTests; 3] {
    [
        FixedTests::into(family, to, TURNS[0]),
        FixedTests::into(family, to, TURNS[1]),
        FixedTests::into(family, to, TURNS[2]),
    ]
}

/// The kick tests for each turn in `TURNS`, for a piece in the orientation `from`.
const fn fixed_from(family: Family, from: usize) -> [FixedTests; 3] {
    [
        FixedTests::into(family, (from + TURNS[0] as usize) % 4, TURNS[0]),
        FixedTests::into(family, (from + TURNS[1] as usize) % 4, TURNS[1]),
        FixedTests::into(family, (from + TURNS[2] as usize) % 4, TURNS[2]),
    ]
}

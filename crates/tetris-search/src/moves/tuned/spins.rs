//! Classifies the landings as spins, after the flood fill has finished.

use fearless_simd::Simd;
use tetris_core::rotation::Spins;
use tetris_core::{Kind, Spin};

use super::column_bits::ColumnBits;
use super::flood::Flood;
use super::kicks::THREE_WIDE;
use super::lanes::Lanes;
use super::planes::Stack;
use super::search::Start;
use super::sweep::entering;

/// For each orientation, the four corners around a T's centre, as `(right, up)` from the bottom
/// left of its bounding box. The two front corners, on the side the T points to, come first.
const CORNERS: [[(i8, i8); 4]; 4] = [
    [(0, 1), (2, 1), (0, -1), (2, -1)],
    [(1, 0), (1, 2), (-1, 0), (-1, 2)],
    [(0, 0), (2, 0), (0, 2), (2, 2)],
    [(0, 0), (0, 2), (2, 0), (2, 2)],
];

impl<S: Simd, W: ColumnBits> Flood<'_, S, W> {
    /// The landings in column `x`, as `[no spin, mini, full spin]`. One position can be in all
    /// three, because the spin depends on the last move.
    #[inline(always)]
    pub(super) fn landings_by_spin(
        &self,
        stack: &Stack<S, W>,
        orientation: usize,
        x: usize,
    ) -> [Lanes<S, W>; 3] {
        let landings = self.landings(orientation, x);
        let mut by_spin = match self.search.kind() {
            Kind::T => self.by_corners(stack, landings, orientation, x),
            _ => [landings, self.zero, self.zero],
        };
        if let spin @ (Spin::Mini | Spin::Full) = self.search.when_immobile() {
            // A position that the piece cannot move out of can only have been reached by a
            // rotation.
            let fits = |right| self.fits.beside(orientation, x, right);
            let immobile = by_spin[0] & !(fits(-1) | fits(1) | fits(0).down(1));
            by_spin[0] = by_spin[0] ^ immobile;
            by_spin[if spin == Spin::Mini { 1 } else { 2 }] |= immobile;
        }
        by_spin
    }

    #[inline(always)]
    fn by_corners(
        &self,
        stack: &Stack<S, W>,
        landings: Lanes<S, W>,
        orientation: usize,
        x: usize,
    ) -> [Lanes<S, W>; 3] {
        let [a, b, c, d] = self.blocked_corners(stack, orientation, x);
        let both_front = a & b;
        let slots = landings & (both_front & (c | d) | (a | b) & c & d);
        if !slots.any() {
            return [landings, self.zero, self.zero];
        }
        let [turned, by_fifth_test] = match orientation {
            0 => self.turned_into::<THREE_WIDE, 0>(x),
            1 => self.turned_into::<THREE_WIDE, 1>(x),
            2 => self.turned_into::<THREE_WIDE, 2>(x),
            _ => self.turned_into::<THREE_WIDE, 3>(x),
        };
        // The fifth kick test moves a T down when it ends facing east or west, and up when it ends
        // facing north or south. The downward kick always upgrades a mini to a full spin, but the
        // upward one does so only under `Spins::ThreeCorner`.
        let is_upgraded = orientation % 2 == 1 || self.search.tuned.spins == Spins::ThreeCorner;
        let [turned, by_fifth_test] =
            if is_upgraded { [turned, by_fifth_test] } else { [turned | by_fifth_test, self.zero] };
        [
            landings & (!slots | self.moved_into(orientation, x)),
            slots & turned & !both_front,
            slots & (turned & both_front | by_fifth_test),
        ]
    }

    #[inline(always)]
    fn blocked_corners(
        &self,
        stack: &Stack<S, W>,
        orientation: usize,
        x: usize,
    ) -> [Lanes<S, W>; 4] {
        let mut blocked = [!self.zero; 4];
        for (corner, (right, up)) in blocked.iter_mut().zip(CORNERS[orientation]) {
            if let Some(&column) = stack.get(x.wrapping_add_signed(right.into())) {
                // A corner below the floor counts as blocked. One above the stored rows counts as
                // empty.
                *corner = if up < 0 { !(!column).up(-up) } else { column.up(-up) };
            }
        }
        blocked
    }

    /// The rows of column `x` that can be reached without a rotation as the last move: by a
    /// sideways move, by a fall, or by spawning there.
    #[inline(always)]
    fn moved_into(&self, orientation: usize, x: usize) -> Lanes<S, W> {
        let moved = self.shifted_into(orientation, x) | self.reached.at(orientation, x).down(1);
        let is_spawn = (orientation, x) == (0, self.search.spawn.x().into());
        if is_spawn && self.search.start != Start::Sky {
            moved | entering(self.search, self.fits.at(0, x))
        } else {
            moved
        }
    }
}

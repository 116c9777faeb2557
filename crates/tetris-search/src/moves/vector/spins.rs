//! Classifies the landings as spins, after the flood fill has finished.

use fearless_simd::Simd;
use tetris_core::Spin;

use super::flood::Flood;
use super::kicks::{ANY_KICKS, THREE_WIDE};
use super::lanes::Lanes;
use super::sweep::entering;
use super::word::{USUAL, Word};

impl<S: Simd, W: Word, const N: usize> Flood<'_, S, W, N> {
    /// The rows of column `x` where the piece can lock.
    #[inline(always)]
    pub(super) fn landings(&self, facing: usize, x: usize) -> Lanes<S, W> {
        self.reached.at(facing, x).lowest_of_each_run()
    }

    /// The landings in column `x`, as `[no spin, mini, full spin]`. One position can be in all
    /// three, because the spin depends on the last move.
    #[inline(always)]
    pub(super) fn landings_by_spin(&self, facing: usize, x: usize) -> [Lanes<S, W>; 3] {
        let (motion, landings) = (self.search.motion, self.landings(facing, x));
        let mut by_spin = [landings, self.zero, self.zero];
        if let Some(corners) = &motion.corners
            && let [slots, both_front] = self.slots(&corners[facing], facing, x)
            && slots.any()
        {
            let [turned, upgraded] = match (N == USUAL && motion.family == THREE_WIDE, facing) {
                (true, 0) => self.turned_into::<THREE_WIDE, 0>(0, x, slots, true),
                (true, 1) => self.turned_into::<THREE_WIDE, 1>(1, x, slots, true),
                (true, 2) => self.turned_into::<THREE_WIDE, 2>(2, x, slots, true),
                (true, _) => self.turned_into::<THREE_WIDE, 3>(3, x, slots, true),
                (false, _) => self.turned_into::<ANY_KICKS, 0>(facing, x, slots, true),
            };
            by_spin = [
                landings & (!slots | self.moved_into(facing, x)),
                slots & turned & !both_front,
                slots & (turned & both_front | upgraded),
            ];
        }
        if motion.when_immobile != Spin::None {
            // A position that the piece cannot move out of can only have been reached by a
            // rotation.
            let beside = self.fits.beside(facing, x, -1) | self.fits.beside(facing, x, 1);
            let immobile = by_spin[0] & !(beside | self.fits.at(facing, x).down(1));
            by_spin[0] = by_spin[0] ^ immobile;
            match motion.when_immobile {
                Spin::Mini => by_spin[1] |= immobile,
                _ => by_spin[2] |= immobile,
            }
        }
        by_spin
    }

    /// The landings with three corners blocked, and the rows where both front corners are.
    #[inline(always)]
    fn slots(&self, corners: &[(i8, i8); 4], facing: usize, x: usize) -> [Lanes<S, W>; 2] {
        let above_ceiling = self.zero.rows_from(self.search.ceiling - self.search.floor);
        let mut blocked = [!self.zero; 4];
        for (corner, &(right, up)) in blocked.iter_mut().zip(corners) {
            if let Some(&column) = self.stack.get(x.wrapping_add_signed(right.into())) {
                // A corner below the floor counts as blocked.
                *corner = match up {
                    ..0 => !(!column).up(1),
                    _ => (column | above_ceiling).down(up as u32),
                };
            }
        }
        let [a, b, c, d] = blocked;
        [self.landings(facing, x) & (a & b & (c | d) | (a | b) & c & d), a & b]
    }

    /// The rows of column `x` that can be reached without a rotation as the last move: by a
    /// sideways move, by a fall, or by spawning there.
    #[inline(always)]
    fn moved_into(&self, facing: usize, x: usize) -> Lanes<S, W> {
        let beside = self.reached.beside(facing, x, -1) | self.reached.beside(facing, x, 1);
        let moved = beside | self.reached.at(facing, x).down(1);
        let is_spawn = (facing, x) == (0, self.search.spawn.x().into());
        if is_spawn && self.search.sky.is_none() {
            moved | entering(self.search, self.fits.at(0, x))
        } else {
            moved
        }
    }
}

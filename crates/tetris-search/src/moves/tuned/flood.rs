//! The flood fill. From the start positions, it applies sideways moves, falls and rotations until
//! it reaches no new position. A *sweep* applies only the sideways moves and falls.
//!
//! A position is given by the bottom left of the piece's bounding box. Every function here is
//! inlined, so that it is compiled for the SIMD instructions that were chosen at run time.

use fearless_simd::Simd;
use tetris_core::rotation::SRS;
use tetris_core::{Orientation, Turn};

use super::column_bits::{ColumnBits, WIDTH};
use super::kicks::{Family, PLUS_I, SRS_I, THREE_WIDE, Tests};
use super::lanes::Lanes;
use super::planes::{Plane, Planes, Stack};
use super::search::{Search, Start};
use super::sweep::{find_fits, starts, sweep};

const FIFTH_TEST: usize = 4;

pub(super) struct Flood<'a, S: Simd, W: ColumnBits> {
    pub search: &'a Search,
    pub zero: Lanes<S, W>,
    /// The positions where the piece overlaps neither the stack nor a wall.
    pub fits: &'a mut Planes<S, W>,
    pub reached: &'a mut Planes<S, W>,
    /// For each orientation, a mask of the columns where some board has a position that fits but
    /// has not been reached.
    unfinished: [u16; 4],
    /// For each orientation, the unfinished columns to visit, because a rotation into them may have
    /// become possible since their last visit.
    pending: [u16; 4],
    /// All ones in the lanes whose boards are still being searched, and zero in the others.
    active_lanes: Lanes<S, W>,
}

impl<'a, S: Simd, W: ColumnBits> Flood<'a, S, W> {
    /// `fits` and `reached` are working space, and must start empty.
    #[inline(always)]
    pub fn new(search: &'a Search, [fits, reached]: [&'a mut Planes<S, W>; 2]) -> Self {
        let zero = fits.at(0, 0);
        Self {
            search,
            zero,
            fits,
            reached,
            unfinished: [0; 4],
            pending: [0; 4],
            active_lanes: zero,
        }
    }

    /// Finds the reachable positions on one vector of boards. Not for the O piece, which needs only
    /// a sweep.
    #[inline(always)]
    pub fn run(&mut self, stack: &Stack<S, W>) {
        let kind = self.search.kind();
        let distinct = self.search.distinct_orientations();
        for orientation in 0..4 {
            // The first orientation that has the same shape as this one.
            let twin = orientation % distinct;
            *self.fits.plane_mut(orientation) = match twin == orientation {
                true => find_fits(stack, SRS.shape(kind, Orientation::ALL[orientation])),
                false => *self.fits.plane_mut(twin),
            };
            if twin == orientation || self.search.start != Start::Sky {
                let places = self.first_places(orientation);
                self.sweep(orientation, places);
            } else {
                // With `Start::Sky` the piece starts above the stack in every column and
                // orientation, so orientations of the same shape reach the same positions.
                *self.reached.plane_mut(orientation) = *self.reached.plane_mut(twin);
                self.unfinished[orientation] = self.unfinished[twin];
            }
        }
        self.pending = self.unfinished;
        match self.search.family() {
            SRS_I => self.finish::<SRS_I>(),
            PLUS_I => self.finish::<PLUS_I>(),
            _ => self.finish::<THREE_WIDE>(),
        }
    }

    /// The rows of column `x` where the piece can lock. For I, S and Z this includes the opposite
    /// orientation, which has the same shape.
    #[inline(always)]
    pub fn landings(&self, orientation: usize, x: usize) -> Lanes<S, W> {
        // For T, J and L this is past the last orientation, where `at` returns no rows.
        let same_shape = orientation + self.search.distinct_orientations();
        (self.reached.at(orientation, x) | self.reached.at(same_shape, x)).lowest_of_each_run()
    }

    #[inline(always)]
    fn sweep(&mut self, orientation: usize, from: Plane<S, W>) {
        let fits = self.fits.plane_mut(orientation);
        let reached = sweep(fits, from);
        self.unfinished[orientation] = differing_columns(fits, &reached);
        *self.reached.plane_mut(orientation) = reached;
    }

    /// The positions that seed an orientation's first sweep: the start positions, or else a
    /// clockwise rotation without a kick from the previous orientation. The sweep discards any
    /// where the piece does not fit.
    #[inline(always)]
    fn first_places(&mut self, orientation: usize) -> Plane<S, W> {
        if orientation == 0 || self.search.start == Start::Sky {
            return starts(self.search, self.fits.plane_mut(0));
        }
        let (mut places, (right, up)) =
            ([self.zero; WIDTH], self.search.turn_in_place(orientation - 1));
        for (x, places) in places.iter_mut().enumerate() {
            *places = self.reached.beside(orientation - 1, x, -right).up(up);
        }
        places
    }

    /// Tries rotations and kicks into the few positions that the sweeps did not reach, until no
    /// column is pending.
    #[inline(always)]
    fn finish<const FAMILY: Family>(&mut self) {
        // When the stack is near the spawn, kicks keep lifting the piece to new positions in
        // mid-air. Those matter only on a board that still has an unreached landing, or for
        // classifying T-spins. Otherwise the search can stop early.
        let may_stop_early = self.search.start != Start::Sky && !self.search.judges_corners();
        self.active_lanes = !self.zero;
        while self.pending != [0; 4] {
            if may_stop_early {
                self.active_lanes = self.unreached_landings().whole_lanes();
                if !self.active_lanes.any() {
                    return;
                }
            }
            // Orientation 2 is last, because quarter turns reach it only from 1 and 3.
            self.visit_pending::<FAMILY, 0>();
            self.visit_pending::<FAMILY, 1>();
            self.visit_pending::<FAMILY, 3>();
            self.visit_pending::<FAMILY, 2>();
        }
    }

    /// The rows that have a resting position, in any column or orientation, that is not yet
    /// reached.
    #[inline(always)]
    fn unreached_landings(&self) -> Lanes<S, W> {
        let (mut rows, distinct) = (self.zero, self.search.distinct_orientations());
        for orientation in 0..distinct {
            for x in 0..WIDTH {
                let reached =
                    self.reached.at(orientation, x) | self.reached.at(orientation + distinct, x);
                rows |= self.fits.at(orientation, x).lowest_of_each_run() & !reached;
            }
        }
        rows
    }

    /// Tries every rotation into the pending columns of orientation `O`, and spreads from the new
    /// positions. The first loop does not branch on whether a column gained a position, because
    /// that branch would be hard to predict.
    #[inline(always)]
    fn visit_pending<const FAMILY: Family, const O: usize>(&mut self) {
        let mut gained = 0;
        for x in columns(std::mem::take(&mut self.pending[O])) {
            let (fits, before) = (self.fits.at(O, x), self.reached.at(O, x));
            let [turned, by_fifth_test] = self.turned_into::<FAMILY, O>(x);
            let new = (turned | by_fifth_test) & fits & self.active_lanes & !before;
            self.reached.plane_mut(O)[x] = (before | new).fall_through(fits);
            gained |= u16::from(new.any()) << x;
        }
        if gained == 0 {
            return;
        }
        let mut can_spread = self.zero;
        for x in columns(gained) {
            let open_beside =
                |right| self.fits.beside(O, x, right) & !self.reached.beside(O, x, right);
            can_spread |= self.reached.at(O, x) & (open_beside(-1) | open_beside(1));
            self.unfinished[O] &=
                !(u16::from(!self.reached.at(O, x).differs_from(self.fits.at(O, x))) << x);
        }
        if can_spread.any() {
            let before = *self.reached.plane_mut(O);
            self.sweep(O, before);
            gained |= differing_columns(&before, self.reached.plane_mut(O));
        }
        self.mark_pending(gained, &const { Tests::leaving(FAMILY, O, Turn::Clockwise) });
        self.mark_pending(gained, &const { Tests::leaving(FAMILY, O, Turn::Anticlockwise) });
        if self.search.tuned.half_turn {
            self.mark_pending(gained, &const { Tests::leaving(FAMILY, O, Turn::Half) });
        }
    }

    /// Marks as pending the unfinished columns that this rotation can lead to from `columns`.
    #[inline(always)]
    fn mark_pending(&mut self, columns: u16, tests: &Tests) {
        self.pending[tests.to] |= tests.columns_from(columns) & self.unfinished[tests.to];
    }

    /// The rows of column `x` that a sideways move leads to. The caller must check that the piece
    /// fits there.
    #[inline(always)]
    pub fn shifted_into(&self, orientation: usize, x: usize) -> Lanes<S, W> {
        self.reached.beside(orientation, x, -1) | self.reached.beside(orientation, x, 1)
    }

    /// The rows of column `x` that a rotation into orientation `O` leads to. The caller must check
    /// that the piece fits there.
    ///
    /// The second element holds the rows reached by the fifth kick test of a quarter turn, which
    /// can upgrade a mini T-spin to a full one. The first holds those reached by any other test.
    #[inline(always)]
    pub fn turned_into<const FAMILY: Family, const O: usize>(&self, x: usize) -> [Lanes<S, W>; 2] {
        let mut turned =
            self.kicked_into(x, &const { Tests::entering(FAMILY, O, Turn::Clockwise) });
        if self.search.tuned.anticlockwise {
            let more =
                self.kicked_into(x, &const { Tests::entering(FAMILY, O, Turn::Anticlockwise) });
            turned = [turned[0] | more[0], turned[1] | more[1]];
        }
        if self.search.tuned.half_turn {
            let more = self.kicked_into(x, &const { Tests::entering(FAMILY, O, Turn::Half) });
            turned[0] |= more[0] | more[1];
        }
        turned
    }

    /// Like `turned_into`, for a single rotation. A kick test applies only from reached positions
    /// where every earlier test was blocked.
    #[inline(always)]
    fn kicked_into(&self, x: usize, tests: &Tests) -> [Lanes<S, W>; 2] {
        let mut kicked = [self.zero; 2];
        for test in 0..tests.len {
            let (right, up) = tests.moves[test];
            let mut sources = self.reached.beside(tests.from, x, -right);
            for earlier in 0..test {
                let (other_right, other_up) = tests.moves[earlier];
                sources =
                    sources & !self.fits.beside(tests.to, x, other_right - right).up(-other_up);
            }
            kicked[usize::from(test == FIFTH_TEST)] |= sources.up(up);
        }
        kicked
    }
}

#[inline(always)]
fn columns(mask: u16) -> impl Iterator<Item = usize> {
    crate::bits::ones(mask.into()).map(|x| x.min(WIDTH - 1))
}

#[inline(always)]
fn differing_columns<S: Simd, W: ColumnBits>(a: &Plane<S, W>, b: &Plane<S, W>) -> u16 {
    let mut columns = 0;
    for x in (0..WIDTH).rev() {
        columns = columns * 2 + u16::from(a[x].differs_from(b[x]));
    }
    columns
}

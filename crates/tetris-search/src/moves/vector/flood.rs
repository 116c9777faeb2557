//! The flood fill. From the start positions, it applies sideways moves, falls and rotations until
//! it reaches no new position. A *sweep* applies only the sideways moves and falls.
//!
//! A position is given by the bottom left of the piece's bounding box. Every function here is
//! inlined, so that it is compiled for the SIMD instructions that were chosen at run time.

use fearless_simd::Simd;
use tetris_core::Turn;

use super::kicks::{ANY_KICKS, Family, PLUS_I, SRS_I, THREE_WIDE};
use super::lanes::Lanes;
use super::planes::{MARGIN, Planes};
use super::search::Search;
use super::sweep::{LEFT, RIGHT, find_fits, pass, start, sweep};
use super::word::{USUAL, Word, columns_in_use};
use crate::bits::ones;

/// Kicks lifted the piece too near the top of the words, so a longer word is needed.
pub(super) struct TooHigh;

/// Masks of columns, for each orientation. They are apart from [`Flood`] so that the compiler can keep
/// that in registers.
#[derive(Default)]
struct Work {
    /// Where some board has a position that fits but has not been reached.
    unfinished: [u64; 4],
    /// The unfinished columns to visit, because a rotation into them may have become possible since
    /// their last visit.
    pending: [u64; 4],
}

/// `N` is the most columns.
pub(super) struct Flood<'a, S: Simd, W: Word, const N: usize> {
    pub search: &'a Search<'a>,
    pub zero: Lanes<S, W>,
    /// The boards' filled cells, from the left wall. Solid columns follow the last.
    pub stack: &'a mut [Lanes<S, W>],
    /// The positions where the piece is inside the board and overlaps no filled cell.
    pub fits: Planes<'a, S, W, N>,
    pub reached: Planes<'a, S, W, N>,
    pub turns_half: bool,
    /// All ones in the lanes whose boards are still being searched, and zero in the others.
    pub active_lanes: Lanes<S, W>,
}

impl<S: Simd, W: Word, const N: usize> Flood<'_, S, W, N> {
    #[inline(always)]
    pub fn width(&self) -> usize {
        columns_in_use::<N>(self.search.width)
    }

    /// Finds the reachable positions on the boards in `stack`. Orientations that have the same
    /// cells end up merged into the first of them.
    #[inline(always)]
    pub fn run(&mut self) -> Result<(), TooHigh> {
        let (motion, width) = (self.search.motion, self.width());
        self.active_lanes = !self.zero;
        let work = &mut Work::default();
        for facing in 0..4 {
            let twin = motion.twins[facing] % 4;
            if twin == facing {
                let fits = self.fits.plane_mut(facing, width + MARGIN);
                find_fits(self.search, self.stack, &motion.outlines[facing], fits);
            } else {
                self.fits.copy_plane(twin, facing, width);
            }
            // When the search starts in the open air above the stack, two orientations with the
            // same shape reach the same positions, so one is copied from the other.
            if twin != facing && self.search.sky.is_some() {
                self.reached.copy_plane(twin, facing, width);
                work.unfinished[facing] = work.unfinished[twin];
                continue;
            }
            self.seed(facing);
            sweep(self.fits.plane(facing, width), self.reached.plane_mut(facing, width));
            work.unfinished[facing] = differing_columns(
                self.fits.plane(facing, width),
                self.reached.plane(facing, width),
            );
        }
        work.pending = work.unfinished;
        let is_done = match motion.family {
            THREE_WIDE if N == USUAL => self.turn_until_done::<THREE_WIDE>(work),
            SRS_I if N == USUAL => self.turn_until_done::<SRS_I>(work),
            PLUS_I if N == USUAL => self.turn_until_done::<PLUS_I>(work),
            _ => self.turn_until_done::<ANY_KICKS>(work),
        };
        if !is_done && self.search.sky.is_none() && self.is_near_the_top() {
            return Err(TooHigh);
        }
        for facing in (1..4).filter(|&facing| motion.twins[facing] != facing) {
            let first = motion.twins[facing];
            for x in 0..width {
                self.reached.set(first, x, self.reached.at(first, x) | self.reached.at(facing, x));
            }
        }
        Ok(())
    }

    /// Sets the positions that an orientation's first sweep starts from: the sky, the spawn, or a
    /// clockwise turn without a kick from the orientation before.
    #[inline(always)]
    fn seed(&mut self, facing: usize) {
        let (search, width) = (self.search, self.width());
        let turning = search.motion.rotation(facing, Turn::Clockwise).filter(|_| facing > 0);
        if let (None, Some(rotation)) = (search.sky, turning) {
            let (right, up) = search.motion.tests(rotation)[0];
            for x in 0..width {
                let before = self.reached.beside(facing - 1, x, -right.clamp(-4, 4));
                self.reached.set(facing, x, before.raised(up));
            }
        } else {
            start(search, self.fits.plane(facing, width), self.reached.plane_mut(facing, width));
        }
    }

    /// The positions in column `x + right` that fit and have not been reached.
    #[inline(always)]
    fn unreached(&self, facing: usize, x: usize, right: i8) -> Lanes<S, W> {
        self.fits.beside(facing, x, right) ^ self.reached.beside(facing, x, right)
    }

    /// Tries rotations and kicks into the positions that the sweeps did not reach, until no column
    /// is pending. Returns `true` if it stopped sooner, because every landing was reached.
    #[inline(always)]
    fn turn_until_done<const FAMILY: Family>(&mut self, work: &mut Work) -> bool {
        // Near the spawn, kicks keep lifting the piece to new positions in mid-air. Those matter
        // only on a board that still has an unreached landing, or for judging T-spins.
        let may_stop_early = self.search.sky.is_none() && self.search.motion.corners.is_none();
        while work.pending[0] | work.pending[1] | work.pending[2] | work.pending[3] != 0 {
            if may_stop_early {
                self.active_lanes = self.unreached_landings().whole_lanes();
                if !self.active_lanes.any() {
                    return true;
                }
            }
            // South is last, because quarter turns reach it only from east and west.
            if FAMILY == ANY_KICKS {
                for facing in [0, 1, 3, 2] {
                    self.visit_pending::<FAMILY, 0>(work, facing);
                }
            } else {
                self.visit_pending::<FAMILY, 0>(work, 0);
                self.visit_pending::<FAMILY, 1>(work, 1);
                self.visit_pending::<FAMILY, 3>(work, 3);
                self.visit_pending::<FAMILY, 2>(work, 2);
            }
        }
        false
    }

    /// Tries every rotation into the pending columns of an orientation, and spreads from the new
    /// positions. The first loop does not branch on whether a column gained a position, because
    /// that branch would be hard to predict.
    #[inline(always)]
    fn visit_pending<const FAMILY: Family, const FACING: usize>(
        &mut self,
        work: &mut Work,
        facing: usize,
    ) {
        let (width, facing, mut gained) = (self.width(), facing % 4, 0);
        for x in ones(std::mem::take(&mut work.pending[facing])).map(|x| x.min(width - 1)) {
            let (fits, before) = (self.fits.at(facing, x), self.reached.at(facing, x));
            let wanted = (fits ^ before) & self.active_lanes;
            let [plain, upgraded] = self.turned_into::<FAMILY, FACING>(facing, x, wanted, false);
            let new = (plain | upgraded) & wanted;
            self.reached.set(facing, x, (before | new).fall_through(fits));
            gained |= u64::from(new.any()) << x;
        }
        if gained == 0 {
            return;
        }
        let (mut to_left, mut to_right) = (self.zero, self.zero);
        for x in ones(gained).map(|x| x.min(width - 1)) {
            to_left |= self.reached.at(facing, x) & self.unreached(facing, x, -1);
            to_right |= self.reached.at(facing, x) & self.unreached(facing, x, 1);
            let is_finished = !self.unreached(facing, x, 0).any();
            work.unfinished[facing] &= !(u64::from(is_finished) << x);
        }
        if (to_left | to_right).any() {
            let mut before = [self.zero; N];
            before[..width].copy_from_slice(self.reached.plane(facing, width));
            let (fits, reached) =
                (self.fits.plane(facing, width), self.reached.plane_mut(facing, width));
            let mut goes_right = to_right.any();
            while (!goes_right || pass::<_, _, RIGHT>(fits, reached))
                && pass::<_, _, LEFT>(fits, reached)
            {
                goes_right = true;
            }
            gained |= differing_columns(&before[..width], reached);
        }
        let ends = self.columns_after_turns::<FAMILY, FACING>(facing, gained);
        for (to, ends) in ends.into_iter().enumerate() {
            work.pending[to] |= ends & work.unfinished[to];
        }
    }

    /// Whether a kick from a reached position could test a row that is on the board but above the
    /// words.
    #[inline(always)]
    fn is_near_the_top(&self) -> bool {
        let mut rows = self.zero;
        for facing in 0..4 {
            for &column in self.reached.plane(facing, self.width()) {
                rows |= column;
            }
        }
        let top_rows = rows.rows_from(W::ROWS - self.search.motion.lift.max(1));
        self.search.floor + W::ROWS < self.search.ceiling
            && (rows & top_rows & self.active_lanes).any()
    }

    /// The rows that have a resting position, in any column or orientation, that is not yet reached.
    #[inline(always)]
    fn unreached_landings(&self) -> Lanes<S, W> {
        let (mut rows, twins, width) = (self.zero, self.search.motion.twins, self.width());
        for facing in (0..4).filter(|&facing| twins[facing] == facing) {
            let twin = if twins[facing ^ 2] == facing { facing ^ 2 } else { facing };
            for x in 0..width {
                let reached = self.reached.at(facing, x) | self.reached.at(twin, x);
                rows |= self.fits.at(facing, x).lowest_of_each_run() & !reached;
            }
        }
        rows
    }
}

/// A mask of the columns in which two planes differ.
#[inline(always)]
fn differing_columns<S: Simd, W: Word>(a: &[Lanes<S, W>], b: &[Lanes<S, W>]) -> u64 {
    let mut columns = 0;
    for x in (0..a.len()).rev() {
        columns = columns * 2 + u64::from((a[x] ^ b[x]).any());
    }
    columns
}

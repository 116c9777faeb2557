//! Sets of piece positions, for one vector of boards.

use fearless_simd::Simd;

use super::column_bits::{ColumnBits, WIDTH};
use super::kicks::REACH;
use super::lanes::Lanes;

/// A set of positions in one orientation: a vector for each column, with a bit for each row.
pub(super) type Plane<S, W> = [Lanes<S, W>; WIDTH];

/// The boards' filled cells. Three solid columns follow the last, so that a piece four wide can be
/// tested at any column without going out of bounds.
pub(super) type Stack<S, W> = [Lanes<S, W>; WIDTH + 3];

/// A plane for each orientation. Each has `REACH` empty columns on both sides, so that a sideways
/// move or a kick can be looked up without checking for walls.
pub(super) struct Planes<S: Simd, W: ColumnBits>([Lanes<S, W>; 4 * (REACH + WIDTH) + REACH]);

impl<S: Simd, W: ColumnBits> Planes<S, W> {
    #[inline(always)]
    pub fn new(zero: Lanes<S, W>) -> Self {
        Self([zero; _])
    }

    #[inline(always)]
    fn start(orientation: usize) -> usize {
        orientation % 4 * (REACH + WIDTH) + REACH
    }

    #[inline(always)]
    pub fn at(&self, orientation: usize, x: usize) -> Lanes<S, W> {
        self.beside(orientation, x, 0)
    }

    #[inline(always)]
    pub fn beside(&self, orientation: usize, x: usize, right: i8) -> Lanes<S, W> {
        // `x` is always below `WIDTH`. The `min` lets the compiler drop the bounds check.
        self.0[Self::start(orientation).wrapping_add_signed(right.into()) + x.min(WIDTH - 1)]
    }

    #[inline(always)]
    pub fn plane_mut(&mut self, orientation: usize) -> &mut Plane<S, W> {
        self.0[Self::start(orientation)..].first_chunk_mut().expect("there are four planes")
    }
}

//! Sets of places, in four orientations.

use fearless_simd::Simd;

use super::column_bits::{ColumnBits, WIDTH};
use super::kicks::REACH;
use super::lanes::Lanes;

/// A vector for each column.
pub(super) type Plane<S, W> = [Lanes<S, W>; WIDTH];

/// The boards' cells, and spare columns so that four can be read from any column.
pub(super) type Stack<S, W> = [Lanes<S, W>; WIDTH + 3];

/// Four planes, with empty columns between and around them so that no move needs a test for walls.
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
        // The `min` changes nothing, but spares a bounds check at each use.
        self.0[Self::start(orientation).wrapping_add_signed(right.into()) + x.min(WIDTH - 1)]
    }

    #[inline(always)]
    pub fn plane_mut(&mut self, orientation: usize) -> &mut Plane<S, W> {
        self.0[Self::start(orientation)..].first_chunk_mut().expect("there are four planes")
    }
}

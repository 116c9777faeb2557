//! Sets of piece positions, for one vector of boards.

use fearless_simd::Simd;

use super::lanes::Lanes;
use super::word::Word;

/// The spare columns on each side of a plane. No kick of SRS reaches further, so the code for those
/// kicks needs no check for the walls.
pub(super) const MARGIN: usize = 4;

/// How many vectors hold the filled cells of boards up to `most` wide. Solid columns follow the last.
pub(super) const fn stack_length(most: usize) -> usize {
    most + 2 * MARGIN
}

/// How many vectors [`Planes`] needs for boards up to `most` wide.
pub(super) const fn planes_length(most: usize) -> usize {
    4 * (most + MARGIN) + MARGIN
}

/// A set of positions. For each orientation it has a *plane*: a vector for each of up to `N`
/// columns, with a bit for each row. Neighbouring planes share an empty margin.
pub(super) struct Planes<'a, S: Simd, W: Word, const N: usize>(pub &'a mut [Lanes<S, W>]);

impl<S: Simd, W: Word, const N: usize> Planes<'_, S, W, N> {
    #[inline(always)]
    fn start(facing: usize) -> usize {
        facing % 4 * (N + MARGIN)
    }

    #[inline(always)]
    pub fn plane(&self, facing: usize, width: usize) -> &[Lanes<S, W>] {
        &self.0[Self::start(facing) + MARGIN..][..width]
    }

    #[inline(always)]
    pub fn plane_mut(&mut self, facing: usize, width: usize) -> &mut [Lanes<S, W>] {
        &mut self.0[Self::start(facing) + MARGIN..][..width]
    }

    #[inline(always)]
    pub fn at(&self, facing: usize, x: usize) -> Lanes<S, W> {
        self.beside(facing, x, 0)
    }

    /// Column `x + right`, which is empty beyond a wall.
    #[inline(always)]
    pub fn beside(&self, facing: usize, x: usize, right: i8) -> Lanes<S, W> {
        let column = (MARGIN + x).wrapping_add_signed(right.into());
        self.0[Self::start(facing) + column.min(N + 2 * MARGIN - 1)]
    }

    #[inline(always)]
    pub fn set(&mut self, facing: usize, x: usize, rows: Lanes<S, W>) {
        self.0[Self::start(facing) + MARGIN + x] = rows;
    }

    #[inline(always)]
    pub fn copy_plane(&mut self, from: usize, to: usize, width: usize) {
        for x in 0..width {
            self.set(to, x, self.at(from, x));
        }
    }
}

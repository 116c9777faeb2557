//! A SIMD vector that holds the same column of many boards, one board per lane.
//!
//! Columns are stored upside down, with the bottom row in the highest bit, so that a fall can be
//! computed by an addition. See `fall_through`.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not};

use fearless_simd::prelude::*;

use super::word::Word;

#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd, W: Word>(W::Native<S>);

impl<S: Simd, W: Word> Lanes<S, W> {
    pub const LEN: usize = W::Native::<S>::LEN;

    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self(W::Native::splat(simd, W::low_bits(0)))
    }

    #[inline(always)]
    pub fn load_upside_down(simd: S, words: &[W]) -> Self {
        Self(W::Native::from_slice(simd, &words[..Self::LEN]).reverse_bits())
    }

    #[inline(always)]
    pub fn store(self, words: &mut [W]) {
        self.0.store_slice(&mut words[..Self::LEN]);
    }

    /// A vector of zeros, for callers that have no `Simd` token to pass to `zero`.
    #[inline(always)]
    pub fn emptied(self) -> Self {
        Self(self.0 & W::low_bits(0))
    }

    /// The same in each lane, whatever `self` holds: row `y` and every row above it.
    #[inline(always)]
    pub fn rows_from(self, y: u8) -> Self {
        let rows = u64::MAX.unbounded_shr(u32::from(64 - W::ROWS) + u32::from(y));
        Self(self.emptied().0 | W::low_bits(rows))
    }

    /// Moves every bit up by `rows`, which must be less than the word's length.
    #[inline(always)]
    pub fn up(self, rows: u32) -> Self {
        Self(self.0 >> rows)
    }

    /// Moves every bit up by `rows`, or down if that is negative.
    #[inline(always)]
    pub fn raised(self, rows: i8) -> Self {
        self.up(rows.max(0) as u32).down(rows.min(0).unsigned_abs().into())
    }

    #[inline(always)]
    pub fn down(self, rows: u32) -> Self {
        Self(self.0 << rows)
    }

    /// Adds every position that the piece can fall to from those in `self`, which must be a subset
    /// of `fits`.
    ///
    /// Because columns are upside down, the carry of `fits + self` travels down the board. It runs
    /// through the ones of `fits` and stops at the first zero, as a falling piece does.
    #[inline(always)]
    pub fn fall_through(self, fits: Self) -> Self {
        Self(fits.0 & !(fits.0 + self.0) | self.0)
    }

    /// Keeps the lowest bit of each vertical run, which is where a falling piece comes to rest.
    #[inline(always)]
    pub fn lowest_of_each_run(self) -> Self {
        self & !self.up(1)
    }

    /// Sets every bit of each lane that is not zero.
    #[inline(always)]
    pub fn whole_lanes(self) -> Self {
        let zero = self.emptied().0;
        Self(self.0.simd_eq(zero).select(zero, !zero))
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.simd_eq(W::low_bits(0)).any_false()
    }

    #[inline(always)]
    pub fn plus_ones_of(self, other: Self) -> Self {
        Self(self.0 + other.0.count_ones())
    }

    #[inline(always)]
    pub fn sum(self) -> u64 {
        self.0.reduce_sum().into()
    }
}

macro_rules! operator {
    ($($name:ident::$method:ident),*) => {$(
        impl<S: Simd, W: Word> $name for Lanes<S, W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

operator!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<S: Simd, W: Word> BitOrAssign for Lanes<S, W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<S: Simd, W: Word> Not for Lanes<S, W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

//! One column of many boards, upside down: the floor is the highest bit.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not};

use fearless_simd::prelude::*;

use super::column_bits::ColumnBits;

#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd, W: ColumnBits>(W::Native<S>);

impl<S: Simd, W: ColumnBits> Lanes<S, W> {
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

    /// No bit in any lane.
    #[inline(always)]
    pub fn emptied(self) -> Self {
        Self(self.0 & W::low_bits(0))
    }

    /// Keeps row `y` alone.
    #[inline(always)]
    pub fn row(self, y: u8) -> Self {
        Self(self.0 & W::low_bits(1 << (W::ROWS - 1 - y)))
    }

    /// Moves every bit up by `rows`, or down if that is negative.
    #[inline(always)]
    pub fn up(self, rows: i8) -> Self {
        if rows < 0 { self.down(rows.unsigned_abs()) } else { Self(self.0 >> rows as u32) }
    }

    #[inline(always)]
    pub fn down(self, rows: u8) -> Self {
        Self(self.0 << u32::from(rows))
    }

    /// Adds all that these places can fall to, within `fits`, which holds them. Upside down, a fall
    /// is a carry: it runs through the ones of `fits` and stops at the first zero.
    #[inline(always)]
    pub fn fall_through(self, fits: Self) -> Self {
        Self(fits.0 & !(fits.0 + self.0) | self.0)
    }

    /// The places that have none directly below them.
    #[inline(always)]
    pub fn lowest_of_each_run(self) -> Self {
        self & !self.up(1)
    }

    /// Every bit in the lanes that have any.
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
    pub fn differs_from(self, other: Self) -> bool {
        (self ^ other).any()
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
        impl<S: Simd, W: ColumnBits> $name for Lanes<S, W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

operator!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<S: Simd, W: ColumnBits> BitOrAssign for Lanes<S, W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<S: Simd, W: ColumnBits> Not for Lanes<S, W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

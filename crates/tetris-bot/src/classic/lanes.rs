//! The integer types that hold a board's column in one lane of a vector.

use fearless_simd::prelude::*;

/// The number of lanes in the widest vector.
pub(super) const LANES: usize = 32;

/// An integer that holds one column, with at least four spare bits above the board's top row.
pub(super) trait LaneColumn: SimdIntElement + Into<u64> {
    fn of(bits: u64) -> Self;
    fn to_float(self) -> f32;
}

macro_rules! lane_column {
    ($($integer:ty),*) => {$(
        impl LaneColumn for $integer {
            #[inline(always)]
            fn of(bits: u64) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn to_float(self) -> f32 {
                self as i32 as f32
            }
        }
    )*};
}

lane_column!(u16, u32, u64);

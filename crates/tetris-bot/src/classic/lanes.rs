//! The integer types that hold a board's column in one lane of a vector.

use fearless_simd::prelude::*;

/// As many as the widest vector has.
pub(super) const LANES: usize = 32;

/// A column with four rows to spare above the top.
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

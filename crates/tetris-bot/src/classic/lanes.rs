//! The integer types that hold a board's column in one lane of a vector.

use fearless_simd::prelude::*;
use tetris_core::{Board, Capacity};

/// The number of lanes in the widest vector.
pub(super) const LANES: usize = 32;

/// An integer that holds one column.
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

/// Lends out a board's columns, so that vector code is not compiled once for each capacity.
#[inline(always)]
pub(super) fn with_columns<C: Capacity, T>(board: &Board<C>, work: impl FnOnce(&[u64]) -> T) -> T {
    let mut columns = [0; 64];
    let columns = &mut columns[..usize::from(board.width())];
    (0..).zip(columns.iter_mut()).for_each(|(x, column)| *column = board.column(x));
    work(columns)
}

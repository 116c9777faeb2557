//! Bit operations on a row of columns, shared by the board and its colour planes.

use wide::u64x2;

use super::{Capacity, Column};

/// The mask of rows `0..rows`.
#[inline]
pub(crate) const fn rows_below(rows: u8) -> u64 {
    if rows >= 64 { u64::MAX } else { (1 << rows) - 1 }
}

/// Sets the bits of a shape's column masks, `y` rows up.
#[inline(always)]
pub(super) fn stamp<T: Column>(columns: &mut [T], masks: &[u8; 4], y: u8) {
    for (column, &mask) in columns.iter_mut().zip(masks) {
        *column = T::of(column.bits() | u64::from(mask) << y);
    }
}

/// As [`stamp`], but only the bits in `wanted`.
#[inline(always)]
pub(super) fn paint<T: Column>(columns: &mut [T], masks: &[u8; 4], y: u8, wanted: u64) {
    for (pair, masks) in columns.as_chunks_mut::<2>().0.iter_mut().zip(masks.as_chunks::<2>().0) {
        let cells = u64x2::from_array(masks.map(u64::from)) << u32::from(y) & u64x2::splat(wanted);
        *pair = (u64x2::from_array(pair.map(T::bits)) | cells).to_array().map(T::of);
    }
}

/// Whether the first ten columns hold the whole board, as plain words.
#[inline(always)]
fn fits_vectors<C: Capacity>(width: u8) -> bool {
    C::WIDTH == 10 || (C::WIDTH > 10 && width <= 10)
}

/// Ten columns as five vectors. Left to itself, the compiler works on them one by one.
#[inline(always)]
fn pairs<T: Column>(ten: &[T; 10]) -> [u64x2; 5] {
    core::array::from_fn(|pair| u64x2::from_array([ten[2 * pair].bits(), ten[2 * pair + 1].bits()]))
}

#[inline(always)]
fn store<T: Column>(ten: &mut [T; 10], vectors: [u64x2; 5]) {
    for (columns, pair) in ten.as_chunks_mut().0.iter_mut().zip(vectors) {
        *columns = pair.to_array().map(T::of);
    }
}

#[inline(always)]
pub(super) fn copy_ten<T: Column>(from: &[T], to: &mut [T]) {
    if let (Some(from), Some(to)) = (from.first_chunk(), to.first_chunk_mut()) {
        store(to, pairs(from));
    }
}

/// The rows that are full in the first `width` columns, where any others are all ones.
#[inline(always)]
pub(super) fn full_rows<C: Capacity>(columns: &C::Columns, width: u8) -> u64 {
    let columns = columns.as_ref();
    match columns.first_chunk() {
        Some(ten) if fits_vectors::<C>(width) => {
            let [a, b, c, d, e] = pairs(ten);
            let [even, odd] = (a & b & c & d & e).to_array();
            even & odd
        }
        _ => columns.iter().take(width.into()).fold(!0, |rows, column| rows & column.bits()),
    }
}

/// Calls `close` for each run of adjacent rows, from the lowest. It gets the run's length, and the
/// mask of all rows from the run's first up.
#[inline(always)]
fn for_each_run(mut rows: u64, mut close: impl FnMut(u32, u64)) {
    while rows != 0 {
        // Dropping the top bit caps a run at 63, the longest shift there is.
        let length = (rows >> rows.trailing_zeros() & u64::MAX >> 1).trailing_ones();
        let upper = rows | rows.wrapping_neg();
        close(length, upper);
        rows = rows >> length & upper;
    }
}

/// Takes `rows` out of the first `width` columns.
#[inline(always)]
pub(super) fn remove_rows<C: Capacity>(columns: &mut C::Columns, width: u8, rows: u64) {
    let columns = columns.as_mut();
    let Some(ten) = columns.first_chunk_mut().filter(|_| fits_vectors::<C>(width)) else {
        return remove_rows_one_by_one(&mut columns[..usize::from(width)], rows);
    };
    let mut vectors = pairs(ten);
    for_each_run(rows, |length, upper| {
        vectors = vectors.map(|pair| pair ^ (pair ^ pair >> length) & u64x2::splat(upper));
    });
    if rows != 0 && width < 10 {
        core::hint::cold_path();
        let walls = pairs(&core::array::from_fn(|x| if x < width.into() { 0 } else { u64::MAX }));
        vectors = core::array::from_fn(|pair| vectors[pair] | walls[pair]);
    }
    store(ten, vectors);
}

#[inline(never)]
fn remove_rows_one_by_one<T: Column>(columns: &mut [T], rows: u64) {
    for_each_run(rows, |length, upper| {
        for column in columns.iter_mut() {
            *column = T::of(column.bits() & !upper | column.bits() >> length & upper);
        }
    });
}

/// As [`remove_rows`], but cells outside `falling` stay where they are.
pub(super) fn remove_rows_within<T: Column>(columns: &mut [T], rows: u64, falling: u64) {
    for column in columns {
        let mut fallen = [column.bits() & falling];
        remove_rows_one_by_one(&mut fallen, rows);
        *column = T::of(fallen[0] | column.bits() & !falling);
    }
}

/// Lifts every column by `rows`, and drops what leaves `kept`.
pub(super) fn lift<T: Column>(columns: &mut [T], rows: u8, kept: u64) {
    for column in columns {
        *column = T::of(column.bits().unbounded_shl(rows.into()) & kept);
    }
}

//! Bit operations on a row of columns, shared by the board and its colour planes.

use super::capacity::Column;

/// The mask of rows `0..rows`.
#[inline]
pub(crate) const fn rows_below(rows: u8) -> u64 {
    if rows >= 64 { u64::MAX } else { (1 << rows) - 1 }
}

/// Calls `work` on the first `width` columns. The usual width gets a copy with unrolled loops.
#[inline(always)]
pub(super) fn in_play<T: Column>(columns: &mut [T], width: u8, work: impl Fn(&mut [T])) {
    match columns.first_chunk_mut::<10>() {
        Some(ten) if width == 10 => work(ten),
        _ => work(&mut columns[..usize::from(width)]),
    }
}

/// Sets the bits of a shape's column masks, `y` rows up.
#[inline(always)]
pub(super) fn stamp<T: Column>(columns: &mut [T], masks: [u8; 4], y: u8) {
    for (column, mask) in columns.iter_mut().zip(masks) {
        *column = T::of(column.bits() | u64::from(mask) << y);
    }
}

/// Takes out `rows` and lets the rest fall, one pass for each run of adjacent rows.
#[inline(always)]
pub(super) fn remove_rows<T: Column>(columns: &mut [T], mut rows: u64) {
    while rows != 0 {
        let below = !rows & (rows - 1);
        // The top bit caps a run at 63, the longest shift there is.
        let run = (!(rows >> rows.trailing_zeros()) | 1 << 63).trailing_zeros();
        let close_gap = |bits: u64| bits & below | bits >> run & !below;
        for column in columns.iter_mut() {
            *column = T::of(close_gap(column.bits()));
        }
        rows = close_gap(rows);
    }
}

/// As [`remove_rows`], but cells outside `falling` stay where they are.
pub(super) fn remove_rows_within<T: Column>(columns: &mut [T], rows: u64, falling: u64) {
    for column in columns {
        let mut fallen = [column.bits() & falling];
        remove_rows(&mut fallen, rows);
        *column = T::of(fallen[0] | column.bits() & !falling);
    }
}

/// Lifts every column by `rows`, and drops what leaves `kept`.
pub(super) fn lift<T: Column>(columns: &mut [T], rows: u8, kept: u64) {
    for column in columns {
        *column = T::of(column.bits().unbounded_shl(rows.into()) & kept);
    }
}

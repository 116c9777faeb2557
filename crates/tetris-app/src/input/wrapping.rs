//! Stepping through a list whose ends are joined.

/// The place after `place` in a list of `count`, or the one before if `up` is false.
pub(crate) fn step_wrapping(place: usize, count: usize, up: bool) -> usize {
    (place + if up { 1 } else { count - 1 }) % count
}

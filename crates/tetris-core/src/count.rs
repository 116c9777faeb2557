//! Counting that stops at the largest number.

/// Adds 1 to a counter, unless it is full. This branch takes fewer instructions than `saturating_add`.
macro_rules! count_up {
    ($counter:expr) => {{
        let counter = &mut $counter;
        match counter.checked_add(1) {
            Some(next) => *counter = next,
            None => core::hint::cold_path(),
        }
    }};
}

pub(crate) use count_up;

//! Where the generator sends its placements: to a closure, or to a counter.

use tetris_core::Placement;

pub(super) trait Found {
    fn add(&mut self, board: usize, placement: Placement);

    /// The counter, if the caller wants only the number of placements. The generator can then add
    /// to it directly instead of calling `add` for each.
    fn count_only(&mut self) -> Option<&mut u64> {
        None
    }
}

impl<F: FnMut(usize, Placement)> Found for F {
    #[inline(always)]
    fn add(&mut self, board: usize, placement: Placement) {
        self(board, placement);
    }
}

pub(super) struct Count(pub u64);

impl Found for Count {
    fn add(&mut self, _: usize, _: Placement) {
        self.0 += 1;
    }

    fn count_only(&mut self) -> Option<&mut u64> {
        Some(&mut self.0)
    }
}

//! Where the generator sends what it finds: to a closure, or only to a count.

use tetris_core::Placement;

pub(super) trait Found {
    fn add(&mut self, board: usize, placement: Placement);

    /// A count to add to instead, if that is all that is wanted.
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

//! The result of searching a batch: the landings on each board, as bitboards.

use tetris_core::{Orientation, Placement, Spin};

use super::search::Search;
use super::word::{Columns, Word, columns_in_use};
use crate::bits::ones;
use crate::moves::board_lanes::LANES;
use crate::moves::set::SPINS;

/// Where the piece can lock on each board of a batch. The columns are upside down, as in `Lanes`.
pub(super) struct Landings<W, const N: usize> {
    /// Indexed by `4 * spin + orientation`, with spins in the order of `SPINS`. Each plane is
    /// zeroed on first use, because the planes for spins are seldom needed.
    planes: [Option<Columns<W, N>>; 12],
    /// A bit for each entry of `planes` that is `Some`.
    used: u16,
}

impl<W: Word, const N: usize> Landings<W, N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { planes: [const { None }; 12], used: 0 }
    }

    #[inline(always)]
    pub fn plane(&mut self, spin: usize, orientation: usize) -> &mut Columns<W, N> {
        self.used |= 1 << (4 * spin + orientation);
        self.planes[4 * spin + orientation].get_or_insert_with(|| [[W::low_bits(0); LANES]; N])
    }

    /// The planes that have been written to. The others have no landings.
    #[inline(always)]
    pub fn planes(&self) -> impl Iterator<Item = (Spin, Orientation, &Columns<W, N>)> {
        ones(self.used.into()).filter_map(|plane| {
            Some((SPINS[plane / 4], Orientation::ALL[plane % 4], self.planes[plane].as_ref()?))
        })
    }

    #[inline(always)]
    pub fn for_each(&self, search: &Search<'_>, lane: usize, mut visit: impl FnMut(Placement)) {
        let top = search.floor + (W::ROWS - 1);
        for (spin, orientation, columns) in self.planes() {
            for (x, lanes) in (0..).zip(&columns[..columns_in_use::<N>(search.width)]) {
                for bit in ones(lanes[lane % LANES].into()) {
                    let y = top - bit as u8;
                    visit(Placement::new(search.kind(), orientation, x, y).with_spin(spin));
                }
            }
        }
    }
}

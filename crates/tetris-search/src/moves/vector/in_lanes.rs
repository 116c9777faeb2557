//! Searches boards that are already stored one per lane, and builds their children (the boards left
//! after each placement) in the same layout.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use tetris_core::Placement;

use super::batch::rows_with_room;
use super::driver::SearchBatch;
use super::landings::Landings;
use super::search::Search;
use super::word::{Columns, USUAL, WIDEST, Word, columns_in_use};
use crate::moves::board_lanes::{BoardLanes, LANES, Words};
use crate::moves::children::Builder;

/// The columns of a child under construction, with room for a piece to start in the last.
const SPARE_COLUMNS: usize = 4;

impl Search<'_> {
    /// Without a `builder`, counts the placements. With one, adds each placement's child to it and
    /// returns `Some(0)`.
    ///
    /// Returns `None`, having done nothing, if a board is too tall for the lanes.
    pub fn in_lanes(&self, boards: &BoardLanes, builder: Option<&mut Builder<'_>>) -> Option<u64> {
        match boards.columns.len() {
            width if width != self.width => None,
            USUAL => self.in_lanes_of_width::<USUAL, { USUAL + SPARE_COLUMNS }>(boards, builder),
            _ => self.in_lanes_of_width::<WIDEST, { WIDEST + SPARE_COLUMNS }>(boards, builder),
        }
    }

    #[inline(never)]
    fn in_lanes_of_width<const N: usize, const PADDED: usize>(
        &self,
        boards: &BoardLanes,
        mut builder: Option<&mut Builder<'_>>,
    ) -> Option<u64>
    where
        Columns<u16, N>: SearchBatch<u16, N>,
        Columns<u32, N>: SearchBatch<u32, N>,
    {
        dispatch!(self.level, simd => {
            let columns = &boards.columns[..columns_in_use::<N>(self.width)];
            let (search, rows) = self.fitted_to(simd, columns)?;
            let (rows, count) = (rows.max(self.motion.headroom + 1), boards.count);
            if rows <= 16
                && let Some(found) = search.run_in_lanes::<_, u16, N, PADDED>(simd, columns, count, &mut builder)
            {
                return Some(found);
            }
            if rows > 32 { None } else { search.run_in_lanes::<_, u32, N, PADDED>(simd, columns, count, &mut builder) }
        })
    }

    /// Chooses the start and the floor, and returns them with the number of rows that a word must
    /// hold. `None` if the boards must be looked at one by one.
    #[inline(always)]
    fn fitted_to<S: Simd>(&self, simd: S, columns: &[Words]) -> Option<(Self, u8)> {
        let zero = S::u32s::splat(simd, 0);
        let mut filled = zero;
        for first in (0..LANES).step_by(S::u32s::LEN) {
            for words in columns {
                filled |= load(simd, &words[..], first);
            }
        }
        let height = (u32::BITS - filled.reduce_max().leading_zeros()) as u8;
        if height + self.spawn.shape().box_size() > 32 || self.may_spawn_oddly(height) {
            return None;
        }
        let (mut search, rows) = self.for_height(height);
        if rows > 16 {
            let mut with_room = zero;
            for first in (0..LANES).step_by(S::u32s::LEN) {
                with_room |= rows_with_room(
                    columns.len(),
                    #[inline(always)]
                    |x| load(simd, &columns[x][..], first),
                    self.motion.room,
                );
            }
            let dead_rows = ((with_room - 1) & !with_room).reduce_min().count_ones();
            search.floor = self.spawn.y().min(height).min(dead_rows as u8);
        }
        Some((search, rows - search.floor))
    }

    #[inline(always)]
    fn run_in_lanes<S: Simd, W: LaneWord, const N: usize, const PADDED: usize>(
        &self,
        simd: S,
        columns: &[Words],
        count: usize,
        builder: &mut Option<&mut Builder<'_>>,
    ) -> Option<u64>
    where
        Columns<W, N>: SearchBatch<W, N>,
    {
        let (len, floor) = (S::u32s::LEN, u32::from(self.floor));
        let mut words: Columns<W, N> = [[W::low_bits(0); LANES]; N];
        for first in (0..LANES).step_by(2 * len) {
            for (words, column) in words.iter_mut().zip(columns) {
                let pair = [
                    load(simd, &column[..], first) >> floor,
                    load(simd, &column[..], first + len) >> floor,
                ];
                W::store_pair::<S>(pair, &mut words[first..][..2 * len]);
            }
        }
        if count < LANES {
            // Make the unused lanes solid boards, so that they add no landings.
            let used = &mut words[..columns.len()];
            used.iter_mut().for_each(|lanes| lanes[count..].fill(W::low_bits(!0)));
        }
        match builder {
            None => words.search(self, count, None).ok(),
            Some(builder) => self.build_children::<W, N, PADDED>((columns, &words), count, builder),
        }
    }

    /// Not inlined, because its large call-stack frame would slow the searches that only count.
    #[inline(never)]
    fn build_children<W: LaneWord, const N: usize, const PADDED: usize>(
        &self,
        (columns, words): (&[Words], &Columns<W, N>),
        count: usize,
        builder: &mut Builder<'_>,
    ) -> Option<u64>
    where
        Columns<W, N>: SearchBatch<W, N>,
    {
        let mut landings = Landings::new();
        words.search(self, count, Some(&mut landings)).ok()?;
        dispatch!(self.level, simd => {
            self.add_landings::<_, W, N, PADDED>(simd, &landings, (columns, count), builder)
        });
        Some(0)
    }

    #[inline(always)]
    fn add_landings<S: Simd, W: LaneWord, const N: usize, const PADDED: usize>(
        &self,
        simd: S,
        landings: &Landings<W, N>,
        (columns, count): (&[Words], usize),
        builder: &mut Builder<'_>,
    ) {
        let (len, columns) = (S::u32s::LEN, &columns[..columns_in_use::<N>(self.width)]);
        let child = &mut [S::u32s::splat(simd, 0); PADDED][..columns.len() + SPARE_COLUMNS];
        for (spin, orientation, upside_down) in landings.planes() {
            for first in (0..count).step_by(2 * len) {
                for (x, words) in (0..).zip(&upside_down[..columns.len()]) {
                    let place = Placement::new(self.kind(), orientation, x, 0).with_spin(spin);
                    let pair = W::load_pair_upside_down(simd, &words[first % LANES..][..2 * len]);
                    for (half, &rows) in pair.iter().enumerate() {
                        let rows = rows << u32::from(self.floor);
                        builder.add_vector(simd, (columns, first + half * len), place, rows, child);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u32], first: usize) -> S::u32s {
    S::u32s::from_slice(simd, &words[first..][..S::u32s::LEN])
}

/// A word type that can be converted to and from the `u32` lanes of `BoardLanes`, two vectors at a
/// time.
trait LaneWord: Word {
    fn store_pair<S: Simd>(pair: [S::u32s; 2], words: &mut [Self]);
    fn load_pair_upside_down<S: Simd>(simd: S, words: &[Self]) -> [S::u32s; 2];
}

impl LaneWord for u16 {
    #[inline(always)]
    fn store_pair<S: Simd>([first, second]: [S::u32s; 2], words: &mut [Self]) {
        first.narrow(second).store_slice(words);
    }

    #[inline(always)]
    fn load_pair_upside_down<S: Simd>(simd: S, words: &[Self]) -> [S::u32s; 2] {
        S::u16s::from_slice(simd, words).reverse_bits().widen().into()
    }
}

impl LaneWord for u32 {
    #[inline(always)]
    fn store_pair<S: Simd>([first, second]: [S::u32s; 2], words: &mut [Self]) {
        first.store_slice(&mut words[..S::u32s::LEN]);
        second.store_slice(&mut words[S::u32s::LEN..]);
    }

    #[inline(always)]
    fn load_pair_upside_down<S: Simd>(simd: S, words: &[Self]) -> [S::u32s; 2] {
        [load(simd, words, 0).reverse_bits(), load(simd, words, S::u32s::LEN).reverse_bits()]
    }
}

//! Searches boards that are already stored one per lane, and builds their children (the boards left
//! after each placement) in the same layout.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use tetris_core::{Piece, Placement};

use super::batch::rows_with_room;
use super::column_bits::{BATCH, Columns, WIDTH};
use super::driver::SearchBatch;
use super::landings::Landings;
use super::search::{CLIMB, Search};
use super::support::Tuned;
use crate::moves::board_lanes::{BoardLanes, Words};
use crate::moves::children::Builder;

/// The ceiling is capped at this height, so that every search that is accepted, and every child,
/// fits in the 32 rows of a lane.
const HIGHEST_CEILING: u8 = 35;

impl Tuned {
    /// Without a `builder`, counts the placements. With one, adds each placement's child to it and
    /// returns `Some(0)`.
    ///
    /// Returns `None`, having done nothing, if a board is too tall for the lanes or the vector
    /// path.
    #[inline(never)]
    pub fn search_in_lanes(
        self,
        boards: &BoardLanes,
        (spawn, drops): (Piece, bool),
        ceiling: u8,
        builder: Option<&mut Builder<'_>>,
    ) -> Option<u64> {
        let (from_above, columns) =
            (Search::from_sky(self, spawn), boards.columns[..].try_into().ok()?);
        dispatch!(self.level, simd => {
            let (search, rows) = choose_search(simd, from_above, columns, drops, ceiling.min(HIGHEST_CEILING))?;
            Some(match rows {
                ..=16 => run_search::<_, u16>(simd, &search, columns, boards.count, builder),
                _ => run_search::<_, u32>(simd, &search, columns, boards.count, builder),
            })
        })
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u32], first: usize) -> S::u32s {
    S::u32s::from_slice(simd, &words[first..][..S::u32s::LEN])
}

/// Chooses the search parameters, and returns them with the number of rows that a word must hold.
/// `None` if the vector path cannot search these boards.
#[inline(always)]
fn choose_search<S: Simd>(
    simd: S,
    from_above: Search,
    columns: &[Words; WIDTH],
    drops: bool,
    ceiling: u8,
) -> Option<(Search, u8)> {
    let zero = S::u32s::splat(simd, 0);
    let mut filled = zero;
    for first in (0..BATCH).step_by(S::u32s::LEN) {
        for words in columns {
            filled |= load(simd, &words[..], first);
        }
    }
    let height = (u32::BITS - filled.reduce_max().leading_zeros()) as u8;
    if from_above.may_touch_ceiling(ceiling, height) || from_above.may_enter_immobile(height) {
        return None;
    }
    let (mut search, rows) = from_above.for_rows(height + CLIMB, drops);
    if rows > 16 {
        let mut with_room = zero;
        for first in (0..BATCH).step_by(S::u32s::LEN) {
            let mut vectors = [zero; WIDTH];
            for x in 0..WIDTH {
                vectors[x] = load(simd, &columns[x][..], first);
            }
            with_room |= rows_with_room(&vectors, from_above.kind());
        }
        let dead_rows = ((with_room - 1) & !with_room).reduce_min().count_ones();
        search.floor = from_above.spawn.y().min(dead_rows as u8);
    }
    Some((search, rows - search.floor))
}

#[inline(always)]
fn run_search<S: Simd, W: LaneWord>(
    simd: S,
    search: &Search,
    columns: &[Words; WIDTH],
    count: usize,
    builder: Option<&mut Builder<'_>>,
) -> u64 {
    let (len, floor) = (S::u32s::LEN, u32::from(search.floor));
    let mut words: Columns<W> = [[W::low_bits(0); BATCH]; WIDTH];
    for first in (0..BATCH).step_by(2 * len) {
        for x in 0..WIDTH {
            let column = &columns[x][..];
            let pair =
                [load(simd, column, first) >> floor, load(simd, column, first + len) >> floor];
            W::store_pair::<S>(pair, &mut words[x][first..][..2 * len]);
        }
    }
    if count < BATCH {
        // Make the unused lanes solid boards, so that they add no landings.
        words.iter_mut().for_each(|lanes| lanes[count..].fill(W::low_bits(!0)));
    }
    let Some(builder) = builder else { return W::search(search, &words, count, None) };
    build_children(search, (columns, &words), count, builder);
    0
}

/// Not inlined, because its large call-stack frame would slow the searches that only count.
#[inline(never)]
fn build_children<W: LaneWord>(
    search: &Search,
    (columns, words): (&[Words; WIDTH], &Columns<W>),
    count: usize,
    builder: &mut Builder<'_>,
) {
    let mut landings = Landings::new();
    W::search(search, words, count, Some(&mut landings));
    dispatch!(search.tuned.level, simd => add_landings(simd, search, &landings, (columns, count), builder));
}

#[inline(always)]
fn add_landings<S: Simd, W: LaneWord>(
    simd: S,
    search: &Search,
    landings: &Landings<W>,
    (columns, count): (&[Words; WIDTH], usize),
    builder: &mut Builder<'_>,
) {
    let len = S::u32s::LEN;
    for (spin, orientation, upside_down) in landings.planes() {
        for first in (0..count).step_by(2 * len) {
            for (x, words) in (0..).zip(upside_down) {
                let place = Placement::new(search.kind(), orientation, x, 0).with_spin(spin);
                let pair = W::load_pair_upside_down(simd, &words[first % BATCH..][..2 * len]);
                for (half, &rows) in pair.iter().enumerate() {
                    builder.add_vector(
                        simd,
                        (columns, first + half * len),
                        place,
                        rows << u32::from(search.floor),
                    );
                }
            }
        }
    }
}

/// A word type that can be converted to and from the `u32` lanes of `BoardLanes`, two vectors at a
/// time.
trait LaneWord: SearchBatch {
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

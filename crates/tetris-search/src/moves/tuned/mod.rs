//! The SIMD move generator, or "vector path". It searches many boards at once, one in each lane of
//! a vector. See `docs/move-generation.md`.
//!
//! This file sorts boards into batches, `driver.rs` runs one batch, and `flood.rs` is the flood
//! fill that finds the reachable positions. `in_lanes.rs` is the entry point for boards that are
//! already stored one per lane.
//!
//! In these files, a *position* is an orientation, column and row of the piece. A *landing* is a
//! reachable position from which the piece cannot fall. A *word* is the integer that holds one
//! column of one board, and a *plane* is a set of positions in one orientation.

mod batch;
mod column_bits;
mod driver;
mod flood;
mod in_lanes;
mod kicks;
mod landings;
mod lanes;
mod planes;
mod search;
mod spins;
mod support;
mod sweep;

use tetris_core::{Board, Capacity, Piece};

use self::batch::{Batch, columns_of};
use self::column_bits::ColumnBits;
pub(super) use self::column_bits::WIDTH;
use self::driver::SearchBatch;
use self::landings::Landings;
use self::search::{CLIMB, Search};
pub(super) use self::support::Tuned;
use super::found::Found;

/// The tallest stack that can be searched with `u16` words, which give the most lanes per vector.
pub(super) const LOW_ROWS: u8 = u16::ROWS - CLIMB;

impl Tuned {
    /// Sends the placements on each board to `found`. Low and tall boards go into separate batches,
    /// because one tall board would slow the search of a whole batch.
    ///
    /// `decline` is called for each board that the vector path cannot search: one that is not 10
    /// wide, or where the piece could touch the ceiling, or could spawn immobile under an overhang.
    pub fn generate<C: Capacity, F: Found>(
        self,
        boards: &[Board<C>],
        (spawn, drops): (Piece, bool),
        found: &mut F,
        decline: impl Fn(usize, &mut F),
    ) {
        let from_above = Search::from_sky(self, spawn);
        let last_sky_row = spawn.y().saturating_sub(drops.into());
        let (mut low, mut high, mut high_rows) = (Batch::<u16>::new(), None, 0);
        for (index, board) in boards.iter().enumerate() {
            let Some(columns) = columns_of(board) else {
                decline(index, found);
                continue;
            };
            let filled = columns.iter().fold(0, |filled, column| filled | column);
            let height = (u64::BITS - filled.leading_zeros()) as u8;
            let rows = height + CLIMB;
            if from_above.may_touch_ceiling(board.ceiling(), height)
                || (from_above.may_enter_immobile(height) && !board.fits(spawn.moved(0, 1)))
            {
                decline(index, found);
            } else if rows <= last_sky_row.min(u16::ROWS) {
                if low.push(index, columns) {
                    run_search(&from_above, &mut low, found);
                }
            } else if board.fits(spawn) {
                high_rows = high_rows.max(rows);
                let high = high.get_or_insert_with(Batch::new);
                if high.push(index, columns) {
                    search_high(from_above, drops, std::mem::take(&mut high_rows), high, found);
                }
            }
        }
        run_search(&from_above, &mut low, found);
        if let Some(high) = high.as_mut().filter(|_| high_rows > 0) {
            search_high(from_above, drops, high_rows, high, found);
        }
    }
}

/// Searches a batch of tall boards, with the narrowest word type that holds every row the piece can
/// use. `rows` is the height of the tallest stack plus `CLIMB`.
#[inline(never)]
fn search_high(
    from_above: Search,
    drops: bool,
    rows: u8,
    batch: &mut Batch<u64>,
    found: &mut impl Found,
) {
    let (search, rows) = from_above.for_rows(rows, drops);
    let floor = batch.dead_rows(from_above.kind()).min(from_above.spawn.y());
    let search = Search { floor, ..search };
    match rows - floor {
        ..=16 => run_search(&search, &mut batch.narrowed::<u16>(floor), found),
        17..=32 => run_search(&search, &mut batch.narrowed::<u32>(floor), found),
        _ => run_search(&Search { floor: 0, ..search }, batch, found),
    }
    batch.clear();
}

/// Searches a batch, and leaves it empty.
#[inline(never)]
fn run_search<W: SearchBatch, F: Found>(search: &Search, batch: &mut Batch<W>, found: &mut F) {
    let boards = batch.indices().len();
    if boards == 0 {
        return;
    }
    batch.seal();
    if let Some(count) = found.count_only() {
        *count += W::search(search, &batch.columns, boards, None);
    } else {
        let mut landings = Landings::new();
        W::search(search, &batch.columns, boards, Some(&mut landings));
        for (lane, &index) in batch.indices().iter().enumerate() {
            landings.for_each(search, lane, |placement| found.add(index, placement));
        }
    }
    batch.clear();
}

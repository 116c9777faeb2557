//! The vector path: many boards at once, one in each lane of a vector. See `docs/move-generation.md`.
//!
//! This file sorts boards into batches, `driver.rs` runs one batch, and `flood.rs` is the search.

mod batch;
mod driver;
mod flood;
mod kicks;
mod landings;
mod lanes;
mod planes;
mod search;
mod spins;
mod support;
mod word;

use tetris_core::{Board, Capacity, Piece};

use self::batch::{Batch, columns_of};
use self::driver::SearchBatch;
use self::landings::Landings;
use self::search::{Search, Start};
pub(super) use self::support::Tuned;
use self::word::Word;
use super::found::Found;

/// How far above the stack a piece can be kicked and turned.
const CLIMB: u8 = 3;

impl Tuned {
    /// Sorts the boards into low and high batches, so that no high one slows the low ones. Those of
    /// another width, and those where the piece could touch the ceiling, go to `decline`.
    pub fn generate<C: Capacity, F: Found>(
        self,
        boards: &[Board<C>],
        (spawn, drops): (Piece, bool),
        found: &mut F,
        decline: impl Fn(usize, &mut F),
    ) {
        let sky = Search { tuned: self, spawn, start: Start::Sky, floor: 0 };
        let last_sky_row = spawn.y().saturating_sub(drops.into());
        let (mut low, mut high, mut high_rows) = (Batch::<u16>::new(), None, 0);
        for (index, board) in boards.iter().enumerate() {
            let Some(columns) = columns_of(board) else {
                decline(index, found);
                continue;
            };
            let filled = columns.iter().fold(0, |filled, column| filled | column);
            let rows = (u64::BITS - filled.leading_zeros()) as u8 + CLIMB;
            if rows.max(spawn.y()) > board.ceiling() - 4 {
                decline(index, found);
            } else if rows <= last_sky_row.min(u16::ROWS) {
                if low.push(index, columns) {
                    search(&sky, &mut low, found);
                }
            } else if board.fits(spawn) {
                high_rows = high_rows.max(rows);
                let high = high.get_or_insert_with(Batch::new);
                if high.push(index, columns) {
                    search_high(sky, drops, std::mem::take(&mut high_rows), high, found);
                }
            }
        }
        search(&sky, &mut low, found);
        if let Some(high) = high.as_mut().filter(|_| high_rows > 0) {
            search_high(sky, drops, high_rows, high, found);
        }
    }
}

/// Searches with the narrowest words that hold all that matters. `rows` includes the `CLIMB`.
#[inline(never)]
fn search_high(sky: Search, drops: bool, rows: u8, batch: &mut Batch<u64>, found: &mut impl Found) {
    let spawn_row = sky.spawn.y();
    let (start, rows) = match drops {
        _ if rows + u8::from(drops) <= spawn_row => (Start::Sky, rows),
        true => (Start::SpawnAndDrop, rows.max(spawn_row) + 1),
        false => (Start::Spawn, rows.max(spawn_row) + 1),
    };
    let floor = batch.dead_rows(sky.kind()).min(spawn_row);
    let plan = Search { start, floor, ..sky };
    match rows - floor {
        ..=16 => search(&plan, &mut batch.narrowed::<u16>(floor), found),
        17..=32 => search(&plan, &mut batch.narrowed::<u32>(floor), found),
        _ => search(&Search { floor: 0, ..plan }, batch, found),
    }
    batch.clear();
}

/// Searches a batch, and leaves it empty.
#[inline(never)]
fn search<W: SearchBatch, F: Found>(plan: &Search, batch: &mut Batch<W>, found: &mut F) {
    let boards = batch.indices().len();
    if boards == 0 {
        return;
    }
    batch.seal();
    if let Some(count) = found.count_only() {
        *count += W::search(plan, &batch.columns, boards, None);
    } else {
        let mut landings = Landings::new();
        W::search(plan, &batch.columns, boards, Some(&mut landings));
        for (lane, &index) in batch.indices().iter().enumerate() {
            landings.for_each(plan, lane, |placement| found.add(index, placement));
        }
    }
    batch.clear();
}

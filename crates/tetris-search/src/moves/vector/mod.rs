//! The vector search: a move generator that searches many boards at once, one in each lane of a
//! SIMD vector. See `docs/move-generation.md`.
//!
//! `motion.rs` prepares the rules as data, this file sorts boards into batches, `driver.rs` runs
//! one batch, and `flood.rs` is the flood fill that finds the reachable positions. `in_lanes.rs`
//! is the entry point for boards that are already stored one per lane.
//!
//! In these files, a *position* is an orientation, column and row of the piece. A *landing* is a
//! reachable position from which the piece cannot fall. A *word* is the integer that holds one
//! column of one board, and a *plane* is a set of positions in one orientation.

mod batch;
mod driver;
mod flood;
mod in_lanes;
mod kicks;
mod landings;
mod lanes;
mod motion;
mod planes;
mod search;
mod spins;
mod sweep;
mod turns;
mod word;

use std::sync::Arc;

use fearless_simd::Level;
use tetris_core::rules::BlockOut;
use tetris_core::{Board, Capacity, Piece, Rules};

use self::batch::{Batch, read_board};
use self::driver::SearchBatch;
use self::flood::TooHigh;
use self::landings::Landings;
use self::motion::Motion;
pub(super) use self::search::Search;
use self::word::{Columns, USUAL, WIDEST, Word, columns_in_use};
use super::found::Found;

/// The tallest stack that `u16` words hold under SRS. They give the most lanes per vector.
pub(super) const LOW_ROWS: u8 = 13;

/// A rule set, prepared for the vector search.
#[derive(Clone, Debug)]
pub(super) struct Prepared {
    pub level: Level,
    /// Indexed by kind.
    motions: Arc<[Option<Motion>]>,
}

impl Prepared {
    pub fn new(rules: &Rules) -> Self {
        let count = rules.kinds().map(|kind| kind as usize + 1).max().unwrap_or(0);
        let mut motions = Vec::from_iter((0..count).map(|_| None));
        rules.kinds().for_each(|kind| motions[kind as usize] = Some(Motion::of(rules, kind)));
        Self { level: Level::new(), motions: motions.into() }
    }

    /// The search for a piece that starts at `spawn`. `None` if the rules lack its kind.
    #[inline]
    pub fn search(&self, rules: &Rules, spawn: Piece, ceiling: u8) -> Option<Search<'_>> {
        Some(Search {
            level: self.level,
            motion: self.motions.get(spawn.kind() as usize)?.as_ref()?,
            width: rules.width.into(),
            ceiling,
            spawn,
            drops: rules.spawn.drop,
            may_overlap: rules.top_out.block_out == BlockOut::AtLock,
            sky: None,
            floor: 0,
        })
    }
}

impl Search<'_> {
    /// Sends the placements on each board to `found`.
    ///
    /// `decline` is called for each board that the vector search cannot take: one of another size,
    /// or one where the piece spawns immobile or on filled cells.
    pub fn generate<C: Capacity, F: Found>(
        &self,
        boards: &[Board<C>],
        found: &mut F,
        decline: &dyn Fn(usize, &mut F),
    ) {
        match self.width {
            USUAL => self.sort_into_batches::<C, F, USUAL>(boards, found, decline),
            _ => self.sort_into_batches::<C, F, WIDEST>(boards, found, decline),
        }
    }

    /// Low and tall boards go into separate batches, because one tall board would slow the search
    /// of a whole batch.
    #[inline(never)]
    fn sort_into_batches<C: Capacity, F: Found, const N: usize>(
        &self,
        boards: &[Board<C>],
        found: &mut F,
        decline: &dyn Fn(usize, &mut F),
    ) where
        Columns<u16, N>: SearchBatch<u16, N>,
        Columns<u32, N>: SearchBatch<u32, N>,
    {
        let columns = &mut [0; N][..columns_in_use::<N>(self.width)];
        let tallest_low = match self.can_shift_in(u16::ROWS) {
            true => self.tallest_under_sky().min((u16::ROWS - self.motion.headroom).into()),
            false => -1,
        };
        let search_low = |low: &mut Batch<u16, N>, found: &mut F| {
            // This cannot fail: only a search from the spawn can outgrow its words.
            _ = Self { sky: Some(low.height), ..*self }.run(low, found);
            low.clear();
        };
        let (mut low, mut tall) = (Batch::new(), None);
        for (index, board) in boards.iter().enumerate() {
            if (usize::from(board.width()), board.ceiling()) != (columns.len(), self.ceiling) {
                decline(index, found);
                continue;
            }
            let height = read_board(board, columns);
            if i32::from(height) <= tallest_low {
                if low.push(index, columns, height) {
                    search_low(&mut low, found);
                }
            } else if self.may_spawn_oddly(height) && !self.has_room_at_spawn(board) {
                decline(index, found);
            } else if self.fits(columns, self.spawn) {
                let tall = tall.get_or_insert_with(Batch::<u64, N>::new);
                if tall.push(index, columns, height) {
                    self.search_tall(tall, found, decline);
                }
            }
        }
        search_low(&mut low, found);
        if let Some(tall) = &mut tall {
            self.search_tall(tall, found, decline);
        }
    }

    /// Whether the piece fits at its spawn, and can move up, down or sideways from there.
    fn has_room_at_spawn(&self, board: &Board<impl Capacity>) -> bool {
        let columns = &mut [0; WIDEST][..self.width];
        read_board(board, columns);
        let can_move = |(right, up)| self.fits(columns, self.spawn.moved(right, up));
        can_move((0, 0)) && [(0, 1), (0, -1), (-1, 0), (1, 0)].into_iter().any(can_move)
    }

    /// Like `Board::fits`, which may refuse any piece but a tetromino on a small capacity.
    #[inline(always)]
    fn fits(&self, columns: &[u64], piece: Piece) -> bool {
        let (shape, x) = (piece.shape(), usize::from(piece.x()));
        let Some(under) = columns.get(x..x + usize::from(shape.width())) else { return false };
        piece.y().saturating_add(shape.height()) <= self.ceiling
            && (under.iter().zip(shape.columns()))
                .all(|(column, cells)| column >> piece.y() & u64::from(cells) == 0)
    }

    /// Searches a batch of tall boards with the shortest word that holds every row that the piece
    /// uses, and leaves the batch empty.
    #[inline(never)]
    fn search_tall<F: Found, const N: usize>(
        &self,
        batch: &mut Batch<u64, N>,
        found: &mut F,
        decline: &dyn Fn(usize, &mut F),
    ) where
        Columns<u16, N>: SearchBatch<u16, N>,
        Columns<u32, N>: SearchBatch<u32, N>,
    {
        if batch.indices().is_empty() {
            return;
        }
        let width = columns_in_use::<N>(self.width);
        let floor = batch.dead_rows(width, self.motion.room).min(batch.height).min(self.spawn.y());
        let (search, rows) = Self { floor, ..*self }.for_height(batch.height);
        let holds = |word_rows| rows - floor <= word_rows && self.can_shift_in(word_rows);
        let is_done = holds(16)
            && search.run(&mut batch.converted::<u16, N>(width, floor), found).is_ok()
            || holds(32) && search.run(&mut batch.converted::<u32, N>(width, floor), found).is_ok()
            || self.can_shift_in(64)
                && search.run(&mut batch.converted::<u64, WIDEST>(width, floor), found).is_ok();
        if !is_done {
            batch.indices().iter().for_each(|&index| decline(index, found));
        }
        batch.clear();
    }

    /// Searches a batch. After an error, nothing has been sent to `found`.
    #[inline(never)]
    fn run<W: Word, F: Found, const N: usize>(
        &self,
        batch: &mut Batch<W, N>,
        found: &mut F,
    ) -> Result<(), TooHigh>
    where
        Columns<W, N>: SearchBatch<W, N>,
    {
        let boards = batch.indices().len();
        if boards == 0 {
            return Ok(());
        }
        batch.seal(columns_in_use::<N>(self.width));
        if let Some(count) = found.count_only() {
            *count += batch.columns.search(self, boards, None)?;
        } else {
            let mut landings = Landings::new();
            batch.columns.search(self, boards, Some(&mut landings))?;
            for (lane, &index) in batch.indices().iter().enumerate() {
                landings.for_each(self, lane, |placement| found.add(index, placement));
            }
        }
        Ok(())
    }
}

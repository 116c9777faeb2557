//! Lists the tilings of some cells, ignoring the order of play and gravity. Tiles may also stick out
//! into a margin.
//!
//! The search always fills the lowest-numbered empty cell, so it finds each tiling exactly once.
//! Lookup tables for each cell tell which of the tiles that start there still fit.

use std::ops::Range;

use super::error::MAX_PIECES_TO_TILE;
use super::field::{Cells, Field, Rows, TileId, cell_numbers};
use super::meter::Meter;
use super::supply::{Groups, SupplyTable};
use crate::bits::ones;

/// A complete or partial tiling.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tiling {
    tiles: [TileId; MAX_PIECES_TO_TILE],
    len: usize,
    /// The cells that are not margin, numbered as in `rest`.
    needed: u64,
    rest: Rest,
}

impl Tiling {
    pub fn tiles(&self) -> &[TileId] {
        &self.tiles[..self.len]
    }

    /// The fewest tiles that can complete the tiling.
    pub fn pieces_left(&self) -> usize {
        ((self.rest.empty & self.needed).count_ones() as usize).div_ceil(4)
    }
}

/// The constraints that the tiles chosen so far put on the remaining tiles.
#[derive(Clone, Copy, Debug)]
struct Rest {
    /// The cells still to fill, renumbered from 0 so that they fit in a `u64`.
    empty: u64,
    /// The groups of queues that can supply all the pieces chosen so far.
    groups: Groups,
    /// How many pieces of each kind have been chosen, one byte per kind.
    counts: u64,
    clears_before: RowPairs,
}

/// Bit `8 * a + b` says that row `a` must clear before row `b`. Rows from 8 up are not tracked.
/// That is safe: it only lets through a few more impossible tilings, which no queue can build.
type RowPairs = u64;

fn row_pairs(first: Rows, second: Rows) -> RowPairs {
    ones(u64::from(first as u8)).map(|row| u64::from(second as u8) << (8 * row)).sum()
}

#[derive(Clone, Copy, Debug)]
struct Candidate {
    cells: u64,
    id: TileId,
    kind: u8,
    /// The rows that the tile straddles must clear before the rows it fills. `forbids` is the
    /// reverse order, which no other tile may need.
    needs: RowPairs,
    forbids: RowPairs,
}

/// Up to 64 candidates that start in the same cell, so that a set of them fits in a `u64`.
#[derive(Clone, Debug)]
struct Block {
    first_candidate: usize,
    of_kind: [u64; 7],
    /// Indices into [`Tiler::fitting`]: one table for each run of four cells after the starting
    /// cell.
    tables: Range<usize>,
}

#[derive(Debug)]
pub(super) struct Tiler {
    candidates: Vec<Candidate>,
    blocks: Vec<Block>,
    blocks_of_cell: Vec<Range<usize>>,
    /// Lookup tables for runs of four cells. The index is a mask of which of the four are empty,
    /// and the entry is the block's candidates that use none of the filled ones.
    fitting: Vec<[u64; 16]>,
    cell_count: u32,
    needed_count: u32,
}

impl Tiler {
    /// `empty` and `margin` must have at most 64 cells together. The margin's cells are numbered
    /// last, so a tiling is complete when the search gets to them.
    pub fn new(field: &Field, empty: Cells, margin: Cells) -> Self {
        let (mut renumbered, mut cell_count) = ([0; 128], 0);
        for number in cell_numbers(empty).chain(cell_numbers(margin)) {
            (renumbered[number], cell_count) = (cell_count, cell_count + 1);
        }
        let fits = |cells: Cells| cells & !(empty | margin) == 0 && cells & empty != 0;
        let fitting_tiles = (0..).zip(&field.tiles).filter(|(_, tile)| fits(tile.cells));
        let mut candidates = Vec::from_iter(fitting_tiles.map(|(id, tile)| Candidate {
            cells: tile.numbers.iter().map(|&number| 1 << renumbered[usize::from(number)]).sum(),
            id,
            kind: tile.kind() as u8,
            needs: row_pairs(tile.gaps, tile.rows),
            forbids: row_pairs(tile.rows, tile.gaps),
        }));
        if margin != 0 {
            candidates.sort_by_key(|candidate| candidate.cells.trailing_zeros());
        }
        let (blocks, fitting, blocks_of_cell) = (Vec::new(), Vec::new(), vec![0..0; 64]);
        let mut tiler = Self {
            candidates: Vec::new(),
            blocks,
            blocks_of_cell,
            fitting,
            cell_count,
            needed_count: empty.count_ones(),
        };
        for same_start in
            candidates.chunk_by(|a, b| a.cells.trailing_zeros() == b.cells.trailing_zeros())
        {
            let (cell, first_block) = (same_start[0].cells.trailing_zeros(), tiler.blocks.len());
            same_start.chunks(64).for_each(|chunk| tiler.add_block(cell, chunk));
            tiler.blocks_of_cell[cell as usize] = first_block..tiler.blocks.len();
        }
        tiler
    }

    fn add_block(&mut self, cell: u32, candidates: &[Candidate]) {
        let (mut of_kind, mut users, mut reach) = ([0; 7], [0u64; 64], 0);
        for (index, candidate) in candidates.iter().enumerate() {
            let later_cells = candidate.cells >> cell >> 1;
            of_kind[usize::from(candidate.kind)] |= 1 << index;
            ones(later_cells).for_each(|later| users[later] |= 1 << index);
            reach = reach.max(later_cells.ilog2() as usize);
        }
        let first_table = self.fitting.len();
        for four in users.chunks(4).take(reach / 4 + 1) {
            let mut table = [u64::MAX; 16];
            for empty in (0..15).rev() {
                let filled = (empty as u8).trailing_ones() as usize;
                table[empty] = table[empty | 1 << filled] & !four[filled];
            }
            self.fitting.push(table);
        }
        let tables = first_table..self.fitting.len();
        self.blocks.push(Block { first_candidate: self.candidates.len(), of_kind, tables });
        self.candidates.extend(candidates);
    }

    /// The tiling with no tiles yet.
    pub fn start(&self) -> Tiling {
        let empty = u64::MAX >> (64 - self.cell_count);
        let rest = Rest { empty, groups: Groups::MAX, counts: 0, clears_before: 0 };
        Tiling {
            tiles: [0; MAX_PIECES_TO_TILE],
            len: 0,
            needed: u64::MAX >> (64 - self.needed_count),
            rest,
        }
    }

    /// The next complete tiling, of at most `most` tiles, that starts with one of `pending`.
    pub async fn next_tiling(
        &self,
        pending: &mut Vec<Tiling>,
        (supply_table, most): (&SupplyTable, usize),
        meter: &mut Meter<'_>,
    ) -> Option<Tiling> {
        loop {
            let tiling = pending.pop()?;
            if tiling.pieces_left() == 0 {
                return Some(tiling);
            }
            self.extend(tiling, 1, (supply_table, Groups::MAX), &mut |longer| {
                pending.extend((longer.len + longer.pieces_left() <= most).then_some(*longer));
                Groups::MAX
            });
            meter.work(4).await;
        }
    }

    /// Visits every way to add `tiles` more tiles, or fewer if they complete the tiling, that one of
    /// `groups` has the pieces for. `visit`
    /// returns the groups that still need a solution. Returns the number of steps of work done.
    pub fn extend(
        &self,
        tiling: Tiling,
        tiles: usize,
        (supply_table, groups): (&SupplyTable, Groups),
        visit: &mut dyn FnMut(&Tiling) -> Groups,
    ) -> u64 {
        let mut walk = Walk {
            tiler: self,
            supply_table,
            groups,
            tiling,
            longest: tiling.len + tiles,
            visit,
            steps: 0,
        };
        walk.fill(tiling.len, tiling.rest);
        walk.steps
    }
}

struct Walk<'a> {
    tiler: &'a Tiler,
    supply_table: &'a SupplyTable,
    groups: Groups,
    /// The tiling being built.
    tiling: Tiling,
    longest: usize,
    visit: &'a mut dyn FnMut(&Tiling) -> Groups,
    steps: u64,
}

impl Walk<'_> {
    fn fill(&mut self, depth: usize, rest: Rest) {
        if depth == self.longest || rest.empty & self.tiling.needed == 0 {
            (self.tiling.len, self.tiling.rest) = (depth, rest);
            self.groups = (self.visit)(&self.tiling);
            return;
        }
        self.steps += 1;
        let (tiler, cell) = (self.tiler, rest.empty.trailing_zeros() as usize % 64);
        let groups_with = |kind: usize| {
            let count = usize::from(rest.counts.to_le_bytes()[kind]).min(MAX_PIECES_TO_TILE);
            rest.groups & self.supply_table[kind][count]
        };
        let groups_with: [Groups; 7] = std::array::from_fn(groups_with);
        for block in &tiler.blocks[tiler.blocks_of_cell[cell].clone()] {
            let mut fitting = 0;
            for (of_kind, groups) in block.of_kind.iter().zip(groups_with) {
                fitting |= if groups & self.groups != 0 { *of_kind } else { 0 };
            }
            let mut later_cells = rest.empty >> cell >> 1;
            for table in &tiler.fitting[block.tables.clone()] {
                fitting &= table[later_cells as usize % 16];
                later_cells >>= 4;
            }
            for candidate in
                ones(fitting).map(|index| &tiler.candidates[block.first_candidate + index])
            {
                if candidate.forbids & rest.clears_before == 0 {
                    self.tiling.tiles[depth] = candidate.id;
                    self.fill(
                        depth + 1,
                        Rest {
                            empty: rest.empty ^ candidate.cells,
                            groups: groups_with[usize::from(candidate.kind)],
                            counts: rest.counts + (1 << (8 * candidate.kind)),
                            clears_before: rest.clears_before | candidate.needs,
                        },
                    );
                }
            }
        }
    }
}

/// The partial tilings, of up to two tiles, that every tiling starts with. Each becomes a task.
pub(super) fn first_tiles(tiler: &Tiler, supply_table: &SupplyTable) -> Vec<Tiling> {
    let (start, mut beginnings) = (tiler.start(), Vec::new());
    tiler.extend(
        start,
        start.pieces_left().saturating_sub(4).min(2),
        (supply_table, u64::MAX),
        &mut |tiling| {
            beginnings.push(*tiling);
            u64::MAX
        },
    );
    beginnings
}

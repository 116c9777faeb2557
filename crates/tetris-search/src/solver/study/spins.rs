//! Lists the set-ups of a T-spin. It starts from the T, and adds a piece only where one is needed: in
//! a row that must clear, under a piece that would fall, in a corner of the T, or where it could
//! change a kick. So it finds every set-up from which no piece can be left out, and few others.

use std::pin::Pin;

use rustc_hash::FxHashSet;
use tetris_core::Kind;

use super::blockers::{blockers, corners};
use super::drawings::Drawings;
use super::queue_finder::QueueFinder;
use crate::bits::ones;
use crate::solver::answers::Solutions;
use crate::solver::error::{MAX_PIECES_TO_TILE, SolveError};
use crate::solver::field::{Cells, Field, Rows, TileId, cell_numbers};
use crate::solver::placer::Placer;
use crate::solver::puzzle::Puzzle;
use crate::solver::schedule::{Job, Schedule};
use crate::solver::search::Search;
use crate::solver::stages::{Stages, Tiles};
use crate::solver::supply::{SupplyTable, Used, supply_table_of_all};

/// The last stage, at which only the T is left to place.
const ONLY_T: Tiles = 1;

/// A set-up in the making. Its first tile is the T.
#[derive(Clone, Copy, Debug)]
struct Draft {
    tiles: [TileId; MAX_PIECES_TO_TILE],
    count: usize,
    used: Used,
    filled: Cells,
    /// The cells that are filled, or that a later tile must fill.
    promised: Cells,
    /// The cells that must stay empty. Other drafts have them filled.
    banned: Cells,
    /// How many of the tiles are known to have something under them.
    supported: usize,
}

/// The tiles that cover one cell and straddle the same rows.
#[derive(Debug, Default)]
struct Covering {
    /// The cells of those rows.
    gaps: Cells,
    of_kind: [Vec<(Cells, TileId)>; 7],
}

struct SpinSearch {
    puzzle: Puzzle,
    most: usize,
    supply_table: SupplyTable,
    /// Indexed by cell.
    covering: Vec<Vec<Covering>>,
    /// For each tile, the cells of which one must be filled to hold it up. `None` if the board does.
    supports: Vec<Option<Cells>>,
    /// Each is a T, with the rows promised that it clears and straddles.
    beginnings: Vec<Draft>,
    schedule: Schedule,
    drawings: Drawings,
}

fn cells_in(field: &Field, rows: Rows) -> Cells {
    ones(rows.into()).map(|y| field.cells_of_row[y]).sum()
}

pub(super) fn search(puzzle: Puzzle, lines: u8, most: usize) -> Search<Solutions> {
    let (field, supply_table) = (&puzzle.field, supply_table_of_all(&puzzle.queues, puzzle.start));
    let (mut placer, all) = (Placer::new(&puzzle), field.all_cells());
    let mut covering = Vec::from_iter(field.places.iter().map(|_| Vec::<Covering>::new()));
    let (mut supports, mut beginnings) = (Vec::new(), Vec::new());
    for (id, tile) in (0..).zip(&field.tiles) {
        let (gaps, open_rows) = (cells_in(field, tile.gaps), field.open_rows(all) & !tile.gaps);
        supports.push((!placer.rests(id, all, open_rows)).then(|| placer.supports(id, open_rows)));
        for number in tile.numbers.into_iter().filter(|_| (gaps.count_ones() as usize) < 4 * most) {
            let groups = &mut covering[usize::from(number)];
            let group = groups.iter().take_while(|group| group.gaps != gaps).count();
            groups
                .extend((group == groups.len()).then(|| Covering { gaps, ..Covering::default() }));
            groups[group].of_kind[tile.kind() as usize].push((tile.cells, id));
        }
        let Some(used) =
            Used::NOTHING.with(Kind::T, &supply_table).filter(|_| tile.kind() == Kind::T)
        else {
            continue;
        };
        let subsets = std::iter::successors(Some(tile.rows), |&rows| {
            rows.checked_sub(1).map(|less| less & tile.rows)
        });
        for cleared in subsets.filter(|rows| rows.count_ones() == lines.into()) {
            let (tiles, promised) =
                ([id; MAX_PIECES_TO_TILE], tile.cells | gaps | cells_in(field, cleared));
            let draft = Draft {
                tiles,
                count: 1,
                used,
                filled: tile.cells,
                promised,
                banned: 0,
                supported: 0,
            };
            beginnings.extend((promised.count_ones() as usize <= 4 * most).then_some(draft));
        }
    }
    let (schedule, drawings) = (Schedule::new(beginnings.len()), Drawings::default());
    let job = SpinSearch {
        puzzle,
        most,
        supply_table,
        covering,
        supports,
        beginnings,
        schedule,
        drawings,
    };
    Search::new(job, async |job| job.drawings.conclude(&job.puzzle).await)
}

impl SpinSearch {
    async fn take_tasks(&self) {
        let mut queue_finder = QueueFinder::new(&self.puzzle, self.schedule.meter());
        queue_finder.stages.last = ONLY_T;
        while let Some(task) = self.schedule.take() {
            let listing = self.list(self.beginnings[task], &mut queue_finder);
            self.drawings.run_task(&self.schedule, task, listing).await;
            queue_finder.meter.finish_task();
        }
    }

    async fn list(
        &self,
        first: Draft,
        queue_finder: &mut QueueFinder<'_>,
    ) -> Result<(), SolveError> {
        let (field, t) = (&self.puzzle.field, first.tiles[0]);
        let (walled, corners) =
            corners(field, t, field.all_cells() & !cells_in(field, field.tile(t).gaps));
        let mut pending = vec![first];
        while let Some(mut draft) = pending.pop() {
            if walled + (corners & draft.promised).count_ones() < 3 {
                self.fill_one_of(draft, corners, &mut pending);
            } else if let Some(supports) = self.missing_support(&mut draft) {
                self.fill_one_of(draft, supports, &mut pending);
            } else if let Some(cell) = cell_numbers(draft.promised ^ draft.filled).next() {
                self.cover(draft, cell, &mut pending);
            } else {
                self.judge(draft, queue_finder, &mut pending)?;
            }
            queue_finder.work(5).await;
        }
        Ok(())
    }

    /// Keeps a draft that has all its promised cells, if a queue can build it. Otherwise adds those in
    /// which one more piece might help.
    fn judge(
        &self,
        draft: Draft,
        queue_finder: &mut QueueFinder<'_>,
        pending: &mut Vec<Draft>,
    ) -> Result<(), SolveError> {
        let (tiles, has_pieces_left) = (&draft.tiles[..draft.count], draft.count < self.most);
        let all = queue_finder.stages.begin(self.puzzle.start.empty, tiles);
        // Most drafts fail at the T, which is the quickest to check.
        let can_spin = queue_finder.stages.stage(ONLY_T).resting != 0
            && queue_finder.stages.is_playable(ONLY_T, 0);
        if can_spin && let Some(built) = queue_finder.queues(tiles)? {
            self.drawings.add(&self.puzzle, Some(tiles[0]), built)?;
        } else if has_pieces_left && can_spin && queue_finder.any_order(tiles).is_some() {
            // Only the queues are wrong, so a piece that is in their way could go anywhere.
            self.fill_one_of(draft, self.puzzle.start.empty, pending);
        } else if has_pieces_left {
            self.mend(
                draft,
                if can_spin { all } else { ONLY_T },
                &mut queue_finder.stages,
                pending,
            );
        }
        Ok(())
    }

    /// Whether the set-up may have all these cells filled.
    fn has_pieces_for(&self, promised: Cells, banned: Cells) -> bool {
        promised & banned == 0 && promised.count_ones() as usize <= 4 * self.most
    }

    /// The cells under a tile that has none of them promised.
    fn missing_support(&self, draft: &mut Draft) -> Option<Cells> {
        let t = self.puzzle.field.tile(draft.tiles[0]).cells;
        while draft.supported < draft.count {
            let supports =
                self.supports[draft.tiles[draft.supported] as usize].map(|cells| cells & !t);
            if supports.is_some_and(|cells| cells & draft.promised == 0) {
                return supports;
            }
            draft.supported += 1;
        }
        None
    }

    /// Adds a draft for each of `cells` being the first of them that is filled.
    fn fill_one_of(&self, mut draft: Draft, cells: Cells, pending: &mut Vec<Draft>) {
        if (draft.promised.count_ones() as usize) < 4 * self.most {
            for cell in
                cell_numbers(cells & !draft.promised & !draft.banned).map(|number| 1 << number)
            {
                pending.push(Draft { promised: draft.promised | cell, ..draft });
                draft.banned |= cell;
            }
        }
    }

    /// Adds a draft for each tile that can fill a cell.
    fn cover(&self, draft: Draft, cell: usize, pending: &mut Vec<Draft>) {
        let (t, taken) =
            (self.puzzle.field.tile(draft.tiles[0]).cells, draft.filled | draft.banned);
        let with_kind = Kind::ALL.map(|kind| draft.used.with(kind, &self.supply_table));
        for group in &self.covering[cell] {
            let promised = draft.promised | group.gaps;
            // The T's own rows clear only when it locks.
            if group.gaps & t != 0 || !self.has_pieces_for(promised, draft.banned) {
                continue;
            }
            for (tiles, used) in group.of_kind.iter().zip(with_kind) {
                let Some(used) = used else { continue };
                for &(cells, id) in tiles.iter().filter(|tile| tile.0 & taken == 0) {
                    if self.has_pieces_for(promised | cells, 0) {
                        let (filled, promised) = (draft.filled | cells, promised | cells);
                        let mut longer =
                            Draft { count: draft.count + 1, used, filled, promised, ..draft };
                        longer.tiles[draft.count] = id;
                        pending.push(longer);
                    }
                }
            }
        }
    }

    /// For a draft that cannot be built in any order, adds those in which one more piece might help. It plays
    /// the tiles of `first_stage` in every order for as long as it can, and looks at why each of the rest is stuck.
    fn mend(
        &self,
        draft: Draft,
        first_stage: Tiles,
        stages: &mut Stages<'_>,
        pending: &mut Vec<Draft>,
    ) {
        let field = &self.puzzle.field;
        let (mut helpful, mut lowest_stuck) = (0, field.lines);
        let (mut to_visit, mut seen) = (vec![first_stage], FxHashSet::default());
        while let Some(left) = to_visit.pop() {
            let empty = stages.stage(left).empty;
            let open_rows = field.open_rows(empty);
            for index in ones(if left == ONLY_T { left } else { left & !ONLY_T }.into()) {
                let (id, tile) = (draft.tiles[index], field.tile(draft.tiles[index]));
                if tile.gaps & open_rows != 0 {
                    continue;
                }
                if !stages.placer.rests(id, empty, open_rows) {
                    helpful |= stages.placer.supports(id, open_rows);
                } else if stages.try_tile(index, empty).is_none() {
                    let may_kick = index == 0 || !self.puzzle.options.is_hard_drop_only;
                    helpful |=
                        if may_kick { blockers(&self.puzzle, id, empty, index == 0) } else { 0 };
                    lowest_stuck = lowest_stuck.min(tile.rows.trailing_zeros() as u8);
                    stages.placer.work += 100;
                } else if index > 0 && seen.insert(left ^ 1 << index) {
                    to_visit.push(left ^ 1 << index);
                }
            }
        }
        self.fill_one_of(draft, helpful, pending);
        // Clearing a row first can open the way to a stuck piece, or change its corners.
        let t = field.tile(draft.tiles[0]).cells;
        for &row in field
            .cells_of_row
            .iter()
            .skip(lowest_stuck.saturating_sub(1).into())
            .filter(|_| lowest_stuck < field.lines)
        {
            let promised = draft.promised | row;
            if row & t == 0
                && promised != draft.promised
                && self.has_pieces_for(promised, draft.banned)
            {
                pending.push(Draft { promised, ..draft });
            }
        }
    }
}

impl Job for SpinSearch {
    fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    fn work(&self) -> Pin<Box<dyn Future<Output = ()> + Send + '_>> {
        Box::pin(self.take_tasks())
    }
}

//! Lists the ways to fill some cells, with spare pieces put aside in a margin.

use std::ops::RangeInclusive;
use std::pin::Pin;

use super::drawings::{Built, Drawings};
use super::queue_finder::QueueFinder;
use crate::bits::BitSet;
use crate::solver::answers::Solutions;
use crate::solver::error::SolveError;
use crate::solver::field::{Cells, TileId};
use crate::solver::puzzle::Puzzle;
use crate::solver::schedule::{Job, Schedule};
use crate::solver::search::Search;
use crate::solver::supply::{SupplyTable, Used, supply_table_of_all};
use crate::solver::tiler::{Tiler, Tiling, first_tiles};

struct Setups {
    puzzle: Puzzle,
    /// How many pieces a queue may place in all.
    pieces: RangeInclusive<usize>,
    tiler: Tiler,
    supply_table: SupplyTable,
    /// The tiles that lie wholly in the margin.
    aside: Vec<TileId>,
    beginnings: Vec<Tiling>,
    schedule: Schedule,
    drawings: Drawings,
}

pub(super) fn search(
    puzzle: Puzzle,
    fill: Cells,
    pieces: RangeInclusive<usize>,
) -> Result<Search<Solutions>, SolveError> {
    let tiles = || (0..).zip(&puzzle.field.tiles);
    let touching = tiles().filter(|(_, tile)| tile.cells & fill != 0);
    let in_reach = touching.fold(fill, |cells, (_, tile)| cells | tile.cells);
    let (cells, most) = (fill.count_ones() as usize, *pieces.end());
    if fill == 0 {
        return Err(SolveError::Board("the board has no cell to fill".to_owned()));
    } else if cells > 4 * most {
        let cause =
            format!("{cells} cells are to be filled, but {most} pieces have only {}", 4 * most);
        return Err(SolveError::Pieces(cause));
    } else if in_reach.count_ones() > u64::BITS {
        let cause = format!(
            "the set-up's pieces could use {} cells, which is past the limit of 64",
            in_reach.count_ones()
        );
        return Err(SolveError::TooLarge(cause));
    }
    let aside = tiles().filter(|(_, tile)| tile.cells & fill == 0).map(|(id, _)| id).collect();
    let (tiler, supply_table) = (
        Tiler::new(&puzzle.field, fill, in_reach ^ fill),
        supply_table_of_all(&puzzle.queues, puzzle.start),
    );
    let beginnings = first_tiles(&tiler, &supply_table);
    let (schedule, drawings) = (Schedule::new(beginnings.len()), Drawings::default());
    let job = Setups { puzzle, pieces, tiler, supply_table, aside, beginnings, schedule, drawings };
    Ok(Search::new(job, async |job| job.drawings.conclude(&job.puzzle).await))
}

impl Setups {
    async fn take_tasks(&self) {
        let mut queue_finder = QueueFinder::new(&self.puzzle, self.schedule.meter());
        while let Some(task) = self.schedule.take() {
            let listing = self.list(self.beginnings[task], &mut queue_finder);
            self.drawings.run_task(&self.schedule, task, listing).await;
            queue_finder.meter.finish_task();
        }
    }

    async fn list(
        &self,
        first: Tiling,
        queue_finder: &mut QueueFinder<'_>,
    ) -> Result<(), SolveError> {
        let (mut pending, (&least, &most)) =
            (vec![first], (self.pieces.start(), self.pieces.end()));
        while let Some(tiling) = self
            .tiler
            .next_tiling(&mut pending, (&self.supply_table, most), &mut queue_finder.meter)
            .await
        {
            let tiles = tiling.tiles();
            queue_finder.work(2).await;
            if self.puzzle.field.fills_a_row(self.cells_of(tiles))
                || queue_finder.any_order(tiles).is_none()
            {
                continue;
            }
            for pieces in least.max(tiles.len())..=most {
                if let Some(built) = self.with_spare_pieces(tiles, pieces, queue_finder).await? {
                    self.drawings.add(&self.puzzle, None, built)?;
                    break;
                }
            }
        }
        Ok(())
    }

    fn cells_of(&self, tiles: &[TileId]) -> Cells {
        tiles.iter().map(|&id| self.puzzle.field.tile(id).cells).sum()
    }

    /// The queues that can place `tiles` and enough others to make this many `pieces`.
    async fn with_spare_pieces(
        &self,
        tiles: &[TileId],
        pieces: usize,
        queue_finder: &mut QueueFinder<'_>,
    ) -> Result<Option<Built>, SolveError> {
        if pieces == tiles.len() {
            return queue_finder.queues(tiles);
        }
        let (field, total) = (&self.puzzle.field, self.puzzle.queues.total());
        let used = tiles.iter().try_fold(Used::NOTHING, |used, &id| {
            used.with(field.tile(id).kind(), &self.supply_table)
        });
        // Each entry has the tiles so far, the pieces that they use, and the next of `aside` to try.
        let mut pending = Vec::from_iter(used.map(|used| (tiles.to_vec(), used, 0)));
        let mut all = BitSet::empty(total);
        while let Some((chosen, used, next)) = pending.pop().filter(|_| all.len() < total) {
            let filled = self.cells_of(&chosen);
            if chosen.len() < pieces {
                for (index, &id) in self.aside.iter().enumerate().skip(next) {
                    let tile = Some(field.tile(id)).filter(|tile| tile.cells & filled == 0);
                    let used = tile.and_then(|tile| used.with(tile.kind(), &self.supply_table));
                    pending
                        .extend(used.map(|used| ([&chosen[..], &[id]].concat(), used, index + 1)));
                }
                queue_finder.work(self.aside.len() as u64 / 4).await;
            } else if !field.fills_a_row(filled) {
                queue_finder.queues(&chosen)?.inspect(|(queues, _)| all.add_all(queues));
            }
            queue_finder.work(5 + total as u64 / 1000).await;
        }
        Ok(queue_finder.any_order(tiles).filter(|_| !all.is_empty()).map(|order| (all, order)))
    }
}

impl Job for Setups {
    fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    fn work(&self) -> Pin<Box<dyn Future<Output = ()> + Send + '_>> {
        Box::pin(self.take_tasks())
    }
}

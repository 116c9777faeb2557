//! Gathers the set-ups that a search finds. Tilings that look the same in a drawing are one set-up.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::bits::BitSet;
use crate::solver::answers::{Chance, Solutions};
use crate::solver::error::{MAX_BYTES_OF_SOLUTIONS, SolveError, too_much_memory};
use crate::solver::field::{Cells, TileId};
use crate::solver::found::{BYTES_OF_A_SOLUTION, Found, FoundSolution};
use crate::solver::puzzle::Puzzle;
use crate::solver::schedule::Schedule;

/// The cells of each kind.
type Letters = [Cells; 7];

/// The queues that can build a set-up, and an order of play.
pub(super) type Built = (BitSet, Vec<TileId>);

#[derive(Debug, Default)]
pub(super) struct Drawings(Mutex<Gathered>);

#[derive(Debug, Default)]
struct Gathered {
    /// The key starts with the tile that the set-up is for, if it is for a spin.
    set_ups: BTreeMap<(Option<TileId>, Letters), Built>,
    failure: Option<SolveError>,
}

/// Adds a set-up. The result does not depend on the order in which they are added.
fn merge<K: Ord>(set_ups: &mut BTreeMap<K, Built>, key: K, (queues, order): Built) {
    let (all, least) = set_ups.entry(key).or_insert_with(|| (queues.clone(), order.clone()));
    all.add_all(&queues);
    *least = order.min(std::mem::take(least));
}

impl Drawings {
    fn gathered(&self) -> MutexGuard<'_, Gathered> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(
        &self,
        puzzle: &Puzzle,
        spin: Option<TileId>,
        built: Built,
    ) -> Result<(), SolveError> {
        let (mut letters, bytes) = (Letters::default(), BYTES_OF_A_SOLUTION + built.0.bytes());
        built
            .1
            .iter()
            .map(|&id| puzzle.field.tile(id))
            .for_each(|tile| letters[tile.kind() as usize] |= tile.cells);
        let set_ups = &mut self.gathered().set_ups;
        merge(set_ups, (spin, letters), built);
        match set_ups.len() * bytes > MAX_BYTES_OF_SOLUTIONS {
            true => Err(too_much_memory("the solutions", MAX_BYTES_OF_SOLUTIONS)),
            false => Ok(()),
        }
    }

    /// Runs the listing of one task, and ends the search if it fails.
    pub async fn run_task(
        &self,
        schedule: &Schedule,
        task: usize,
        listing: impl Future<Output = Result<(), SolveError>>,
    ) {
        let work = async {
            if let Err(error) = listing.await {
                self.gathered().failure.get_or_insert(error);
                schedule.drop_from(0);
            }
        };
        schedule.run(task, work).await;
    }

    /// The solutions. A set-up for a spin is left out if a part of it makes the same spin.
    pub async fn conclude(&self, puzzle: &Puzzle) -> Result<Solutions, SolveError> {
        let Gathered { set_ups, failure } = std::mem::take(&mut *self.gathered());
        failure.map_or(Ok(()), Err)?;
        let mut set_ups = Vec::from_iter(set_ups);
        set_ups.sort_by_key(|((spin, _), (_, order))| (*spin, order.len()));
        let (schedule, mut smaller, mut kept) = (Schedule::default(), Vec::new(), BTreeMap::new());
        let mut meter = schedule.meter();
        for ((spin, letters), built) in set_ups {
            if smaller.first().is_some_and(|&(other, _)| other != spin) {
                smaller.clear();
            }
            let is_part = |(_, part): &(_, Letters)| {
                part.iter().zip(letters).all(|(part, whole)| part & !whole == 0)
            };
            if !smaller.iter().any(is_part) {
                smaller.extend(spin.map(|_| (spin, letters)));
                merge(&mut kept, letters, built);
            }
            meter.work(10 + smaller.len() as u64 / 8).await;
        }
        let chance = Chance::of_any(&puzzle.queues, kept.values().map(|built| &built.0));
        let mut found = Found::default();
        for (queues, order) in kept.into_values() {
            let served = Vec::from_iter(queues.iter().map(|queue| queue as u32));
            if !found.add(FoundSolution::new(puzzle, order, &served)) {
                break;
            }
            meter.work(10 + served.len() as u64 / 8).await;
        }
        found.into_solutions(puzzle, chance).await
    }
}

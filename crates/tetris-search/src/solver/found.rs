//! Collects the solutions that a search finds, within a limit on memory, and puts them in order.

use std::cmp::Reverse;
use std::sync::Arc;

use super::answers::{Chance, Solutions};
use super::error::{MAX_BYTES_OF_SOLUTIONS, SolveError, too_much_memory};
use super::fewest;
use super::field::TileId;
use super::puzzle::Puzzle;
use super::slices::pause;
use super::solution::{Scene, Solution};

const SOLUTIONS_IN_A_SLICE: usize = 100;
/// About what a solution takes, here and as a `Solution`, apart from its queues.
pub(super) const BYTES_OF_A_SOLUTION: usize = 400;

#[derive(Debug)]
pub(super) struct FoundSolution {
    /// The tiles, in an order in which they can be played.
    order: Vec<TileId>,
    count: usize,
    /// The queues that can build it, if the options need them.
    queues: Vec<u32>,
}

impl FoundSolution {
    pub fn new(puzzle: &Puzzle, order: Vec<TileId>, served: &[u32]) -> Self {
        let keeps_queues = puzzle.options.keeps_queues || puzzle.options.only_fewest;
        Self {
            order,
            count: served.len(),
            queues: if keeps_queues { served.to_vec() } else { Vec::new() },
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Found {
    list: Vec<FoundSolution>,
    bytes: usize,
}

impl Found {
    /// Adds a solution, unless no queue can build it. Returns whether there is room for more.
    pub fn add(&mut self, solution: FoundSolution) -> bool {
        if solution.count > 0 {
            self.bytes += BYTES_OF_A_SOLUTION + size_of_val(&solution.queues[..]);
            self.list.push(solution);
        }
        self.bytes <= MAX_BYTES_OF_SOLUTIONS
    }

    pub async fn into_solutions(
        mut self,
        puzzle: &Puzzle,
        chance: Chance,
    ) -> Result<Solutions, SolveError> {
        if self.bytes > MAX_BYTES_OF_SOLUTIONS {
            return Err(too_much_memory("the solutions", MAX_BYTES_OF_SOLUTIONS));
        }
        self.list.sort_unstable_by(|a, b| {
            (Reverse(a.count), &a.order).cmp(&(Reverse(b.count), &b.order))
        });
        let keeps_queues = puzzle.options.keeps_queues;
        let (chosen, is_proven_smallest) = if puzzle.options.only_fewest {
            let queues = self.list.iter_mut().map(|each| match keeps_queues {
                true => each.queues.clone(),
                false => std::mem::take(&mut each.queues),
            });
            fewest::smallest(queues.collect()).await
        } else {
            (Vec::from_iter(0..self.list.len() as u32), false)
        };
        let (mut list, scene) = (Vec::new(), Scene::of(puzzle));
        for some in chosen.chunks(SOLUTIONS_IN_A_SLICE) {
            for &index in some {
                let FoundSolution { order, count, queues } = &mut self.list[index as usize];
                let queues = keeps_queues.then(|| std::mem::take(queues));
                list.push(
                    Solution::of_tiles(puzzle, Arc::clone(&scene), order).built_by(*count, queues),
                );
            }
            pause().await;
        }
        Ok(Solutions { chance, list, is_proven_smallest })
    }
}

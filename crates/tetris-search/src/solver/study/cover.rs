//! Which queues can build each of some set-ups. Each set-up is a task.

use std::pin::Pin;
use std::sync::{Arc, OnceLock};

use super::plan::Plan;
use super::queue_finder::QueueFinder;
use crate::bits::BitSet;
use crate::solver::answers::{Chance, Coverage, Queues};
use crate::solver::error::{
    MAX_BYTES_OF_SOLUTIONS, MAX_PIECES_TO_TILE, SolveError, too_much_memory,
};
use crate::solver::fewest;
use crate::solver::goal::Goal;
use crate::solver::meter::Meter;
use crate::solver::options::Options;
use crate::solver::puzzle::Puzzle;
use crate::solver::queues::QueueTree;
use crate::solver::schedule::{Job, Schedule};
use crate::solver::search::Search;
use crate::solver::slices::pause;
use crate::solver::solution::{Scene, Solution};
use crate::solver::supply::Groups;
use crate::solver::tiler::{Tiler, Tiling};

/// The most ways to tell apart the pieces of one drawing.
const MAX_TILINGS: usize = 1000;

struct Cover {
    options: Options,
    queues: Arc<QueueTree>,
    plans: Vec<(Plan, OnceLock<Result<BitSet, SolveError>>)>,
    schedule: Schedule,
}

pub(super) fn search(
    options: Options,
    plans: Vec<Plan>,
    queues: Arc<QueueTree>,
) -> Search<Coverage> {
    if plans.len() * queues.total().div_ceil(8) > MAX_BYTES_OF_SOLUTIONS / 2 {
        return Search::alone(async {
            Err(too_much_memory("the set-ups' queues", MAX_BYTES_OF_SOLUTIONS))
        });
    }
    let schedule = Schedule::new(plans.len());
    let plans = plans.into_iter().map(|plan| (plan, OnceLock::new())).collect();
    Search::new(Cover { options, queues, plans, schedule }, async |cover| cover.conclude().await)
}

pub(super) fn search_for_order(puzzle: Puzzle) -> Search<Option<Solution>> {
    Search::alone(async move {
        let schedule = Schedule::default();
        let mut queue_finder = QueueFinder::new(&puzzle, schedule.meter());
        let tilings = tilings(&puzzle, &mut queue_finder.meter).await?;
        for goal in
            [Goal::TSpin(3), Goal::TSpin(2), Goal::AnyTSpin(2), Goal::AnyTSpin(1), Goal::Build]
        {
            queue_finder.stages.goal = goal;
            for tiling in &tilings {
                if let Some(order) = queue_finder.any_order(tiling.tiles()) {
                    return Ok(Some(Solution::of_tiles(&puzzle, Scene::of(&puzzle), &order)));
                }
                queue_finder.work(1).await;
            }
        }
        Ok(None)
    })
}

/// The ways to split a set-up's cells into its pieces.
async fn tilings(puzzle: &Puzzle, meter: &mut Meter<'_>) -> Result<Vec<Tiling>, SolveError> {
    let (tiler, any_pieces) =
        (Tiler::new(&puzzle.field, puzzle.start.empty, 0), [[Groups::MAX; _]; _]);
    let (mut pending, mut tilings) = (vec![tiler.start()], Vec::new());
    while let Some(tiling) =
        tiler.next_tiling(&mut pending, (&any_pieces, MAX_PIECES_TO_TILE), meter).await
    {
        tilings.push(tiling);
        if tilings.len() > MAX_TILINGS {
            let cause = format!(
                "its pieces can be told apart in over {MAX_TILINGS} ways; place one on each page"
            );
            return Err(SolveError::TooLarge(cause));
        }
    }
    if tilings.is_empty() {
        let cause =
            "its colours do not have the shapes of their pieces; draw the starting board in grey";
        return Err(SolveError::Board(cause.to_owned()));
    }
    Ok(tilings)
}

impl Cover {
    async fn take_tasks(&self) {
        while let Some(task) = self.schedule.take() {
            let (plan, result) = &self.plans[task];
            let work = async {
                let found = self.queues_of(plan).await;
                if result.get_or_init(|| found).is_err() {
                    self.schedule.drop_from(task + 1);
                }
            };
            self.schedule.run(task, work).await;
        }
    }

    async fn queues_of(&self, plan: &Plan) -> Result<BitSet, SolveError> {
        let puzzle = plan.puzzle(&self.options, Arc::clone(&self.queues))?;
        let (mut queue_finder, mut all) =
            (QueueFinder::new(&puzzle, self.schedule.meter()), BitSet::empty(self.queues.total()));
        for tiling in tilings(&puzzle, &mut queue_finder.meter).await? {
            queue_finder.queues(tiling.tiles())?.inspect(|(queues, _)| all.add_all(queues));
            queue_finder.work(0).await;
        }
        queue_finder.meter.finish_task();
        // Each set-up is at least one slice, as it has a meter of its own.
        pause().await;
        Ok(all)
    }

    async fn conclude(&self) -> Result<Coverage, SolveError> {
        let mut list = Vec::new();
        for (index, (_, result)) in self.plans.iter().enumerate() {
            let found = result.get().cloned().unwrap_or(Err(SolveError::Cancelled));
            let set = found.map_err(|error| SolveError::Plan(index, error.to_string()))?;
            list.push((index, Queues { tree: Arc::clone(&self.queues), set }));
        }
        let (chance, mut is_proven_smallest) =
            (Chance::of_any(&self.queues, list.iter().map(|each| &each.1.set)), false);
        if self.options.only_fewest {
            if 4 * list.iter().map(|each| each.1.count()).sum::<u64>()
                > MAX_BYTES_OF_SOLUTIONS as u64
            {
                return Err(too_much_memory("the set-ups' queues", MAX_BYTES_OF_SOLUTIONS));
            }
            let lists = list
                .iter()
                .map(|(_, queues)| queues.set.iter().map(|queue| queue as u32).collect());
            let chosen;
            (chosen, is_proven_smallest) = fewest::smallest(lists.collect()).await;
            list.retain(|&(index, _)| chosen.contains(&(index as u32)));
        }
        Ok(Coverage { chance, list, is_proven_smallest })
    }
}

impl Job for Cover {
    fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    fn work(&self) -> Pin<Box<dyn Future<Output = ()> + Send + '_>> {
        Box::pin(self.take_tasks())
    }
}

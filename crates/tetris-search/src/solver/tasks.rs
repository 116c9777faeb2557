//! Splits the search for perfect clears into tasks, and collects the results.

use std::ops::Range;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tetris_core::Kind;

use super::answers::{Chance, Queues};
use super::error::{MAX_PIECES_TO_TILE, SolveError, too_many_pieces};
use super::field::TileId;
use super::found::{Found, FoundSolution};
use super::goal::Goal;
use super::orders::OrderFinder;
use super::previews::Previews;
use super::puzzle::Puzzle;
use super::queues::NO_PIECE;
use super::schedule::{Job, Schedule};
use super::searcher::{Searcher, Strategy};
use super::settled::Settled;
use super::supply::{SupplyTable, Wanted};
use super::tiler::{Tiler, Tiling, first_tiles};
use crate::bits::BitSet;

/// Enough tasks to keep many threads busy and a progress bar moving.
const ENOUGH_TASKS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    /// Find one solution, which leaves any kind in `save` over.
    OneSolution {
        save: Option<u8>,
    },
    /// Find which queues can be solved. With `saves`, also find which can be solved with each kind
    /// of piece left over.
    Chance {
        saves: bool,
    },
    /// Find which queues the best way of playing solves with this many previews.
    Previews(usize),
    AllSolutions,
}

#[derive(Debug)]
enum Task {
    /// Tries the tidiest placements for a range of queues.
    Placements(Range<usize>),
    /// Lists the tilings that complete this partial tiling.
    Tilings(Tiling),
}

/// One pass over the queues. Counting saves takes an extra pass for each kind of piece.
#[derive(Debug)]
struct Round {
    save: Option<u8>,
    supply_table: SupplyTable,
}

#[derive(Debug, Default)]
pub(super) struct Findings {
    /// The unsolved queues of each round. The first round allows any piece to be left over, and
    /// each later round must save one kind.
    pub unsolved: Vec<BitSet>,
    /// A solution, with the index of the task that found it. The lowest index wins, so that the
    /// answer does not depend on thread timing.
    pub first_solution: Option<(usize, Vec<TileId>)>,
    pub solutions: Found,
}

#[derive(Debug)]
pub(super) struct Tasks {
    pub puzzle: Puzzle,
    question: Question,
    tiler: Option<Tiler>,
    rounds: Vec<Round>,
    settled: Settled,
    /// The tasks, each with the index of its round.
    list: Vec<(usize, Task)>,
    schedule: Schedule,
    findings: Mutex<Findings>,
}

impl Tasks {
    pub fn new(puzzle: Puzzle, question: Question) -> Result<Self, SolveError> {
        let (start, total) = (puzzle.start, puzzle.queues.total());
        // A goal is judged on a whole tiling.
        let strategy = match (question, puzzle.options.goal) {
            (Question::Previews(_), _) => Strategy { placements: usize::MAX, lists_tilings: false },
            (Question::OneSolution { .. } | Question::Chance { .. }, Goal::Build) => {
                Strategy::of(&puzzle.field, start)
            }
            _ if start.pieces_left() > MAX_PIECES_TO_TILE => {
                return Err(too_many_pieces(start.pieces_left(), MAX_PIECES_TO_TILE));
            }
            _ => Strategy { placements: 0, lists_tilings: true },
        };
        let all = BitSet::full(total);
        let tiler = strategy.lists_tilings.then(|| Tiler::new(&puzzle.field, start.empty, 0));
        let wanted =
            strategy.lists_tilings.then(|| Wanted::new(&puzzle.queues, start, all.clone()));
        let saves = match question {
            Question::OneSolution { save } => vec![save],
            Question::Chance { saves: true } => {
                [None].into_iter().chain((0..NO_PIECE).map(Some)).collect()
            }
            _ => vec![None],
        };
        // With a longer beginning, the same last pieces would be searched again for each range.
        let beginning = match question {
            Question::Previews(previews) => previews.saturating_add(1).min(2),
            _ => start.pieces_left().saturating_sub(6).min(3),
        };
        let (mut rounds, mut list) = (Vec::new(), Vec::new());
        for (round, save) in saves.into_iter().enumerate() {
            let supply_table = wanted
                .as_ref()
                .map(|wanted| wanted.supply_table(start.hold, save))
                .unwrap_or_default();
            let ranges = if strategy.placements > 0 {
                ranges_of_queues(&puzzle, beginning)
            } else {
                Vec::new()
            };
            let tilings = tiler.iter().flat_map(|tiler| first_tiles(tiler, &supply_table));
            let tasks = ranges.into_iter().map(Task::Placements).chain(tilings.map(Task::Tilings));
            list.extend(tasks.map(|task| (round, task)));
            rounds.push(Round { save, supply_table });
        }
        let findings = Findings { unsolved: vec![all; rounds.len()], ..Findings::default() }.into();
        let (settled, schedule) = (Settled::default(), Schedule::new(list.len()));
        Ok(Self { puzzle, question, tiler, rounds, settled, list, schedule, findings })
    }

    pub fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The chance that the finished tasks found. With `counts_saves` it has those counts too.
    pub async fn chance(&self, counts_saves: bool) -> Chance {
        let (puzzle, mut unsolved) = (&self.puzzle, std::mem::take(&mut self.findings().unsolved));
        let solved = |unsolved: &BitSet| (puzzle.queues.total() - unsolved.len()) as u64;
        let saves = Vec::from_iter(unsolved[1..].iter().map(solved)).try_into().ok();
        let (mut failing, mut meter) = (unsolved.remove(0), self.schedule.meter());
        if let (Some(saving), Question::Chance { .. }) = (&puzzle.options.saving, self.question) {
            for number in 0..puzzle.queues.total() {
                let can_leave = |kind: &Kind| !unsolved[*kind as usize].contains(number);
                let mut left = Vec::from_iter(Kind::ALL.into_iter().filter(can_leave).map(Some));
                left.extend(left.is_empty().then_some(None));
                if !failing.contains(number) && !saving.0(&puzzle.queues.queue(number), &left) {
                    failing.insert(number);
                }
                meter.work(20).await;
            }
        }
        let failing = Queues { tree: Arc::clone(&puzzle.queues), set: failing };
        Chance { failing, cut_to: puzzle.cut_to, saves: saves.filter(|_| counts_saves) }
    }

    async fn take_tasks(&self) {
        let mut worker: Option<Worker<'_>> = None;
        while let Some(task_index) = self.schedule.take() {
            let (round, task) = &self.list[task_index];
            worker.take_if(|worker| worker.round != *round);
            let worker = worker.get_or_insert_with(|| Worker {
                tasks: self,
                round: *round,
                searcher: Searcher::new(
                    &self.puzzle,
                    self.rounds[*round].save,
                    &self.settled,
                    self.schedule.meter(),
                ),
                wanted: None,
            });
            self.schedule.run(task_index, worker.run(task_index, task)).await;
            worker.searcher.meter.finish_task();
        }
    }
}

impl Job for Tasks {
    fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    fn work(&self) -> Pin<Box<dyn Future<Output = ()> + Send + '_>> {
        Box::pin(self.take_tasks())
    }
}

/// Splits the queues into ranges that agree in up to `beginning` first pieces, because such queues
/// share search work.
fn ranges_of_queues(puzzle: &Puzzle, beginning: usize) -> Vec<Range<usize>> {
    let (tree, mut nodes) = (&puzzle.queues, vec![(0, puzzle.queues.root)]);
    for _ in 0..beginning.min(puzzle.start.pieces_left()) {
        if nodes.len() < ENOUGH_TASKS {
            let children = |&(first, node): &(u32, _)| {
                tree.node(node).edges.iter().map(move |edge| (first + edge.start, edge.child))
            };
            nodes = nodes.iter().flat_map(children).collect();
        }
    }
    nodes
        .into_iter()
        .map(|(first, node)| first as usize..(first + tree.node(node).queues) as usize)
        .collect()
}

/// One thread's part in one round.
struct Worker<'a> {
    tasks: &'a Tasks,
    round: usize,
    searcher: Searcher<'a>,
    /// This thread's copy of the unsolved queues, made when it first lists tilings.
    wanted: Option<Wanted<'a>>,
}

impl Worker<'_> {
    async fn run(&mut self, task_index: usize, task: &Task) {
        match task {
            Task::Placements(range) if let Question::Previews(previews) = self.tasks.question => {
                let solved = Previews::new(&mut self.searcher, previews).solve(range.clone()).await;
                self.tasks.findings().unsolved[0].remove_all(&solved);
            }
            Task::Placements(range) => self.try_placements(range.clone()).await,
            Task::Tilings(first) => self.list_tilings(*first).await,
        }
        if let Some(order) = self
            .searcher
            .solution
            .take()
            .filter(|_| matches!(self.tasks.question, Question::OneSolution { .. }))
        {
            self.tasks.schedule.drop_from(task_index);
            let first = &mut self.tasks.findings().first_solution;
            *first = first.take().into_iter().chain([(task_index, order)]).min();
        }
    }

    async fn try_placements(&mut self, range: Range<usize>) {
        let puzzle = &self.tasks.puzzle;
        let before = BitSet::of_range(puzzle.queues.total(), range);
        let (strategy, mut unsolved) = (Strategy::of(&puzzle.field, puzzle.start), before.clone());
        self.searcher.try_placements(puzzle.start, strategy.placements, &mut unsolved).await;
        self.tasks.findings().unsolved[self.round].remove_all(&before.without(&unsolved));
    }

    async fn list_tilings(&mut self, first: Tiling) {
        let Self { tasks, round, searcher, wanted } = self;
        let (puzzle, total) = (&tasks.puzzle, tasks.puzzle.queues.total());
        let wanted = wanted.get_or_insert_with(|| {
            let queues = match tasks.question {
                Question::Chance { .. } => tasks.findings().unsolved[*round].clone(),
                _ => BitSet::full(total),
            };
            Wanted::new(&puzzle.queues, puzzle.start, queues)
        });
        if let (Question::Chance { .. }, true) = (tasks.question, wanted.groups != 0) {
            let solved_elsewhere = wanted.queues.without(&tasks.findings().unsolved[*round]);
            solved_elsewhere.iter().for_each(|queue| wanted.remove(queue));
        }
        let mut on_served = |order_finder: &OrderFinder<'_>, wanted: &mut Wanted<'_>| {
            let is_listing = tasks.question == Question::AllSolutions;
            let accepted = is_listing.then(|| accepted_queues(puzzle, order_finder)).flatten();
            let (served, mut findings) =
                (accepted.as_ref().unwrap_or(&order_finder.served), tasks.findings());
            served.iter().for_each(|&queue| findings.unsolved[*round].remove(queue as usize));
            if is_listing {
                order_finder.served.iter().for_each(|&queue| wanted.put_back(queue as usize));
                if !findings.solutions.add(FoundSolution::new(
                    puzzle,
                    order_finder.order.clone(),
                    served,
                )) {
                    tasks.schedule.drop_from(0);
                }
            }
        };
        let tiler = tasks.tiler.as_ref().expect("a task that lists tilings has a tiler");
        searcher
            .list_tilings(
                puzzle.start,
                (tiler, &tasks.rounds[*round].supply_table),
                first,
                wanted,
                &mut on_served,
            )
            .await;
    }
}

/// Those of the served queues that leave the right piece over. `None` if any piece will do.
fn accepted_queues(puzzle: &Puzzle, order_finder: &OrderFinder<'_>) -> Option<Vec<u32>> {
    let saving = puzzle.options.saving.as_ref()?;
    let used = |kind: Kind| order_finder.stages.of_kind[kind as usize].count_ones() as usize;
    let is_accepted = |&number: &u32| {
        let queue = puzzle.queues.queue(number as usize);
        let is_spare =
            |&kind: &Kind| queue.iter().filter(|&&each| each == kind).count() > used(kind);
        saving.0(&queue, &[Kind::ALL.into_iter().find(is_spare)])
    };
    Some(order_finder.served.iter().copied().filter(is_accepted).collect())
}

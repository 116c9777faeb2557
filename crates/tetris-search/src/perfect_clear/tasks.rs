//! Splits a search into tasks that any number of threads can take, and collects the results.
//!
//! The results never depend on which thread takes which task.

use std::ops::Range;
use std::pin::pin;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::builder::OrderFinder;
use super::error::MAX_BYTES_OF_SOLUTIONS;
use super::field::TileId;
use super::meter::{Meter, UNITS_OF_A_TASK};
use super::puzzle::Puzzle;
use super::queues::NO_PIECE;
use super::searcher::{Searcher, Strategy};
use super::settled::Settled;
use super::slices::{pause, run_slice};
use super::supply::{GroupsWithMore, Wanted};
use super::tiler::{Tiler, Tiling};
use crate::bits::BitSet;

/// Enough tasks to keep many threads busy and a progress bar moving.
const ENOUGH_TASKS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    OneSolution,
    /// Find which queues can be solved. With `saves`, also find which can be solved with each kind
    /// of piece left over.
    Chance {
        saves: bool,
    },
    /// With `keeps_queues`, each solution also lists the queues that can build it.
    AllSolutions {
        keeps_queues: bool,
    },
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
    spare: GroupsWithMore,
}

#[derive(Debug)]
pub(super) struct FoundSolution {
    /// The tiles, in an order in which they can be played.
    pub order: Vec<TileId>,
    pub count: usize,
    pub queues: Vec<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Findings {
    /// The unsolved queues of each round. The first round allows any piece to be left over, and
    /// each later round must save one kind.
    pub unsolved: Vec<BitSet>,
    /// A solution, with the index of the task that found it. The lowest index wins, so that the
    /// answer does not depend on thread timing.
    pub first_solution: Option<(usize, Vec<TileId>)>,
    pub solutions: Vec<FoundSolution>,
    bytes_of_solutions: usize,
}

impl Findings {
    pub fn is_too_large(&self) -> bool {
        self.bytes_of_solutions > MAX_BYTES_OF_SOLUTIONS
    }
}

#[derive(Debug)]
pub(super) struct Tasks {
    pub puzzle: Puzzle,
    goal: Goal,
    tiler: Option<Tiler>,
    rounds: Vec<Round>,
    settled: Settled,
    /// The tasks, each with the index of its round.
    list: Vec<(usize, Task)>,
    taken: AtomicUsize,
    finished: AtomicUsize,
    /// The work done so far, including that of unfinished tasks.
    units_done: AtomicU64,
    /// Tasks from this index on are no longer needed, and are skipped or abandoned.
    needed: AtomicUsize,
    /// Whether the caller's thread has nothing to do but wait for the others.
    is_waiting: AtomicBool,
    findings: Mutex<Findings>,
}

impl Tasks {
    pub fn new(puzzle: Puzzle, goal: Goal) -> Self {
        let (start, total) = (puzzle.start, puzzle.queues.total());
        let strategy = match goal {
            Goal::AllSolutions { .. } => Strategy { placements: 0, lists_tilings: true },
            _ => Strategy::of(&puzzle.field, start),
        };
        let all = BitSet::of_range(total, 0..total);
        let tiler = strategy.lists_tilings.then(|| Tiler::new(&puzzle.field, start.empty));
        let wanted =
            strategy.lists_tilings.then(|| Wanted::new(&puzzle.queues, start, all.clone()));
        let kinds_to_save = (0..NO_PIECE).filter(|_| goal == Goal::Chance { saves: true });
        let (mut rounds, mut list) = (Vec::new(), Vec::new());
        for (round, save) in [None].into_iter().chain(kinds_to_save.map(Some)).enumerate() {
            let spare =
                wanted.as_ref().map(|wanted| wanted.spare(start.hold, save)).unwrap_or_default();
            let ranges =
                if strategy.placements > 0 { ranges_of_queues(&puzzle) } else { Vec::new() };
            let tilings = tiler.iter().flat_map(|tiler| first_tiles(tiler, &spare));
            let tasks = ranges.into_iter().map(Task::Placements).chain(tilings.map(Task::Tilings));
            list.extend(tasks.map(|task| (round, task)));
            rounds.push(Round { save, spare });
        }
        let findings = Findings { unsolved: vec![all; rounds.len()], ..Findings::default() };
        let (settled, taken, finished, units_done, is_waiting) = Default::default();
        let (needed, findings) = (list.len().into(), findings.into());
        Self {
            puzzle,
            goal,
            tiler,
            rounds,
            settled,
            list,
            taken,
            finished,
            units_done,
            needed,
            is_waiting,
            findings,
        }
    }

    pub fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn progress(&self) -> f32 {
        self.units_done.load(SeqCst) as f32 / UNITS_OF_A_TASK as f32 / self.list.len().max(1) as f32
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting.load(SeqCst)
    }

    /// Makes every thread drop its task at the end of its slice.
    pub fn cancel(&self) {
        self.needed.store(0, SeqCst);
    }

    /// Takes tasks, and then waits until other threads have finished theirs.
    pub async fn finish(&self) {
        self.take_tasks().await;
        self.is_waiting.store(true, SeqCst);
        while self.finished.load(SeqCst) < self.list.len() {
            pause().await;
        }
        self.is_waiting.store(false, SeqCst);
    }

    /// Works until no task is left to take.
    pub async fn take_tasks(&self) {
        let mut worker: Option<Worker<'_>> = None;
        loop {
            let place = self.taken.fetch_add(1, SeqCst);
            let Some((round, task)) = self.list.get(place) else { return };
            worker.take_if(|worker| worker.round != *round);
            let worker = worker.get_or_insert_with(|| Worker {
                tasks: self,
                round: *round,
                searcher: Searcher::new(
                    &self.puzzle,
                    self.rounds[*round].save,
                    &self.settled,
                    Meter::new(&self.units_done),
                ),
                wanted: None,
            });
            {
                let mut work = pin!(worker.run(place, task));
                while place < self.needed.load(SeqCst) && run_slice(work.as_mut()).is_none() {
                    pause().await;
                }
            }
            worker.searcher.meter.finish_task();
            self.finished.fetch_add(1, SeqCst);
        }
    }
}

/// Splits the queues into ranges with a common prefix, because such queues share search work.
fn ranges_of_queues(puzzle: &Puzzle) -> Vec<Range<usize>> {
    // With a longer prefix, the same last pieces would be searched again for each range.
    const LONGEST_BEGINNING: usize = 3;
    let (tree, mut nodes) = (&puzzle.queues, vec![(0, puzzle.queues.root)]);
    for _ in 0..LONGEST_BEGINNING.min(puzzle.start.pieces_left().saturating_sub(6)) {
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

/// The partial tilings, of up to two tiles, that every tiling starts with. Each becomes a task.
fn first_tiles(tiler: &Tiler, spare: &GroupsWithMore) -> Vec<Tiling> {
    let (start, mut beginnings) = (tiler.start(), Vec::new());
    tiler.extend(
        start,
        start.pieces_left().saturating_sub(4).min(2),
        (spare, u64::MAX),
        &mut |tiling| {
            beginnings.push(*tiling);
            u64::MAX
        },
    );
    beginnings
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
    async fn run(&mut self, place: usize, task: &Task) {
        match task {
            Task::Placements(range) => self.try_placements(range.clone()).await,
            Task::Tilings(first) => self.list_tilings(*first).await,
        }
        if let Some(order) =
            self.searcher.solution.take().filter(|_| self.tasks.goal == Goal::OneSolution)
        {
            self.tasks.needed.fetch_min(place, SeqCst);
            let first = &mut self.tasks.findings().first_solution;
            *first = first.take().into_iter().chain([(place, order)]).min();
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
            let queues = match tasks.goal {
                Goal::Chance { .. } => tasks.findings().unsolved[*round].clone(),
                _ => BitSet::of_range(total, 0..total),
            };
            Wanted::new(&puzzle.queues, puzzle.start, queues)
        });
        if let (Goal::Chance { .. }, true) = (tasks.goal, wanted.groups != 0) {
            let solved_elsewhere = wanted.queues.without(&tasks.findings().unsolved[*round]);
            solved_elsewhere.iter().for_each(|queue| wanted.remove(queue));
        }
        let mut on_served = |builder: &OrderFinder<'_>, wanted: &mut Wanted<'_>| {
            let mut findings = tasks.findings();
            builder
                .served
                .iter()
                .for_each(|&queue| findings.unsolved[*round].remove(queue as usize));
            let Goal::AllSolutions { keeps_queues } = tasks.goal else { return };
            builder.served.iter().for_each(|&queue| wanted.put_back(queue as usize));
            let queues = if keeps_queues { builder.served.clone() } else { Vec::new() };
            findings.bytes_of_solutions += 400 + size_of_val(&queues[..]);
            findings.solutions.push(FoundSolution {
                order: builder.order.clone(),
                count: builder.served.len(),
                queues,
            });
            if findings.is_too_large() {
                tasks.cancel();
            }
        };
        let tiler = tasks.tiler.as_ref().expect("a task that lists tilings has a tiler");
        searcher
            .list_tilings(
                puzzle.start,
                (tiler, &tasks.rounds[*round].spare),
                first,
                wanted,
                &mut on_served,
            )
            .await;
    }
}

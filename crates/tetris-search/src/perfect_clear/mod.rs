//! The perfect-clear solver. `docs/perfect-clears.md` says how it counts and how it works.

mod answers;
mod builder;
mod cover;
mod error;
mod field;
mod placer;
mod puzzle;
mod queues;
mod search;
mod searcher;
mod settled;
mod slices;
mod supply;
mod tasks;
mod tiler;

use std::cmp::Reverse;
use std::sync::Arc;

pub use answers::{Chance, Solution, Solutions};
pub use error::SolveError;
pub use queues::PatternBranch;
pub use search::Search;
use tetris_core::{Board, Capacity, Kind, Rules};

use self::error::{MOST_BYTES_OF_SOLUTIONS, MOST_PIECES_TO_TILE, MOST_QUEUES_FOR_SOLUTIONS};
use self::puzzle::{Options, Puzzle, too_many_pieces};
use self::queues::too_many_queues;
use self::slices::pause;
use self::tasks::{Goal, Tasks};

/// Finds ways to clear a whole board, under any rule set's shapes and kicks.
///
/// Each piece must rest wholly below the line limit, and exactly that many lines must clear. Reaching
/// a place assumes time to steer, as in [`MoveGenerator`](crate::MoveGenerator).
///
/// ```
/// use tetris_core::{Board, Kind, Rules};
/// use tetris_search::PerfectClear;
///
/// let board: Board = "XXXX....XX\nXXXX...XXX\nXXXX..XXXX\nXXXX...XXX".parse()?;
/// let any_four_of_a_bag = vec![(Kind::ALL.to_vec(), 4)];
/// let chance = PerfectClear::new(&Rules::guideline(), &board).chance(&[any_four_of_a_bag])?.finish()?;
/// assert_eq!((chance.solvable(), chance.total()), (514, 840));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PerfectClear(Options);

/// Setting it up.
impl PerfectClear {
    /// With hold if the rules have it, and with tucks and spins.
    pub fn new(rules: &Rules, board: &Board<impl Capacity>) -> Self {
        Self(Options {
            rules: rules.clone(),
            board: board.to_capacity().expect("the full capacity holds any board"),
            lines: None,
            has_hold: rules.hold,
            is_hard_drop_only: false,
            is_hold_used: false,
        })
    }

    /// Sets the lines to clear. Otherwise it is the least number from 4 that the cells allow.
    #[must_use]
    pub fn lines(self, lines: u8) -> Self {
        Self(Options { lines: Some(lines), ..self.0 })
    }

    /// Plays the pieces strictly in their order.
    #[must_use]
    pub fn without_hold(self) -> Self {
        Self(Options { has_hold: false, ..self.0 })
    }

    /// Allows only placements that drop straight down: no tucks and no spins.
    #[must_use]
    pub fn hard_drop_only(self) -> Self {
        Self(Options { is_hard_drop_only: true, ..self.0 })
    }

    /// For a game in which hold has just been used: the queue's first piece is in hold, and its
    /// second must be placed next.
    #[must_use]
    pub fn with_hold_used(self) -> Self {
        Self(Options { is_hold_used: true, ..self.0 })
    }

    /// The lines that will clear, and the pieces that it takes.
    pub fn lines_and_pieces(&self) -> Result<(u8, usize), SolveError> {
        self.0.lines_and_pieces()
    }
}

/// Asking. A pattern is a list of branches, as `tetris_formats::Pattern` reads them from text.
impl PerfectClear {
    /// One way to clear with this queue, if there is one. A piece in hold goes first in the queue.
    pub fn solve(&self, queue: &[Kind]) -> Result<Search<Option<Solution>>, SolveError> {
        let puzzle =
            Puzzle::new(self.0.clone(), &[queue.iter().map(|&kind| (vec![kind], 1)).collect()])?;
        Ok(Search::new(Tasks::new(puzzle, Goal::OneSolution), async |tasks| {
            let found = tasks.findings().first_solution.take();
            Ok(found.map(|(_, order)| Solution::new(&tasks.puzzle, &order, 1)))
        }))
    }

    /// Which queues of a pattern can clear.
    pub fn chance(&self, pattern: &[PatternBranch]) -> Result<Search<Chance>, SolveError> {
        self.count(pattern, false)
    }

    /// As [`chance`](Self::chance), and also how many can leave each kind over for the next clear.
    pub fn chance_with_saves(
        &self,
        pattern: &[PatternBranch],
    ) -> Result<Search<Chance>, SolveError> {
        self.count(pattern, true)
    }

    /// Every tiling that some queue of a pattern can build.
    pub fn solutions(&self, pattern: &[PatternBranch]) -> Result<Search<Solutions>, SolveError> {
        self.list(pattern, false)
    }

    /// The fewest solutions that serve all the queues that can clear. After some seconds of work it
    /// gives the fewest that it has found, [unproven](Solutions::is_proven_smallest).
    pub fn fewest_solutions(
        &self,
        pattern: &[PatternBranch],
    ) -> Result<Search<Solutions>, SolveError> {
        self.list(pattern, true)
    }

    fn count(&self, pattern: &[PatternBranch], saves: bool) -> Result<Search<Chance>, SolveError> {
        let tasks = Tasks::new(Puzzle::new(self.0.clone(), pattern)?, Goal::Chance { saves });
        Ok(Search::new(tasks, async |tasks| Ok(Chance::new(tasks))))
    }

    fn list(
        &self,
        pattern: &[PatternBranch],
        only_fewest: bool,
    ) -> Result<Search<Solutions>, SolveError> {
        let puzzle = Puzzle::new(self.0.clone(), pattern)?;
        if puzzle.start.pieces_left() > MOST_PIECES_TO_TILE {
            return Err(too_many_pieces(puzzle.start.pieces_left(), MOST_PIECES_TO_TILE));
        } else if puzzle.queues.total() > MOST_QUEUES_FOR_SOLUTIONS as usize {
            return Err(too_many_queues(MOST_QUEUES_FOR_SOLUTIONS));
        }
        let tasks = Tasks::new(puzzle, Goal::AllSolutions { keeps_queues: only_fewest });
        Ok(Search::new(tasks, move |tasks| gather_solutions(tasks, only_fewest)))
    }
}

async fn gather_solutions(tasks: Arc<Tasks>, only_fewest: bool) -> Result<Solutions, SolveError> {
    const SOLUTIONS_IN_A_SLICE: usize = 100;
    if tasks.findings().is_too_large() {
        let limit = MOST_BYTES_OF_SOLUTIONS >> 20;
        return Err(SolveError::TooLarge(format!(
            "the solutions take more memory than the limit of {limit} MiB"
        )));
    }
    let mut found = std::mem::take(&mut tasks.findings().solutions);
    found.sort_unstable_by(|a, b| (Reverse(a.count), &a.order).cmp(&(Reverse(b.count), &b.order)));
    let (chosen, is_proven_smallest) = match only_fewest {
        true => {
            cover::smallest(found.iter_mut().map(|each| std::mem::take(&mut each.queues)).collect())
                .await
        }
        false => (Vec::from_iter(0..found.len() as u32), false),
    };
    let mut list = Vec::new();
    for some in chosen.chunks(SOLUTIONS_IN_A_SLICE) {
        let some = some.iter().map(|&index| &found[index as usize]);
        list.extend(some.map(|each| Solution::new(&tasks.puzzle, &each.order, each.count)));
        pause().await;
    }
    Ok(Solutions { chance: Chance::new(tasks), list, is_proven_smallest })
}

//! The perfect-clear solver. `docs/perfect-clears.md` explains how it counts and how it works.
//!
//! In this module, a *tile* is one piece in one position on the starting board, and a *tiling* is a
//! set of tiles that fills every empty cell below the line limit. A queue can *build* a tiling if
//! its pieces can be played, in some order that hold allows, into exactly those tiles.

mod answers;
mod builder;
mod columns;
mod cover;
mod error;
mod field;
mod memory;
mod meter;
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

use self::error::{MAX_BYTES_OF_SOLUTIONS, MAX_PIECES_TO_TILE, MAX_QUEUES_FOR_SOLUTIONS};
use self::puzzle::{Options, Puzzle, too_many_pieces};
use self::queues::too_many_queues;
use self::slices::pause;
use self::tasks::{Goal, Tasks};

/// Finds ways to clear a whole board, under any rules whose pieces are the seven tetrominoes.
///
/// Each piece must lock entirely below the line limit, and exactly that many lines must clear. A
/// row that starts full counts as one of the lines, and clears before the first piece. Like
/// [`MoveGenerator`](crate::MoveGenerator), the solver assumes unlimited time to move each piece.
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

/// Configuring the solver.
impl PerfectClear {
    /// A solver for `board`. By default it allows tucks and spins, and hold if the rules have it.
    pub fn new(rules: &Rules, board: &Board<impl Capacity>) -> Self {
        Self(Options {
            rules: rules.clone(),
            board: crate::moves::full(board),
            lines: None,
            has_hold: rules.hold,
            is_hard_drop_only: false,
            is_hold_used: false,
        })
    }

    /// Sets the number of lines to clear.
    ///
    /// By default, [`solve`](Self::solve) takes the lowest number that works. The searches of a
    /// pattern take the smallest number, at least 4, that covers the stack and leaves a multiple of
    /// four empty cells.
    #[must_use]
    pub fn lines(self, lines: u8) -> Self {
        Self(Options { lines: Some(lines), ..self.0 })
    }

    /// Disables hold, so that the pieces are played strictly in queue order.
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

    /// The number of lines that a search of a pattern clears, and the number of pieces it needs.
    pub fn lines_and_pieces(&self) -> Result<(u8, usize), SolveError> {
        self.0.lines_and_pieces()
    }

    /// The heights that [`solve`](Self::solve) tries for a queue of this length, lowest first. Each
    /// is a number of lines and the number of pieces that it needs. Having none is an error.
    pub fn heights(&self, queue_length: usize) -> Result<Vec<(u8, usize)>, SolveError> {
        self.0.heights(queue_length)
    }
}

/// Starting a search. A pattern describes a set of queues, as a list of branches.
/// `tetris_formats::Pattern` parses one from text.
impl PerfectClear {
    /// Searches for one perfect clear with this queue. If there is a held piece, put it first in
    /// `queue`.
    ///
    /// Unless the [`lines`](Self::lines) are set, the solution has the fewest lines possible.
    pub fn solve(&self, queue: &[Kind]) -> Result<Search<Option<Solution>>, SolveError> {
        let heights = Vec::from_iter(self.heights(queue.len())?.into_iter().map(|each| each.0));
        solve_lowest(self.0.clone(), queue.iter().map(|&kind| (vec![kind], 1)).collect(), heights)
    }

    /// Searches for which of a pattern's queues can make a perfect clear.
    pub fn chance(&self, pattern: &[PatternBranch]) -> Result<Search<Chance>, SolveError> {
        self.count(pattern, false)
    }

    /// Like [`chance`](Self::chance), but also counts saves: for each kind of piece, how many
    /// queues can clear with that piece left over for the next perfect clear.
    pub fn chance_with_saves(
        &self,
        pattern: &[PatternBranch],
    ) -> Result<Search<Chance>, SolveError> {
        self.count(pattern, true)
    }

    /// Searches for every solution that at least one of the pattern's queues can build. Solutions
    /// that differ only in the order of play count as one.
    pub fn solutions(&self, pattern: &[PatternBranch]) -> Result<Search<Solutions>, SolveError> {
        self.list(pattern, false)
    }

    /// Searches for a smallest set of solutions such that every solvable queue can build one of
    /// them. After some seconds of work, the search returns the smallest set found so far, marked
    /// as [unproven](Solutions::is_proven_smallest).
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
        if puzzle.start.pieces_left() > MAX_PIECES_TO_TILE {
            return Err(too_many_pieces(puzzle.start.pieces_left(), MAX_PIECES_TO_TILE));
        } else if puzzle.queues.total() > MAX_QUEUES_FOR_SOLUTIONS as usize {
            return Err(too_many_queues(MAX_QUEUES_FOR_SOLUTIONS));
        }
        let tasks = Tasks::new(puzzle, Goal::AllSolutions { keeps_queues: only_fewest });
        Ok(Search::new(tasks, move |tasks| gather_solutions(tasks, only_fewest)))
    }
}

/// Searches at the first of `heights`, and goes on to the others for as long as it finds nothing.
fn solve_lowest(
    options: Options,
    queue: PatternBranch,
    mut heights: Vec<u8>,
) -> Result<Search<Option<Solution>>, SolveError> {
    let lines = Some(heights.remove(0));
    let puzzle = Puzzle::new(Options { lines, ..options.clone() }, std::slice::from_ref(&queue))?;
    let search = Search::new(Tasks::new(puzzle, Goal::OneSolution), async |tasks| {
        let found = tasks.findings().first_solution.take();
        Ok(found.map(|(_, order)| Solution::new(&tasks.puzzle, &order, 1)))
    });
    Ok(search.followed_by(move |found| {
        (found.is_none() && !heights.is_empty()).then(|| solve_lowest(options, queue, heights))
    }))
}

async fn gather_solutions(tasks: Arc<Tasks>, only_fewest: bool) -> Result<Solutions, SolveError> {
    const SOLUTIONS_IN_A_SLICE: usize = 100;
    if tasks.findings().is_too_large() {
        let limit = MAX_BYTES_OF_SOLUTIONS >> 20;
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

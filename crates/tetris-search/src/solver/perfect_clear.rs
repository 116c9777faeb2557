//! [`PerfectClear`]: its options, and the searches that it starts.

use std::sync::Arc;

use tetris_core::{Board, Capacity, Kind, Rules};

use super::answers::{Chance, Solutions};
use super::error::{
    MAX_PIECES_TO_TILE, MAX_QUEUES_FOR_SOLUTIONS, MAX_WHOLE_QUEUES, SolveError, too_many_pieces,
    too_many_queues,
};
use super::goal::Goal;
use super::options::{Options, Saving};
use super::puzzle::Puzzle;
use super::queues::PatternBranch;
use super::search::Search;
use super::solution::{Scene, Solution};
use super::tasks::{Question, Tasks};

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
        Self(Options::new(rules, crate::moves::full(board)))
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

    /// Counts only the clears that meet `goal` on the way. The clear can then have at most 16 pieces.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self(Options { goal, ..self.0 })
    }

    /// Counts only the clears that leave the right pieces over. `accepts` gets a queue, cut to the
    /// pieces that the clear can use, and the pieces of it that can be left over: `None` if it has no
    /// piece to spare.
    ///
    /// [`chance`](Self::chance) passes every piece that some clear of the queue leaves. The other
    /// searches judge each clear alone, and so pass one. `tetris_formats::Saves` reads such a test
    /// from text.
    #[must_use]
    pub fn saving(
        self,
        accepts: impl Fn(&[Kind], &[Option<Kind>]) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self(Options { saving: Some(Saving(Arc::new(accepts))), ..self.0 })
    }

    /// Makes each solution keep its [queues](Solution::queues), which takes more memory.
    #[must_use]
    pub fn keeping_queues(self) -> Self {
        Self(Options { keeps_queues: true, ..self.0 })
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
        let mut attempts = Vec::new();
        for (lines, pieces) in self.heights(queue.len())? {
            let usable = &queue[..queue.len().min(pieces + usize::from(self.0.has_hold))];
            let left_over = match &self.0.saving {
                None => vec![None],
                Some(_) if usable.len() == pieces => vec![None],
                Some(_) => {
                    Kind::ALL.into_iter().filter(|kind| usable.contains(kind)).map(Some).collect()
                }
            };
            let is_accepted = |&kind: &Option<Kind>| {
                self.0.saving.as_ref().is_none_or(|it| it.0(usable, &[kind]))
            };
            attempts.extend(left_over.into_iter().filter(is_accepted).map(|kind| (lines, kind)));
        }
        solve_first(self.0.clone(), queue.iter().map(|&kind| (vec![kind], 1)).collect(), attempts)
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

    /// Searches for the most queues that one way of playing can clear. The player knows the pattern,
    /// but sees only the piece in play, the held piece and this many previews.
    pub fn chance_with_previews(
        &self,
        pattern: &[PatternBranch],
        previews: usize,
    ) -> Result<Search<Chance>, SolveError> {
        let Options { saving, goal, is_hold_used, .. } = &self.0;
        if saving.is_some() || *goal != Goal::Build || *is_hold_used {
            let cause = "a limit on previews cannot be combined with saves, a goal or a used hold";
            return Err(SolveError::Options(cause.to_owned()));
        }
        let tasks =
            Tasks::new(Puzzle::new(self.0.clone(), pattern)?, Question::Previews(previews))?;
        Ok(Search::new(tasks, async |tasks| Ok(tasks.chance(false).await)))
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
        let puzzle = Puzzle::new(self.0.clone(), pattern)?;
        if self.0.saving.is_some() && puzzle.queues.total() > MAX_WHOLE_QUEUES as usize {
            return Err(too_many_queues(MAX_WHOLE_QUEUES));
        }
        let tasks =
            Tasks::new(puzzle, Question::Chance { saves: saves || self.0.saving.is_some() })?;
        Ok(Search::new(tasks, async move |tasks| Ok(tasks.chance(saves).await)))
    }

    fn list(
        &self,
        pattern: &[PatternBranch],
        only_fewest: bool,
    ) -> Result<Search<Solutions>, SolveError> {
        let puzzle = Puzzle::new(Options { only_fewest, ..self.0.clone() }, pattern)?;
        if puzzle.start.pieces_left() > MAX_PIECES_TO_TILE {
            return Err(too_many_pieces(puzzle.start.pieces_left(), MAX_PIECES_TO_TILE));
        } else if puzzle.queues.total() > MAX_QUEUES_FOR_SOLUTIONS as usize {
            return Err(too_many_queues(MAX_QUEUES_FOR_SOLUTIONS));
        }
        Ok(Search::new(Tasks::new(puzzle, Question::AllSolutions)?, async |tasks| {
            let found = std::mem::take(&mut tasks.findings().solutions);
            found.into_solutions(&tasks.puzzle, tasks.chance(false).await).await
        }))
    }
}

/// Tries each of `attempts` until one has a solution. An attempt is a number of lines, and any kind
/// of piece that must be left over.
fn solve_first(
    options: Options,
    queue: PatternBranch,
    mut attempts: Vec<(u8, Option<Kind>)>,
) -> Result<Search<Option<Solution>>, SolveError> {
    if attempts.is_empty() {
        return Ok(Search::alone(async { Ok(None) }));
    }
    let (lines, save) = attempts.remove(0);
    let at_height = Options { lines: Some(lines), ..options.clone() };
    let puzzle = Puzzle::new(at_height, std::slice::from_ref(&queue))?;
    let tasks = Tasks::new(puzzle, Question::OneSolution { save: save.map(|kind| kind as u8) })?;
    let search = Search::new(tasks, async |tasks| {
        let (found, puzzle) = (tasks.findings().first_solution.take(), &tasks.puzzle);
        Ok(found.map(|(_, order)| Solution::of_tiles(puzzle, Scene::of(puzzle), &order)))
    });
    Ok(search
        .followed_by(move |found| found.is_none().then(|| solve_first(options, queue, attempts))))
}

//! Studies of set-ups: which queues can build them, and which set-ups there are.

mod blockers;
mod combo;
mod cover;
mod drawings;
mod plan;
mod queue_finder;
mod setups;
mod spins;

use std::sync::Arc;

pub use plan::Plan;
use tetris_core::{Board, Capacity, Kind, Rules};

use super::answers::{Coverage, Solutions};
use super::error::{MAX_PIECES_TO_TILE, MAX_ROWS, SolveError, too_many_pieces};
use super::field::{Cells, Field};
use super::goal::Goal;
use super::options::Options;
use super::puzzle::Puzzle;
use super::queues::{PatternBranch, QueueTree};
use super::search::Search;
use super::solution::Solution;
use crate::moves::full;

/// Finds set-ups, T-spins and combos, and the queues that can build them, under any rules whose pieces
/// are the seven tetrominoes.
///
/// Unlike [`PerfectClear`](crate::PerfectClear), a study counts a pattern's whole queues. A piece that
/// is not wanted can be held, but never thrown away.
///
/// ```
/// use tetris_core::{Kind, Rules, Stack};
/// use tetris_search::{Goal, Plan, Study};
///
/// let drawing: Stack = "JJLL......\nJOOL......\nJOOL......".parse()?;
/// let one_bag = vec![(Kind::ALL.to_vec(), 7)];
/// let study = Study::new(&Rules::guideline());
/// let found = study.cover(&[Plan::of(&drawing, &[])?], Goal::Build, &[one_bag])?.finish()?;
/// assert_eq!((found.chance().solvable(), found.chance().total()), (432, 5040));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Study(Options);

/// Configuring a study.
impl Study {
    /// A study that allows tucks and spins, and hold if the rules have it.
    pub fn new(rules: &Rules) -> Self {
        Self(Options::new(rules, Board::new(4, 4).expect("the least size")))
    }

    /// Disables hold, so that the pieces are played strictly in queue order.
    #[must_use]
    pub fn without_hold(self) -> Self {
        Self(Options { has_hold: false, ..self.0 })
    }

    /// Allows only placements that drop straight down, apart from a T-spin that is asked for.
    #[must_use]
    pub fn hard_drop_only(self) -> Self {
        Self(Options { is_hard_drop_only: true, ..self.0 })
    }

    /// Lists only a smallest set of set-ups that covers the same queues, as
    /// [`fewest_solutions`](crate::PerfectClear::fewest_solutions) does.
    #[must_use]
    pub fn keeping_fewest(self) -> Self {
        Self(Options { only_fewest: true, ..self.0 })
    }

    /// Makes each solution keep its [queues](Solution::queues), which takes more memory.
    #[must_use]
    pub fn keeping_queues(self) -> Self {
        Self(Options { keeps_queues: true, ..self.0 })
    }
}

/// Starting a search.
impl Study {
    /// Searches for the queues that can build each set-up, in any order of play, and meet `goal`.
    pub fn cover(
        &self,
        plans: &[Plan],
        goal: Goal,
        pattern: &[PatternBranch],
    ) -> Result<Search<Coverage>, SolveError> {
        self.0.rules.validate()?;
        let queues = Arc::new(QueueTree::whole(pattern)?.0);
        Ok(cover::search(Options { goal, ..self.0.clone() }, plans.to_vec(), queues))
    }

    /// Searches for an order in which a set-up's pieces can be played, whatever the queue. It
    /// prefers one with the biggest T-spin.
    pub fn order_of(&self, plan: &Plan) -> Result<Search<Option<Solution>>, SolveError> {
        let any_queue = Arc::new(QueueTree::new(&[Vec::new()], 0)?);
        Ok(cover::search_for_order(plan.puzzle(&self.0, any_queue)?))
    }

    /// Searches for every way to fill the cells of `fill`, without clearing a line. Pieces may also
    /// use the cells of `margin`.
    ///
    /// A solution has only the pieces that touch `fill`, and they must be playable by themselves.
    /// Other pieces may be put aside in the margin. With `pieces`, a queue must place exactly that
    /// many in all. Otherwise a solution's queues are those that put aside the fewest.
    pub fn setups<C: Capacity>(
        &self,
        board: &Board<C>,
        (fill, margin): (&Board<C>, &Board<C>),
        pieces: Option<usize>,
        pattern: &[PatternBranch],
    ) -> Result<Search<Solutions>, SolveError> {
        let (queues, length) = QueueTree::whole(pattern)?;
        let most = most_pieces(pieces, length)?;
        let height = [board, fill, margin].map(Board::stack_height).into_iter().fold(1, u8::max);
        let options = self.on(board, "the search for set-ups")?;
        let is_wanted = |x, y| fill.is_filled(x, y) || margin.is_filled(x, y);
        let field = new_field(&options, height, &is_wanted, false)?;
        let numbered = field.places.iter().enumerate();
        let fill: Cells =
            numbered.map(|(number, &(x, y))| Cells::from(fill.is_filled(x, y)) << number).sum();
        setups::search(
            Puzzle::on(options, field, Arc::new(queues))?,
            fill,
            pieces.unwrap_or(0)..=most,
        )
    }

    /// Searches for every set-up of a T-spin, minis included, that clears at least `lines` lines,
    /// and from which no piece can be left out. The T comes last, and other lines may clear before.
    ///
    /// The pieces stay below row `height`, which by default is three rows above the stack, and at
    /// least 4. There are at most `pieces` of them, the T included.
    pub fn spins(
        &self,
        board: &Board<impl Capacity>,
        lines: u8,
        (height, pieces): (Option<u8>, Option<usize>),
        pattern: &[PatternBranch],
    ) -> Result<Search<Solutions>, SolveError> {
        let (queues, length) = QueueTree::whole(pattern)?;
        let most = most_pieces(pieces, length)?;
        let options =
            Options { goal: Goal::AnyTSpin(lines), ..self.on(board, "the search for spins")? };
        let top = board.stack_height();
        if !(1..=3).contains(&lines) {
            return Err(SolveError::Options(format!("a T-spin clears 1 to 3 lines, not {lines}")));
        } else if !options.rules.has_t_spins() {
            return Err(SolveError::Options("these rules have no T-spins".to_owned()));
        } else if let Some(height) = height.filter(|&height| height < top.max(1)) {
            return Err(SolveError::Board(format!(
                "the height is {height}, but the stack is {top} rows high"
            )));
        }
        let rows = options.board_for_rules()?.ceiling().min(MAX_ROWS).max(top);
        let field =
            new_field(&options, height.unwrap_or((top + 3).max(4).min(rows)), &|_, _| true, true)?;
        Ok(spins::search(Puzzle::on(options, field, Arc::new(queues))?, lines, most))
    }

    /// Searches for the longest run of pieces, from the first on, that each clear a line. If there
    /// is a held piece, put it first in `queue`. The solution may have no placements.
    pub fn combo(
        &self,
        board: &Board<impl Capacity>,
        queue: &[Kind],
    ) -> Result<Search<Solution>, SolveError> {
        // The tree checks the kinds and the length.
        QueueTree::whole(&[queue.iter().map(|&kind| (vec![kind], 1)).collect()])?;
        combo::search(&self.on(board, "the search for combos")?, queue.to_vec())
    }

    fn on(&self, board: &Board<impl Capacity>, what: &'static str) -> Result<Options, SolveError> {
        let options = Options { board: full(board), ..self.0.clone() };
        options.check(what).map(|()| options)
    }
}

/// The most pieces that a set-up can have, given any number asked for and the queues' length.
fn most_pieces(asked: Option<usize>, length: usize) -> Result<usize, SolveError> {
    match asked {
        None => Ok(length.min(MAX_PIECES_TO_TILE)),
        Some(0) => Err(SolveError::Options("a set-up has at least one piece".to_owned())),
        Some(pieces) if pieces > length => Err(SolveError::Pieces(format!(
            "{pieces} pieces are asked for, but the queues have only {length}"
        ))),
        Some(pieces) if pieces > MAX_PIECES_TO_TILE => {
            Err(too_many_pieces(pieces, MAX_PIECES_TO_TILE))
        }
        Some(pieces) => Ok(pieces),
    }
}

/// Like `Field::new`, but checks the limits.
fn new_field(
    options: &Options,
    height: u8,
    wanted: &dyn Fn(u8, u8) -> bool,
    clears: bool,
) -> Result<Field, SolveError> {
    let board = options.board_for_rules()?;
    let rows = MAX_ROWS.min(board.ceiling());
    if height > rows {
        return Err(SolveError::TooLarge(format!("{height} rows are past the limit of {rows}")));
    }
    let places = (0..board.width()).flat_map(|x| (0..height).map(move |y| (x, y)));
    let cells = places.filter(|&(x, y)| !board.is_filled(x, y) && wanted(x, y)).count();
    if cells > Cells::BITS as usize {
        let cause =
            format!("pieces could use {cells} cells, which is past the limit of {}", Cells::BITS);
        return Err(SolveError::TooLarge(cause));
    }
    Ok(Field::new(&options.rules, board, height, wanted, clears))
}

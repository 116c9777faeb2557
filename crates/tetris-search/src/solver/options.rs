//! The settings of a search, and the heights of perfect clear that they allow.

use std::fmt;
use std::sync::Arc;

use tetris_core::{Board, Engine, Kind, Mode, Rules};

use super::error::{MAX_LINES, MAX_PIECES, SolveError, too_many_pieces};
use super::goal::Goal;

/// The settings chosen through `PerfectClear` or `Study`.
#[derive(Clone, Debug)]
pub(super) struct Options {
    pub rules: Rules,
    pub board: Board,
    pub lines: Option<u8>,
    pub has_hold: bool,
    pub is_hard_drop_only: bool,
    /// Whether the first piece is in hold, and cannot come out until another has been placed.
    pub is_hold_used: bool,
    pub goal: Goal,
    pub saving: Option<Saving>,
    pub keeps_queues: bool,
    /// Whether to list only the fewest solutions that cover the same queues.
    pub only_fewest: bool,
}

type SaveTest = dyn Fn(&[Kind], &[Option<Kind>]) -> bool + Send + Sync;

/// The test of [`PerfectClear::saving`](super::PerfectClear::saving).
#[derive(Clone)]
pub(super) struct Saving(pub Arc<SaveTest>);

impl fmt::Debug for Saving {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Saving")
    }
}

impl Options {
    pub fn new(rules: &Rules, board: Board) -> Self {
        Self {
            rules: rules.clone(),
            board,
            lines: None,
            has_hold: rules.hold,
            is_hard_drop_only: false,
            is_hold_used: false,
            goal: Goal::Build,
            saving: None,
            keeps_queues: false,
            only_fewest: false,
        }
    }

    /// Checks that the pieces are tetrominoes, and that the board suits the rules. `what` names the
    /// search in an error.
    pub fn check(&self, what: &'static str) -> Result<(), SolveError> {
        self.rules
            .require_tetrominoes(what)
            .map_err(|error| SolveError::Pieces(error.to_string()))?;
        let (width, wanted) = (self.board.width(), self.rules.width);
        if width != wanted {
            let cause =
                format!("the board is {width} wide, but the rules need a width of {wanted}");
            return Err(SolveError::Board(cause));
        }
        Ok(())
    }

    /// The board's cells, on a board that has the ceiling that the rules ask for.
    pub fn board_for_rules(&self) -> Result<Board, SolveError> {
        let mut board = Engine::new(self.rules.clone().in_mode(Mode::Endless), 0)?.board().clone();
        let (top, ceiling) = (self.board.stack_height(), board.ceiling());
        if top > ceiling {
            let cause =
                format!("the stack is {top} rows high, but these rules have only {ceiling}");
            return Err(SolveError::Board(cause));
        }
        for (x, y) in (0..board.width()).flat_map(|x| (0..top).map(move |y| (x, y))) {
            board.set(x, y, self.board.is_filled(x, y));
        }
        Ok(board)
    }

    /// The number of lines to clear, and the number of pieces needed to clear them.
    pub fn lines_and_pieces(&self) -> Result<(u8, usize), SolveError> {
        self.height_from(self.lines, 4)
    }

    /// Each number of lines that `queue_length` pieces are enough for, lowest first, with the
    /// pieces that it needs.
    pub fn heights(&self, queue_length: usize) -> Result<Vec<(u8, usize)>, SolveError> {
        let lowest = self.height_from(self.lines, 1)?;
        if queue_length < lowest.1 {
            return Err(too_few_pieces(lowest, queue_length));
        }
        let higher = (lowest.0 + 1..=MAX_LINES).filter(|_| self.lines.is_none());
        let higher = higher.filter_map(|lines| self.height_from(Some(lines), 1).ok());
        Ok([lowest].into_iter().chain(higher).filter(|height| height.1 <= queue_length).collect())
    }

    /// Checks a number of lines, and returns it with the pieces that it needs. If `lines` is `None`,
    /// takes the first number from `least` up whose empty cells make whole pieces.
    fn height_from(&self, lines: Option<u8>, least: u8) -> Result<(u8, usize), SolveError> {
        self.check("the perfect-clear solver")?;
        let refuse = |cause: String| Err(SolveError::Board(cause));
        let (board, width, top) = (&self.board, self.rules.width, self.board.stack_height());
        let filled: usize = (0..width).map(|x| board.column(x).count_ones() as usize).sum();
        let empty_cells = |lines: u8| usize::from(width) * usize::from(lines) - filled;
        let least = top.max(least);
        let makes_pieces = |&lines: &u8| empty_cells(lines) > 0 && empty_cells(lines) % 4 == 0;
        let Some(lines) = lines.or((least..=least + 4).find(makes_pieces)) else {
            return refuse(format!(
                "the board has {filled} filled cells, so the number of empty cells is not a multiple of four at any height"
            ));
        };
        // The line limit must stay below the spawn rows. Otherwise the stack could block a piece
        // from spawning, even one that the player only meant to hold.
        let spawn_rows = Kind::ALL.map(|kind| self.rules.spawn_piece(kind).y());
        let room = spawn_rows.into_iter().fold(self.rules.height, u8::min);
        if lines < top.max(1) {
            refuse(format!(
                "the stack is {top} rows high, so at least {} lines must clear",
                top.max(1)
            ))
        } else if lines > MAX_LINES {
            Err(SolveError::TooLarge(format!("{lines} lines are past the limit of {MAX_LINES}")))
        } else if lines > room {
            refuse(format!(
                "{lines} lines would reach the rows where pieces spawn; these rules allow at most {room}"
            ))
        } else if empty_cells(lines) == 0 {
            refuse(format!("all {lines} lines are already full, so there is nothing to fill"))
        } else if empty_cells(lines) % 4 != 0 {
            refuse(format!(
                "{lines} lines have {} empty cells, which is not a multiple of four",
                empty_cells(lines)
            ))
        } else if empty_cells(lines) / 4 > MAX_PIECES {
            Err(too_many_pieces(empty_cells(lines) / 4, MAX_PIECES))
        } else {
            Ok((lines, empty_cells(lines) / 4))
        }
    }
}

pub(super) fn too_few_pieces((lines, pieces): (u8, usize), queue_length: usize) -> SolveError {
    SolveError::Pieces(format!(
        "{lines} lines need {pieces} pieces, but the queue has only {queue_length}"
    ))
}

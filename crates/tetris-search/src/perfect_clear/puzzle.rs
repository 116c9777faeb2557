//! The problem to solve: the options, board and queues, which stay fixed during a search.

use tetris_core::{Board, Engine, Kind, Kinds, Mode, Placement, Rules};

use super::error::{MAX_LINES, MAX_PIECES, SolveError};
use super::field::{Cells, Field, Tile};
use super::queues::{NO_PIECE, NodeId, PatternBranch, QueueTree};
use crate::MoveGenerator;

/// The value of `State::hold` before the first piece is drawn. With an empty hold the player
/// chooses between the first two pieces, which is the same as starting with the first in hold. So
/// the search moves the first piece straight into hold.
pub(super) const HOLD_TO_FILL: u8 = NO_PIECE + 1;

/// With more than this many rows between the line limit and the spawn row, a new piece can always
/// rotate and move freely above the stack.
const HEADROOM: u8 = 4;

/// A state of the search: the cells left to fill, the remaining queues and the held piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub empty: Cells,
    /// The node of the queue tree that holds the pieces still to come.
    pub node: NodeId,
    pub hold: u8,
}

impl State {
    pub fn pieces_left(&self) -> usize {
        self.empty.count_ones() as usize / 4
    }
}

/// The settings chosen through `PerfectClear`.
#[derive(Clone, Debug)]
pub(super) struct Options {
    pub rules: Rules,
    pub board: Board,
    pub lines: Option<u8>,
    pub has_hold: bool,
    pub is_hard_drop_only: bool,
    /// Whether the first piece is in hold, and cannot come out until another has been placed.
    pub is_hold_used: bool,
}

#[derive(Debug)]
pub(super) struct Puzzle {
    pub options: Options,
    pub field: Field,
    pub queues: QueueTree,
    /// The length that the queues were cut to, if any was longer.
    pub cut_to: Option<usize>,
    pub start: State,
    pub generator: MoveGenerator,
    /// By kind and orientation, a mask of the columns that a new piece can always move above. All
    /// masks are zero if the line limit is too close to the spawn row to be sure of that.
    open_sky: [[u64; 4]; 7],
}

impl Puzzle {
    pub fn new(options: Options, pattern: &[PatternBranch]) -> Result<Self, SolveError> {
        let (generator, (lines, pieces)) =
            (MoveGenerator::new(&options.rules)?, options.lines_and_pieces()?);
        let mut kinds = pattern.iter().flatten().flat_map(|draw| &draw.0);
        if let Some(kind) = kinds.find(|&&kind| !Kinds::TETROMINOES.contains(kind)) {
            return Err(SolveError::Pieces(format!("{kind} is not one of the seven tetrominoes")));
        }
        let shortest = pattern.iter().map(length_of).min().unwrap_or(0);
        if shortest < pieces {
            return Err(too_few_pieces((lines, pieces), shortest));
        }
        let length = pieces + usize::from(options.has_hold);
        let cut_to = pattern.iter().any(|branch| length_of(branch) > length).then_some(length);
        let queues = QueueTree::new(pattern, length)?;

        // Take the empty board from an engine, so that it has the ceiling that the rules ask for.
        let empty = Engine::new(options.rules.clone().in_mode(Mode::Endless), 0)?.board().clone();
        let filled = |has_cell: &dyn Fn(u8, u8) -> bool| {
            let mut board = empty.clone();
            (0..empty.width())
                .for_each(|x| (0..lines).for_each(|y| board.set(x, y, has_cell(x, y))));
            board
        };
        let field =
            Field::new(&options.rules, filled(&|x, y| options.board.is_filled(x, y)), lines);
        let extremes = [filled(&|_, _| true), empty.clone()];
        let open_sky =
            Kind::ALL.map(|kind| match options.rules.spawn_piece(kind).y() > lines + HEADROOM {
                true => columns_reached_on_both(&generator, &extremes, kind),
                false => [0; 4],
            });
        let hold = if options.has_hold { HOLD_TO_FILL } else { NO_PIECE };
        let start = State { empty: field.all_cells(), node: queues.root, hold };
        Ok(Self { options, field, queues, cut_to, start, generator, open_sky })
    }

    /// Whether a new piece can always be moved to directly above `tile`, whatever the stack is.
    #[inline]
    pub fn can_get_above(&self, tile: &Tile) -> bool {
        self.open_sky[tile.kind() as usize][tile.shape.orientation() as usize] >> tile.x & 1 != 0
    }

    /// Whether the held piece may be the next to be placed.
    #[inline]
    pub fn can_play_hold(&self, empty: Cells) -> bool {
        !self.options.is_hold_used || empty != self.start.empty
    }
}

fn length_of(branch: &PatternBranch) -> usize {
    branch.iter().map(|draw| draw.1).fold(0, usize::saturating_add)
}

fn columns_reached_on_both(generator: &MoveGenerator, boards: &[Board; 2], kind: Kind) -> [u64; 4] {
    let mut columns = [[0; 4]; 2];
    generator.for_each_move(boards, kind, |board, Placement { orientation, x, .. }| {
        columns[board][orientation as usize] |= 1 << x;
    });
    std::array::from_fn(|orientation| columns[0][orientation] & columns[1][orientation])
}

impl Options {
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
        let tetrominoes = self.rules.require_tetrominoes("the perfect-clear solver");
        tetrominoes.map_err(|error| SolveError::Pieces(error.to_string()))?;
        let refuse = |cause: String| Err(SolveError::Board(cause));
        let (board, width, top) = (&self.board, self.rules.width, self.board.stack_height());
        if board.width() != width {
            return refuse(format!(
                "the board is {} wide, but the rules need a width of {width}",
                board.width()
            ));
        }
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

fn too_few_pieces((lines, pieces): (u8, usize), queue_length: usize) -> SolveError {
    SolveError::Pieces(format!(
        "{lines} lines need {pieces} pieces, but the queue has only {queue_length}"
    ))
}

pub(super) fn too_many_pieces(pieces: usize, limit: usize) -> SolveError {
    SolveError::TooLarge(format!(
        "the clear takes {pieces} pieces, which is past the limit of {limit}"
    ))
}

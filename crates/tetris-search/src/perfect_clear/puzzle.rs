//! The problem to solve: the options, board and queues, which stay fixed during a search.

use tetris_core::{Board, Engine, Kind, Mode, Placement, Rules};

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
        let length_of = |branch: &PatternBranch| {
            branch.iter().map(|draw| draw.1).fold(0, usize::saturating_add)
        };
        let shortest = pattern.iter().map(length_of).min().unwrap_or(0);
        if shortest < pieces {
            let cause =
                format!("{lines} lines need {pieces} pieces, but the queue has only {shortest}");
            return Err(SolveError::Pieces(cause));
        }
        let queues = QueueTree::new(pattern, pieces + usize::from(options.has_hold))?;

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
        Ok(Self { options, field, queues, start, generator, open_sky })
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
        let refuse = |cause: String| Err(SolveError::Board(cause));
        let (board, width, top) = (&self.board, self.rules.width, self.board.stack_height());
        if board.width() != width {
            return refuse(format!(
                "the board is {} wide, but the rules need a width of {width}",
                board.width()
            ));
        } else if board.full_rows() != 0 {
            let row = board.full_rows().trailing_zeros() + 1;
            return refuse(format!("row {row} from the floor is already full; take it out"));
        }
        let filled: usize = (0..width).map(|x| board.column(x).count_ones() as usize).sum();
        let empty_cells = |lines: u8| usize::from(width) * usize::from(lines) - filled;
        let least = top.max(4);
        let Some(lines) =
            self.lines.or((least..least + 4).find(|&lines| empty_cells(lines) % 4 == 0))
        else {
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

pub(super) fn too_many_pieces(pieces: usize, limit: usize) -> SolveError {
    SolveError::TooLarge(format!(
        "the clear takes {pieces} pieces, which is past the limit of {limit}"
    ))
}

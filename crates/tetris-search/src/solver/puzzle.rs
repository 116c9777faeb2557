//! The problem to solve: the options, board and queues, which stay fixed during a search.

use std::sync::{Arc, OnceLock};

use tetris_core::rotation::Spins;
use tetris_core::{Board, Kind, Placement};

use super::error::SolveError;
use super::field::{Cells, Field, Tile};
use super::options::{Options, too_few_pieces};
use super::queues::{NO_PIECE, NodeId, PatternBranch, QueueTree, length_of};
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

#[derive(Debug)]
pub(super) struct Puzzle {
    pub options: Options,
    pub field: Field,
    pub queues: Arc<QueueTree>,
    /// The length that the queues were cut to, if any was longer.
    pub cut_to: Option<usize>,
    pub start: State,
    pub generator: MoveGenerator,
    spin_judge: OnceLock<MoveGenerator>,
    /// By kind and orientation, a mask of the columns that a new piece can always move above. All
    /// masks are zero if the line limit is too close to the spawn row to be sure of that.
    open_sky: [[u64; 4]; 7],
}

impl Puzzle {
    /// The puzzle of a perfect clear.
    pub fn new(options: Options, pattern: &[PatternBranch]) -> Result<Self, SolveError> {
        options.rules.validate()?;
        let (lines, pieces) = options.lines_and_pieces()?;
        let shortest = pattern.iter().map(length_of).min().unwrap_or(0);
        if shortest < pieces {
            return Err(too_few_pieces((lines, pieces), shortest));
        }
        let length = pieces + usize::from(options.has_hold);
        let cut_to = pattern.iter().any(|branch| length_of(branch) > length).then_some(length);
        let queues = Arc::new(QueueTree::new(pattern, length)?);
        let field =
            Field::new(&options.rules, options.board_for_rules()?, lines, &|_, _| true, true);
        Ok(Self { cut_to, ..Self::on(options, field, queues)? })
    }

    /// The puzzle of filling cells of `field`.
    pub fn on(options: Options, field: Field, queues: Arc<QueueTree>) -> Result<Self, SolveError> {
        let generator = MoveGenerator::new(&options.rules)?;
        let extremes = [true, false].map(|is_filled| {
            let mut board = field.board.clone();
            (0..board.width())
                .for_each(|x| (0..field.lines).for_each(|y| board.set(x, y, is_filled)));
            board
        });
        let open_sky = Kind::ALL.map(|kind| {
            match options.rules.spawn_piece(kind).y() > field.lines + HEADROOM {
                true => columns_reached_on_both(&generator, &extremes, kind),
                false => [0; 4],
            }
        });
        let hold = if options.has_hold { HOLD_TO_FILL } else { NO_PIECE };
        let start = State { empty: field.all_cells(), node: queues.root, hold };
        let spin_judge = OnceLock::new();
        Ok(Self { options, field, queues, cut_to: None, start, generator, spin_judge, open_sky })
    }

    /// The generator that tells a mini from a full spin.
    pub fn spin_judge(&self) -> &MoveGenerator {
        self.spin_judge.get_or_init(|| spin_judge(&self.generator))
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

/// A generator that judges T-spins as solution-finder does. It replaces `ThreeCorner` with `TSpins`,
/// under which the fifth kick does not upgrade a flat T to a full spin.
pub(super) fn spin_judge(generator: &MoveGenerator) -> MoveGenerator {
    let mut rules = generator.rules().clone();
    if rules.spins == Spins::ThreeCorner {
        rules.spins = Spins::TSpins;
    }
    MoveGenerator::new(&rules).unwrap_or_else(|_| generator.clone())
}

fn columns_reached_on_both(generator: &MoveGenerator, boards: &[Board; 2], kind: Kind) -> [u64; 4] {
    let mut columns = [[0; 4]; 2];
    generator.for_each_move(boards, kind, |board, Placement { orientation, x, .. }| {
        columns[board][orientation as usize] |= 1 << x;
    });
    std::array::from_fn(|orientation| columns[0][orientation] & columns[1][orientation])
}

//! Perft: counts the ways to place a queue of pieces, to test and time the move generator.

use std::fmt;

use rayon::prelude::*;
use tetris_core::{Board, Capacity, Kind, Placement};

use crate::MoveGenerator;
use crate::moves::{BoardLanes, LANES, full};

/// The longest queue that [`perft`] takes. It bounds the memory and the recursion.
pub const MAX_PERFT_DEPTH: usize = 100;

/// How many boards are expanded together. This is several batches, so that few lanes go unused.
const SIBLINGS: usize = 256;

/// Work is split among threads only with at least this many pieces left. Smaller tasks are not
/// worth handing to another thread.
const PIECES_TO_SHARE: usize = 4;

/// For this many pieces at the end of the queue, boards stay in `BoardLanes` instead of being
/// converted to `Board`. These pieces are nearly all of the work.
const PIECES_IN_LANES: usize = 3;

/// Why [`perft`] could not count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PerftError {
    /// The queue has this many pieces, which is more than [`MAX_PERFT_DEPTH`].
    TooDeep(usize),
    /// The queue has a kind of piece that the rules lack.
    UnknownPiece(Kind),
    /// The system would not start the threads, for this reason.
    NoThreads(String),
}

impl fmt::Display for PerftError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooDeep(depth) => {
                write!(f, "a depth of {depth} is past the limit of {MAX_PERFT_DEPTH}")
            }
            Self::UnknownPiece(kind) => write!(f, "{kind} is not a piece of these rules"),
            Self::NoThreads(cause) => write!(f, "the threads could not start: {cause}"),
        }
    }
}

impl std::error::Error for PerftError {}

/// The number of ways to place all these pieces in order, without hold. Full rows are cleared, and
/// sequences that lead to the same board are counted separately. If `threads` is 0, every core is
/// used.
///
/// ```
/// use tetris_search::{MoveGenerator, perft};
/// use tetris_core::{Board, Kind, Rules, Standard};
///
/// let generator = MoveGenerator::new(&Rules::guideline())?;
/// let board = Board::<Standard>::new(10, 20)?;
/// assert_eq!(perft(&generator, &board, &[Kind::I, Kind::O, Kind::L], 1)?, 5266);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn perft<C: Capacity>(
    generator: &MoveGenerator,
    board: &Board<C>,
    queue: &[Kind],
    threads: usize,
) -> Result<u64, PerftError> {
    if queue.len() > MAX_PERFT_DEPTH {
        return Err(PerftError::TooDeep(queue.len()));
    } else if let Some(&kind) =
        queue.iter().find(|&&kind| !generator.rules().kinds().contains(kind))
    {
        return Err(PerftError::UnknownPiece(kind));
    } else if !C::ANY_PIECES && !generator.rules().has_only_tetrominoes() {
        return perft(generator, &full(board), queue, threads);
    }
    let boards = std::slice::from_ref(board);
    if threads == 1 {
        return Ok(leaves(generator, boards, queue, false));
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| PerftError::NoThreads(error.to_string()))?;
    Ok(pool.install(|| leaves(generator, boards, queue, true)))
}

fn leaves<C: Capacity>(
    generator: &MoveGenerator,
    boards: &[Board<C>],
    queue: &[Kind],
    in_parallel: bool,
) -> u64 {
    match generator.ceiling_in_lanes(boards) {
        Some(_) if queue.len() <= PIECES_IN_LANES => {
            let lanes =
                boards.chunks(LANES).map(|boards| BoardLanes::of(boards, boards[0].width(), 0));
            lanes.map(|lanes| leaves_in_lanes(generator, &lanes, &boards[0], queue)).sum()
        }
        _ => leaves_board_by_board(generator, boards, queue, in_parallel),
    }
}

/// `model` is any board of the right size.
fn leaves_in_lanes<C: Capacity>(
    generator: &MoveGenerator,
    boards: &BoardLanes,
    model: &Board<C>,
    queue: &[Kind],
) -> u64 {
    let leaves = match *queue {
        [] => Some(boards.count as u64),
        [last] => generator.count_in_lanes(boards, last, model.ceiling()),
        [kind, next, ..] => {
            let mut leaves = 0;
            let count = |children: &BoardLanes| {
                leaves += leaves_in_lanes(generator, children, model, &queue[1..])
            };
            generator.visit_in_lanes(boards, [kind, next], model.ceiling(), count).map(|()| leaves)
        }
    };
    leaves
        .unwrap_or_else(|| leaves_board_by_board(generator, &boards.to_boards(model), queue, false))
}

fn leaves_board_by_board<C: Capacity>(
    generator: &MoveGenerator,
    boards: &[Board<C>],
    queue: &[Kind],
    in_parallel: bool,
) -> u64 {
    let (kind, rest) = match *queue {
        [] => return boards.len() as u64,
        [last] => return generator.count_moves(boards, last),
        [kind, ..] => (kind, &queue[1..]),
    };
    let mut moves = Vec::with_capacity(boards.len() * 48);
    generator
        .for_each_move(boards, kind, |parent, placement| moves.push((parent as u8, placement)));

    let below = |children: &mut Vec<Board<C>>, moves: &[(u8, Placement)]| {
        children.clear();
        children.extend(moves.iter().map(|&(parent, _)| boards[usize::from(parent)].clone()));
        // Copy, lock and clear in separate loops, because the processor stalls when a wide read
        // closely follows a narrow write to the same memory.
        for (child, &(_, placement)) in children.iter_mut().zip(moves) {
            child.lock(generator.piece(placement));
        }
        for child in children.iter_mut().filter(|child| child.full_rows() != 0) {
            child.clear_full_rows();
        }
        leaves(generator, children, rest, in_parallel)
    };
    if in_parallel && queue.len() >= PIECES_TO_SHARE {
        moves.par_chunks(SIBLINGS).with_max_len(1).map_init(Vec::new, below).sum()
    } else {
        let mut children = Vec::with_capacity(SIBLINGS);
        moves.chunks(SIBLINGS).map(|moves| below(&mut children, moves)).sum()
    }
}

//! The solver's limits, and its error type.

use std::fmt;
use std::time::Duration;

use tetris_core::SetupError;

/// The most lines of a perfect clear, and the most rows of any other study.
pub(super) const MAX_LINES: u8 = 12;
pub(super) const MAX_ROWS: u8 = 24;
/// The empty cells must fit in 128 bits.
pub(super) const MAX_PIECES: usize = 32;
/// Listing all tilings needs the empty cells to fit in 64 bits.
pub(super) const MAX_PIECES_TO_TILE: usize = 16;
pub(super) const MAX_QUEUES: u32 = 50_000_000;
pub(super) const MAX_QUEUES_FOR_SOLUTIONS: u32 = 1_000_000;
/// For the searches that look at queues one by one, or keep a set of them for each answer.
pub(super) const MAX_WHOLE_QUEUES: u32 = 5_000_000;
pub(super) const MAX_BYTES_OF_SOLUTIONS: usize = 256 << 20;

/// Why a search could not start or finish. Finding no solution is not an error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolveError {
    /// The rules are not valid.
    Rules(SetupError),
    /// The board or the number of lines cannot be used. The string says why.
    Board(String),
    /// The queue, the pattern or the rules' set of pieces cannot be used. The string says why.
    Pieces(String),
    /// The set-up at this index cannot be read as pieces. The string says why.
    Plan(usize, String),
    /// The options do not go together. The string says which.
    Options(String),
    /// The search exceeds one of the solver's limits. The string says which.
    TooLarge(String),
    /// The caller cancelled the search.
    Cancelled,
    /// The search had no answer within this time limit.
    OutOfTime(Duration),
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules(error) => error.fmt(f),
            Self::Board(cause)
            | Self::Pieces(cause)
            | Self::Options(cause)
            | Self::TooLarge(cause) => f.write_str(cause),
            Self::Plan(index, cause) => write!(f, "set-up {}: {cause}", index + 1),
            Self::Cancelled => f.write_str("the search was cancelled"),
            Self::OutOfTime(limit) => write!(
                f,
                "the search had no answer within the time limit of {} s",
                limit.as_secs_f64()
            ),
        }
    }
}

impl std::error::Error for SolveError {}

impl From<SetupError> for SolveError {
    fn from(error: SetupError) -> Self {
        Self::Rules(error)
    }
}

pub(super) fn too_many_pieces(pieces: usize, limit: usize) -> SolveError {
    SolveError::TooLarge(format!("that takes {pieces} pieces, which is past the limit of {limit}"))
}

pub(super) fn too_many_queues(limit: u32) -> SolveError {
    let millions = limit / 1_000_000;
    SolveError::TooLarge(format!(
        "the pattern has more queues than the limit of {millions} million"
    ))
}

pub(super) fn too_much_memory(what: &str, limit: usize) -> SolveError {
    SolveError::TooLarge(format!("{what} take more memory than the limit of {} MiB", limit >> 20))
}

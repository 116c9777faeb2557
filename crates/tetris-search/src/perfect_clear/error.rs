//! The solver's limits, and its error type.

use std::fmt;
use std::time::Duration;

use tetris_core::SetupError;

pub(super) const MAX_LINES: u8 = 12;
/// The empty cells must fit in 128 bits.
pub(super) const MAX_PIECES: usize = 32;
/// Listing all tilings needs the empty cells to fit in 64 bits.
pub(super) const MAX_PIECES_TO_TILE: usize = 16;
pub(super) const MAX_QUEUES: u32 = 50_000_000;
pub(super) const MAX_QUEUES_FOR_SOLUTIONS: u32 = 1_000_000;
pub(super) const MAX_BYTES_OF_SOLUTIONS: usize = 256 << 20;

/// Why a search could not start or finish. Finding no perfect clear is not an error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolveError {
    /// The rules are not valid.
    Rules(SetupError),
    /// The board or the number of lines cannot be used. The string says why.
    Board(String),
    /// The queue, the pattern or the rules' set of pieces cannot be used. The string says why.
    Pieces(String),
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
            Self::Board(cause) | Self::Pieces(cause) | Self::TooLarge(cause) => f.write_str(cause),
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

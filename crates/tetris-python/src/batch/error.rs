//! Why a batch refused a call.

use std::fmt;

use tetris_core::{Kind, SetupError};
use tetris_search::TapRateError;

/// Why a [`Batch`](super::Batch) refused a call. Messages use the names that Python users see.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum BatchError {
    Rules(SetupError),
    NoThreads(String),
    WrongLength { name: &'static str, found: usize, expected: usize },
    NoSuchAction { game: usize, action: i64, count: usize },
    NoSuchGame { game: usize, games: usize },
    NeedsReset { game: usize },
    NoPreviousEpisode { game: usize },
    NotRecorded { steps: u64, limit: usize },
    TooLongToRecord,
    BadState,
    ForeignState(&'static str),
    NotOneMatch,
    NoRoomToSpawn(Kind),
    BadTaps { taps: u32, cause: TapRateError },
}

impl BatchError {
    pub(super) fn check_length(
        name: &'static str,
        found: usize,
        expected: usize,
    ) -> Result<(), Self> {
        if found == expected { Ok(()) } else { Err(Self::WrongLength { name, found, expected }) }
    }
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules(error) => error.fmt(f),
            Self::NoThreads(cause) => write!(f, "the threads could not start: {cause}"),
            Self::WrongLength { name, found, expected } => {
                write!(f, "{name} has {found} items, but must have {expected}")
            }
            Self::NoSuchAction { game, action, count } => {
                write!(f, "the action for game {game} is {action}, but must be 0 to {}", count - 1)
            }
            Self::NoSuchGame { game, games } => {
                write!(f, "there is no game {game}; there are {games} games, numbered from 0")
            }
            Self::NeedsReset { game } => {
                write!(f, "the episode of game {game} has ended; call reset before step")
            }
            Self::NoPreviousEpisode { game } => write!(f, "game {game} has no previous episode"),
            Self::NotRecorded { steps, limit } => write!(
                f,
                "the episode has {steps} steps, but max_recorded_steps is {limit}; raise it to get a replay"
            ),
            Self::TooLongToRecord => f.write_str(
                "the game is too long for a replay, which holds a week of game time and 64 MiB",
            ),
            Self::ForeignState(what) => write!(f, "the state is from an environment with {what}"),
            Self::NotOneMatch => f.write_str("the two states are not from one moment of one match"),
            Self::NoRoomToSpawn(kind) => {
                write!(f, "the board leaves no room for {kind} to spawn as the first piece")
            }
            Self::BadTaps { taps, cause } => write!(f, "taps is {taps}, but {cause}"),
            Self::BadState => f.write_str("the saved state is damaged, or has other settings"),
        }
    }
}

impl std::error::Error for BatchError {}

impl From<SetupError> for BatchError {
    fn from(error: SetupError) -> Self {
        Self::Rules(error)
    }
}

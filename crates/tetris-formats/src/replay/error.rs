//! Why a replay cannot be used.

use std::fmt;

use crate::text::{LARGE_FILE_LIMIT, printable};

/// Why bytes are not a replay that plays.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayError {
    /// They do not start as a replay does.
    NotAReplay,
    /// They end too soon.
    Truncated,
    /// They do not match their checksum.
    Altered,
    /// There are more than 64 MiB of them.
    TooLarge,
    /// A later release wrote them.
    #[non_exhaustive]
    Newer {
        /// The version of the format.
        version: u16,
        /// The revision of the engine's behaviour.
        revision: u16,
    },
    /// They are whole, but break the format in this way.
    Invalid(String),
    /// The game that they play is not the one that was recorded.
    #[non_exhaustive]
    Diverged {
        /// The tick of the first checksum that fails.
        tick: u64,
        /// The tick of the last one that holds, or 0.
        agreed_at: u64,
    },
}

impl ReplayError {
    pub(super) fn invalid(cause: impl fmt::Display) -> Self {
        let cause = cause.to_string();
        Self::Invalid(printable(&cause[..cause.floor_char_boundary(300)]))
    }
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAReplay => f.write_str("not a replay"),
            Self::Truncated => f.write_str("the replay is truncated"),
            Self::Altered => f.write_str("the replay is altered or damaged: its checksum is wrong"),
            Self::TooLarge => write!(f, "larger than the limit of {} MiB", LARGE_FILE_LIMIT >> 20),
            Self::Newer { version, revision } => write!(
                f,
                "the replay is from a newer release (format version {version}, behaviour revision {revision})"
            ),
            Self::Invalid(cause) => write!(f, "the replay is invalid: {cause}"),
            Self::Diverged { tick, agreed_at } => {
                write!(f, "the replay diverges at tick {tick}; it last agreed at tick {agreed_at}")
            }
        }
    }
}

impl std::error::Error for ReplayError {}

impl From<tetris_core::SetupError> for ReplayError {
    fn from(error: tetris_core::SetupError) -> Self {
        Self::invalid(error)
    }
}

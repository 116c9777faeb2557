//! Why a replay cannot be used.

use std::fmt;

use crate::text::{LARGE_FILE_LIMIT, printable};

/// Why a replay cannot be read or played back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayError {
    /// The bytes do not start with the signature of a replay file.
    NotAReplay,
    /// The file ends too soon.
    Truncated,
    /// The file does not match its checksum.
    Altered,
    /// The file is larger than 64 MiB.
    TooLarge,
    /// The file was written by a later release, and this release cannot play it.
    #[non_exhaustive]
    Newer {
        /// The version of the format.
        version: u16,
    },
    /// The file is complete but breaks the format. The string says how.
    Invalid(String),
    /// Playing the inputs back gives a different game from the one that was recorded.
    #[non_exhaustive]
    Diverged {
        /// The tick of the first checksum that fails.
        tick: u64,
        /// The tick of the last checksum that matched, or 0 if none did.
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
            Self::Newer { version } => {
                write!(f, "the replay is from a newer release (format version {version})")
            }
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

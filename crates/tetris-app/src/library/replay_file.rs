//! Replay files that the command line names.

use std::io;
use std::path::Path;

use tetris_formats::text::{LARGE_FILE_LIMIT, printable, read_file};
use tetris_formats::{Replay, ReplayFile};

use crate::launch::Failure;

pub(crate) fn load_replay(path: &Path) -> Result<Replay, Failure> {
    let bytes = read_file(path, LARGE_FILE_LIMIT).map_err(|error| Failure::in_file(path, error))?;
    Replay::from_bytes(&bytes).map_err(|error| Failure::in_file(path, error))
}

/// The file that `--record` writes to.
#[derive(Debug)]
pub struct RecordFile(ReplayFile);

impl RecordFile {
    /// Checks that the file may be written, as [`ReplayFile::claim`] does.
    pub fn claim(path: &Path) -> Result<Self, Failure> {
        ReplayFile::claim(path).map(Self).map_err(|error| Failure::in_file(path, error))
    }

    /// Writes the replay, unless it placed no piece and the file holds a game that did.
    pub fn write(&self, replay: &Replay) -> Result<(), Failure> {
        self.write_or_warn(replay).map(drop)
    }

    /// Like [`write`](Self::write), but returns a warning if the file kept its game.
    pub fn write_or_warn(&self, replay: &Replay) -> Result<Option<String>, Failure> {
        let Err(error) = self.0.write(replay) else { return Ok(None) };
        let failure = Failure::in_file(self.0.path(), &error);
        match error.kind() {
            io::ErrorKind::AlreadyExists => Ok(Some(printable(&failure.to_string()))),
            _ => Err(failure),
        }
    }
}

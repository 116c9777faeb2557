//! Replay files that the command line names.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use tetris_formats::Replay;
use tetris_formats::text::{LARGE_FILE_LIMIT, read_file};

use super::disk::{temporary_beside, write_atomically};
use crate::launch::Failure;

pub fn load_replay(path: &Path) -> Result<Replay, Failure> {
    let bytes = read_file(path, LARGE_FILE_LIMIT).map_err(|error| Failure::in_file(path, error))?;
    Replay::from_bytes(&bytes).map_err(|error| Failure::in_file(path, error))
}

/// The file that `--record` writes to.
#[derive(Debug)]
pub struct RecordFile {
    path: PathBuf,
    /// Whether the file held a game when it was claimed, or one has been written to it since.
    holds_a_game: AtomicBool,
}

impl RecordFile {
    /// Checks that the file can be written, so that an error comes before the game rather than
    /// after. An existing file may be replaced only if it is empty or a valid replay, never if it
    /// is damaged, from a newer release, or some other kind of file.
    pub fn claim(path: &Path) -> Result<Self, Failure> {
        let claimed =
            |holds_a_game: bool| Self { path: path.to_owned(), holds_a_game: holds_a_game.into() };
        let mut holds_a_game = false;
        match fs::metadata(path) {
            Ok(old) if old.is_dir() => return Err(Failure::in_file(path, "it is a folder")),
            Ok(old) if !old.is_file() => return Ok(claimed(false)),
            Ok(old) if old.len() > 0 => {
                let sound = load_replay(path)
                    .and_then(|old| old.verify().map_err(|error| Failure::in_file(path, error)));
                sound.map_err(|cause| {
                    Failure::Fault(format!("--record will not overwrite {cause}"))
                })?;
                holds_a_game = true;
            }
            _ => {}
        }
        temporary_beside(path).map_err(|error| Failure::in_file(path, error))?;
        Ok(claimed(holds_a_game))
    }

    pub(crate) fn holds_a_game(&self) -> bool {
        self.holds_a_game.load(Ordering::Relaxed)
    }

    pub fn write(&self, replay: &Replay) -> Result<(), Failure> {
        self.holds_a_game.store(true, Ordering::Relaxed);
        write_atomically(&self.path, &replay.to_bytes())
            .map_err(|error| Failure::in_file(&self.path, error))
    }
}

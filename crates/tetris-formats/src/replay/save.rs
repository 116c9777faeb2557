//! Saves a replay to a file that the user named, without destroying what the file holds.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fmt, fs, io};

use tetris_core::Event;

use super::Replay;
use crate::disk::{folder_of, remove_leftovers, temporary_beside, write_atomically};
use crate::text::{LARGE_FILE_LIMIT, read_file};

/// A file that replays may be written to. `--record` and Python's `Replay.save` both use it.
///
/// A refusal to overwrite is an error of the kind [`AlreadyExists`](io::ErrorKind::AlreadyExists).
#[derive(Debug)]
pub struct ReplayFile {
    path: PathBuf,
    /// Whether the file holds a game in which a piece was placed.
    holds_a_game: AtomicBool,
}

impl ReplayFile {
    /// Checks that the file can be written, so that an error comes before the game rather than
    /// after. An existing file may be replaced only if it is empty or a valid replay, never if it
    /// is damaged, from a newer release, or some other kind of file.
    pub fn claim(path: &Path) -> io::Result<Self> {
        let claimed =
            |holds_a_game: bool| Self { path: path.to_owned(), holds_a_game: holds_a_game.into() };
        let holds_a_game = match fs::metadata(path) {
            Ok(old) if old.is_dir() => {
                return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder"));
            }
            Ok(old) if !old.is_file() => return Ok(claimed(false)),
            Ok(old) if old.len() > 0 => {
                let bytes = read_file(path, LARGE_FILE_LIMIT).map_err(refusal)?;
                let old = Replay::from_bytes(&bytes).map_err(refusal)?;
                old.verify().map_err(refusal)?;
                places_a_piece(&old)
            }
            _ => false,
        };
        remove_leftovers(folder_of(path), false);
        temporary_beside(path)?;
        Ok(claimed(holds_a_game))
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the replay, but refuses to replace a played game with one that placed no piece. Such
    /// a replay usually comes from a slip, such as a restart or an empty script.
    pub fn write(&self, replay: &Replay) -> io::Result<()> {
        let is_played = places_a_piece(replay);
        if self.holds_a_game.load(Ordering::Relaxed) && !is_played {
            return Err(refusal("it holds a played game, and the new game placed no piece"));
        }
        write_atomically(&self.path, &replay.to_bytes())?;
        self.holds_a_game.store(is_played, Ordering::Relaxed);
        Ok(())
    }
}

fn refusal(cause: impl fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::AlreadyExists, format!("will not overwrite the file: {cause}"))
}

/// Plays the replay only as far as its first lock.
fn places_a_piece(replay: &Replay) -> bool {
    let Ok(mut game) = replay.setup().start() else { return false };
    replay.steps().any(|step| {
        let mut has_locked = false;
        step.apply(&mut game, &mut |event| has_locked |= matches!(event, Event::Locked(_)));
        has_locked
    })
}

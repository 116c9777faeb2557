//! Where settings and replays are kept.

#[cfg(not(target_family = "wasm"))]
mod disk;

use std::fmt::Debug;
use std::io;

#[cfg(not(target_family = "wasm"))]
pub use disk::{Disk, RecordFile, load_replay};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Folder {
    Config,
    /// Games that have ended.
    Replays,
    /// Games that can be resumed.
    Saved,
}

/// Named files in a few folders. Another copy of the game may be using them too.
pub trait Storage: Debug {
    /// A folder that is not there is empty.
    fn list(&self, folder: Folder) -> io::Result<Vec<String>>;

    fn read(&self, folder: Folder, name: &str) -> io::Result<Vec<u8>>;

    /// Leaves the old file or the new, whenever it is interrupted.
    fn write(&self, folder: Folder, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// Deletes a file, or gives it another name.
    fn remove(&self, folder: Folder, name: &str, new_name: Option<&str>) -> io::Result<()>;

    /// Runs `work` while no other copy does so.
    fn exclusively(&self, work: &mut dyn FnMut()) {
        work();
    }

    /// Where a person would look for a file.
    fn locate(&self, folder: Folder, name: &str) -> String;

    /// The local time, as `2026-01-31 18:05:09.250`.
    fn timestamp(&self) -> String;
}

//! Where settings and games are kept.

use std::ffi::OsString;
use std::fmt::Debug;
use std::io;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Folder {
    Config,
    /// Games that have ended.
    Replays,
    /// Games that can be resumed.
    Saved,
    /// The last few short games that were restarted, in case the restart was an accident.
    Restarted,
}

impl Folder {
    pub const ALL: [Folder; 4] =
        [Folder::Config, Folder::Replays, Folder::Saved, Folder::Restarted];
    pub(crate) const OF_GAMES: &[Folder] = &[Folder::Saved, Folder::Restarted, Folder::Replays];

    pub fn name(self) -> &'static str {
        match self {
            Folder::Config => "config",
            Folder::Replays => "replays",
            Folder::Saved => "saved",
            Folder::Restarted => "restarted",
        }
    }
}

/// Where one file is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub folder: Folder,
    pub name: OsString,
}

impl Place {
    pub fn new(folder: Folder, name: impl Into<OsString>) -> Self {
        Self { folder, name: name.into() }
    }
}

/// A file in a folder's listing.
#[derive(Clone, Debug)]
pub struct Listed {
    pub name: OsString,
    pub length: u64,
    /// The modification time, since 1970. `None` where a file can never be seen half-written, as in
    /// a browser.
    pub modified: Option<Duration>,
}

/// Named files in a few folders. Another instance of the program may be using them too.
pub trait Storage: Debug {
    /// Lists a folder's files. A missing folder counts as empty.
    fn list(&self, folder: Folder) -> io::Result<Vec<Listed>>;

    fn read(&self, place: &Place) -> io::Result<Vec<u8>>;

    /// `None` if there is no such file. Any other failure is an error.
    fn read_if_there(&self, place: &Place) -> io::Result<Option<Vec<u8>>> {
        match self.read(place) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => bytes.map(Some),
        }
    }

    /// Writes atomically: an interrupted write leaves either the old file or the new one.
    fn write(&self, place: &Place, bytes: &[u8]) -> io::Result<()>;

    /// Replaces any file at `to`, in one step that needs no free space.
    fn rename(&self, from: &Place, to: &Place) -> io::Result<()>;

    fn remove(&self, place: &Place) -> io::Result<()>;

    /// Deletes what writes left behind when their program was killed.
    fn tidy(&self) {}

    /// Hands the player a file outside these folders, as a download or in the working folder.
    /// Returns where it went.
    fn export(&self, name: &str, bytes: &[u8]) -> io::Result<String>;

    /// Runs `work` under a lock that all instances of the program share.
    fn exclusively(&self, work: &mut dyn FnMut()) {
        work();
    }

    /// A handle to the same storage for a background thread. `None` if there are no threads.
    fn for_another_thread(&self) -> Option<Box<dyn Storage + Send>> {
        None
    }

    /// The file's location, for messages to the player.
    fn locate(&self, place: &Place) -> String;

    /// The time since 1970, which orders games whatever the time zone.
    fn time(&self) -> Duration;

    /// The local time for people to read, as `2026-01-31 18:05:09.250`.
    fn date(&self) -> String;
}

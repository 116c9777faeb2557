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
    /// The last few short games that were restarted, in case that was a slip.
    Restarted,
}

impl Folder {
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
    /// Since 1970. It is `None` where files appear whole or not at all, as in a browser.
    pub modified: Option<Duration>,
}

/// Named files in a few folders. Another copy of the game may be using them too.
pub trait Storage: Debug {
    /// A folder that is not there is empty.
    fn list(&self, folder: Folder) -> io::Result<Vec<Listed>>;

    fn read(&self, place: &Place) -> io::Result<Vec<u8>>;

    /// Leaves the old file or the new, whenever it is interrupted.
    fn write(&self, place: &Place, bytes: &[u8]) -> io::Result<()>;

    fn rename(&self, from: &Place, to: &Place) -> io::Result<()>;

    fn remove(&self, place: &Place) -> io::Result<()>;

    /// Hands the player a file outside these folders, as a download or in the working folder.
    /// Returns where it went.
    fn export(&self, name: &str, bytes: &[u8]) -> io::Result<String>;

    /// Runs `work` while no other copy does so.
    fn exclusively(&self, work: &mut dyn FnMut()) {
        work();
    }

    /// The same storage, if there are threads to write from.
    fn for_another_thread(&self) -> Option<Box<dyn Storage + Send>> {
        None
    }

    /// Where a person would look for a file.
    fn locate(&self, place: &Place) -> String;

    /// The time since 1970, which orders games whatever the time zone.
    fn time(&self) -> Duration;

    /// The local time for people to read, as `2026-01-31 18:05:09.250`.
    fn date(&self) -> String;
}

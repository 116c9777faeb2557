//! Storage in memory that can be made to fail, for tests and fuzzing.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use super::storage::{Folder, Listed, Place, Storage};

/// Clones share their files, as two runs of the game share a disk.
#[derive(Clone, Debug, Default)]
pub struct Memory(Rc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    /// Each file's contents, and the time at which it was written.
    files: RefCell<BTreeMap<Place, (Vec<u8>, Duration)>>,
    exported: RefCell<Vec<Vec<u8>>>,
    /// How many more changes succeed, if there is a limit.
    changes_left: Cell<Option<u32>>,
    changes: Cell<u64>,
    time: Cell<Duration>,
}

impl Memory {
    /// Lets `changes` more writes and deletions succeed, and fails all later ones. `None` removes
    /// the limit.
    pub fn fail_after(&self, changes: Option<u32>) {
        self.0.changes_left.set(changes);
    }

    /// How many writes and deletions there have been.
    pub fn changes(&self) -> u64 {
        self.0.changes.get()
    }

    pub fn pass_time(&self, time: Duration) {
        self.0.time.set(self.time() + time);
    }

    pub fn set_time(&self, time: Duration) {
        self.0.time.set(time);
    }

    pub fn exported(&self) -> Vec<Vec<u8>> {
        self.0.exported.borrow().clone()
    }

    fn allow_change(&self) -> io::Result<()> {
        let left = self
            .0
            .changes_left
            .get()
            .map(|left| left.checked_sub(1).ok_or(io::ErrorKind::StorageFull));
        self.0.changes_left.set(left.transpose()?);
        self.0.changes.set(self.changes() + 1);
        // No two files get the same time.
        self.pass_time(Duration::from_millis(1));
        Ok(())
    }
}

impl Storage for Memory {
    fn list(&self, folder: Folder) -> io::Result<Vec<Listed>> {
        let files = self.0.files.borrow();
        let listed = files.iter().filter(|(place, _)| place.folder == folder).map(
            |(place, (bytes, time))| Listed {
                name: place.name.clone(),
                length: bytes.len() as u64,
                modified: Some(*time),
            },
        );
        Ok(listed.collect())
    }

    fn read(&self, place: &Place) -> io::Result<Vec<u8>> {
        Ok(self.0.files.borrow().get(place).ok_or(io::ErrorKind::NotFound)?.0.clone())
    }

    fn write(&self, place: &Place, bytes: &[u8]) -> io::Result<()> {
        self.allow_change()?;
        self.0.files.borrow_mut().insert(place.clone(), (bytes.to_vec(), self.time()));
        Ok(())
    }

    fn rename(&self, from: &Place, to: &Place) -> io::Result<()> {
        self.read(from)?;
        self.allow_change()?;
        let mut files = self.0.files.borrow_mut();
        let file = files.remove(from).expect("it was just read");
        files.insert(to.clone(), file);
        Ok(())
    }

    fn remove(&self, place: &Place) -> io::Result<()> {
        self.allow_change()?;
        self.0.files.borrow_mut().remove(place).map(drop).ok_or(io::ErrorKind::NotFound.into())
    }

    fn export(&self, name: &str, bytes: &[u8]) -> io::Result<String> {
        self.0.exported.borrow_mut().push(bytes.to_vec());
        Ok(name.to_owned())
    }

    fn locate(&self, place: &Place) -> String {
        format!("{}/{}", place.folder.name(), place.name.display())
    }

    fn time(&self) -> Duration {
        self.0.time.get()
    }

    fn date(&self) -> String {
        "2026-01-31 18:05:09.250".to_owned()
    }
}

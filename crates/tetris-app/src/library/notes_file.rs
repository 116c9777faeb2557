//! A small file that the game writes for itself, beside the settings. One that cannot be read is
//! renamed, so that the next save does not destroy it.

use std::io;

use tetris_formats::text::SMALL_FILE_LIMIT;

use super::storage::{Folder, Place, Storage};

/// The name of a file, and the function that parses its contents or says what is wrong with them.
pub(super) struct NotesFile<T> {
    pub name: &'static str,
    pub parse: fn(&[u8]) -> Result<T, String>,
}

impl<T> NotesFile<T> {
    /// The file's contents, or `None` if it is missing or cannot be read. In the second case,
    /// `faults` gets a message.
    pub fn load(&self, storage: &dyn Storage, faults: &mut Vec<String>) -> Option<T> {
        let mut contents = self.read(storage);
        // If the whole folder is out of reach, loading the settings has already reported it.
        if contents.is_err() && storage.list(Folder::Config).is_ok() {
            storage.exclusively(&mut || contents = self.read_or_keep_aside(storage, faults));
            faults.extend(contents.as_ref().err().map(|cause| self.message(storage, cause)));
        }
        contents.ok().flatten()
    }

    /// Replaces the file with the bytes that `update` makes from its present contents. Returns
    /// whether that worked. If not, `faults` gets a message.
    pub fn save(
        &self,
        storage: &dyn Storage,
        faults: &mut Vec<String>,
        mut update: impl FnMut(Option<T>) -> Result<Vec<u8>, String>,
    ) -> bool {
        let mut write = || {
            let bytes = update(self.read_or_keep_aside(storage, faults)?)?;
            if bytes.len() as u64 > SMALL_FILE_LIMIT {
                return Err(format!("it would pass the limit of {} MiB", SMALL_FILE_LIMIT >> 20));
            }
            storage.write(&self.place(), &bytes).map_err(|error| error.to_string())
        };
        let mut result = Ok(());
        storage.exclusively(&mut || result = write());
        let Err(cause) = result else { return true };
        faults.push(self.message(storage, &format!("not saved: {cause}")));
        false
    }

    fn place(&self) -> Place {
        Place::new(Folder::Config, self.name)
    }

    fn message(&self, storage: &dyn Storage, text: &str) -> String {
        format!("{}: {text}", storage.locate(&self.place()))
    }

    fn read(&self, storage: &dyn Storage) -> Result<Option<T>, String> {
        let bytes = storage.read_if_there(&self.place()).map_err(|error| error.to_string())?;
        bytes.map(|bytes| (self.parse)(&bytes)).transpose()
    }

    /// Fails only if an unreadable file is still in its place.
    fn read_or_keep_aside(
        &self,
        storage: &dyn Storage,
        faults: &mut Vec<String>,
    ) -> Result<Option<T>, String> {
        self.read(storage).or_else(|cause| {
            let name = self.keep_aside(storage).map_err(|_| cause.clone())?;
            faults.push(self.message(storage, &format!("{cause}; it is kept as {name}")));
            Ok(None)
        })
    }

    /// Gives the file a name that no other has, and returns that name.
    fn keep_aside(&self, storage: &dyn Storage) -> io::Result<String> {
        let files = storage.list(Folder::Config)?;
        let name = (1..)
            .map(|number| format!("{}.unreadable-{number}", self.name))
            .find(|name| files.iter().all(|file| file.name != **name))
            .expect("the numbers never run out");
        storage.rename(&self.place(), &Place::new(Folder::Config, &name)).map(|()| name)
    }
}

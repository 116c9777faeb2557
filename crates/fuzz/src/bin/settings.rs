//! Whatever the settings file holds, the game opens at its menu.

#![no_main]

use std::io;

use tetris_app::{App, Folder, Storage, Surface};

#[derive(Debug)]
struct OneFile(Vec<u8>);

impl Storage for OneFile {
    fn list(&self, _: Folder) -> io::Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn read(&self, _: Folder, _: &str) -> io::Result<Vec<u8>> {
        Ok(self.0.clone())
    }

    fn write(&self, _: Folder, _: &str, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    fn remove(&self, _: Folder, _: &str, _: Option<&str>) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    fn locate(&self, _: Folder, name: &str) -> String {
        name.to_owned()
    }

    fn timestamp(&self) -> String {
        String::new()
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let app = App::new(Surface::Terminal, Box::new(OneFile(bytes.to_vec())));
    app.complaints().iter().for_each(fuzz::check_message);
    assert!(app.menu().is_some());
});

//! Fuzzes the settings file. Whatever the file holds, the game must open at its menu.

#![no_main]

use tetris_app::App;
use tetris_app::library::{Folder, Memory, Place, Storage};
use tetris_app::present::Surface;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let storage = Memory::default();
    storage.write(&Place::new(Folder::Config, "settings.toml"), bytes).unwrap();
    let app = App::new(Surface::Terminal, Box::new(storage));
    app.faults().iter().for_each(fuzz::check_message);
    assert!(app.menu().is_some());
});

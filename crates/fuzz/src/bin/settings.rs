//! Fuzzes `settings.toml` and `training.toml`. Whatever they hold, the game must open at its menu,
//! and its screens must work.

#![no_main]

use tetris_app::library::{Folder, Memory, Place, Storage};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let storage = Memory::default();
    for name in ["settings.toml", "training.toml"] {
        storage.write(&Place::new(Folder::Config, name), bytes).unwrap();
    }
    fuzz::browse(storage, bytes.len());
});

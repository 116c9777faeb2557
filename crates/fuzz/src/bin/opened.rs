//! Fuzzes what a player brings into the game: a zip file that they open, and text that they paste.

#![no_main]

use tetris_app::library::Memory;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut app = fuzz::open_app(Memory::default());
    app.open_file("download.zip", bytes);
    fuzz::choose(&mut app, "Import");

    let Ok(text) = str::from_utf8(bytes) else { return };
    let mut app = fuzz::open_app(Memory::default());
    app.paste(text);
    fuzz::choose(&mut app, "Practise");

    let mut app = fuzz::open_app(Memory::default());
    fuzz::choose(&mut app, "Board editor");
    app.paste(text);
    fuzz::choose(&mut app, "Play");
});

//! Fuzzes the labels that the games read from a stored replay and from the editor's file. The input
//! is lines of `name=text`, in which `|` stands for a line break.

#![no_main]

use tetris_app::library::{Folder, Memory, Place, Storage};
use tetris_core::{Button, Game, Rules};
use tetris_formats::{Recorder, Setup};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let storage = Memory::default();
    for (folder, name, drops) in [
        (Folder::Config, "editor.replay", 0),
        (Folder::Saved, "a.replay", 2),
        (Folder::Saved, "b.replay", 3),
        (Folder::Replays, "c.replay", 20),
        (Folder::Replays, "d.replay", 1),
    ] {
        let mut game = Recorder::start(Setup::new(Rules::guideline(), 1)).unwrap();
        (0..drops).for_each(|_| game.tap(Button::HardDrop));
        let mut replay = game.replay();
        for (label, text) in text.lines().filter_map(|line| line.split_once('=')) {
            // A label such as `a.partner` is for one file, so that the seats of a duel can differ.
            let label = label.strip_prefix(&name[..2]).unwrap_or(label);
            replay = replay.with_label(label, &text.replace('|', "\n"));
        }
        storage.write(&Place::new(folder, name), &replay.to_bytes()).unwrap();
    }
    fuzz::browse(storage, text.len());
});

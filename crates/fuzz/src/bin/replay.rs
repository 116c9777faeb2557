//! Fuzzes replay files. Any replay that loads must survive a round trip, and any replay that
//! verifies must support seeking and taking over.

#![no_main]

use tetris_core::{Button, Game};
use tetris_formats::{Playback, Replay};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Replay::from_bytes(bytes).map_err(fuzz::check_message);
    // Skip the file's checksum, which no fuzzer would guess.
    let Ok(replay) = Replay::from_damaged_bytes(bytes).map_err(fuzz::check_message) else { return };
    assert_eq!(Replay::from_bytes(&replay.to_bytes()).unwrap().to_bytes(), replay.to_bytes());
    let Ok(last) = replay.verify().map_err(fuzz::check_message) else { return };

    let mut playback = Playback::new(replay).expect("it has verified");
    playback.seek(u64::MAX);
    assert_eq!(fuzz::seen(&playback.view()), fuzz::seen(&last.view()));
    playback.seek_lock(playback.locks() / 2);
    let mut game = playback.take_over();
    game.tap(Button::HardDrop);
    game.replay().verify().expect("a game that was taken over verifies");
});

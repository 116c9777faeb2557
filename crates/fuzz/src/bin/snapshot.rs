//! Fuzzes snapshots of engines and duels. Any snapshot that is accepted must play without a panic, and survive
//! another round trip. The core skips its checksums when it is built for fuzzing, so that the
//! fuzzer can reach the checks behind them.

#![no_main]

use tetris_core::duel::Duel;
use tetris_core::{Button, Engine, Game, Garbage, Input};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = serde_json::from_slice::<Duel<Engine>>(bytes)
        .map(|mut duel| duel.advance(600, &mut |_, _| {}));
    let from_json = serde_json::from_slice::<Engine>(bytes).ok();
    let Some(mut game) = from_json.or_else(|| postcard::from_bytes(bytes).ok()) else { return };
    let mut copy: Engine = postcard::from_bytes(&postcard::to_allocvec(&game).unwrap()).unwrap();
    for game in [&mut game, &mut copy] {
        for (&button, ticks) in Button::ALL.iter().cycle().zip([1, 0, 7, 600].repeat(6)) {
            game.wait(ticks);
            game.press(button);
            game.wait(ticks);
            game.release(button);
            game.input(Input::Garbage(Garbage::new(1, 3)), &mut |_| {});
            assert_ne!(game.view().ticks_until_change(), Some(0));
        }
    }
    assert_eq!(fuzz::seen(&copy.view()), fuzz::seen(&game.view()));
});

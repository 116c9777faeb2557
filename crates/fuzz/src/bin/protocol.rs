//! Fuzzes the Tetris Bot Protocol server. No input may make it panic, with either bot behind it.

#![no_main]

use tetris_bot::{Bot, Budget, Classic, Modern, Policy, protocol};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let bots: [&mut dyn Bot; 2] =
        [&mut Modern::new(Budget::Nodes(200)), &mut Classic::new(Policy::Trained)];
    for bot in bots {
        _ = protocol::serve(bot, "fuzz", bytes, std::io::sink()).map_err(fuzz::check_message);
    }
});

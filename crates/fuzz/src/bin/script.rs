//! Fuzzes scripts. Any script that parses must play, under any preset and mode, and its replay must
//! verify.

#![no_main]

use tetris_core::Mode;
use tetris_core::rules::Preset;
use tetris_formats::{Script, Setup, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&[preset, mode], bytes)) = bytes.split_first_chunk() else { return };
    let rules = Preset::ALL[usize::from(preset) % Preset::ALL.len()].rules();
    let rules = rules.in_mode(Mode::ALL[usize::from(mode) % Mode::ALL.len()]);
    let text = text::decode(bytes.to_vec());
    if let Ok(script) = Script::parse(&text, &rules).map_err(fuzz::check_message) {
        fuzz::play_and_verify(Setup::new(rules, 1), script.steps()).expect("presets start");
    }
});

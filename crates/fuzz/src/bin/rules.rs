//! Fuzzes rules files. Any rules that parse must print as a file that parses to the same rules, and
//! must start a game that plays.

#![no_main]

use tetris_formats::{Script, Setup, rules_file, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = rules_file::parse(&text::decode(bytes.to_vec()));
    let Ok(rules) = read.map_err(fuzz::check_message) else { return };
    assert_eq!(rules_file::parse(&rules_file::to_string(&rules)).unwrap(), rules);
    let script = Script::parse("cw +left 99 hold +soft 500 garbage:2:0 flip hard 9999", &rules);
    fuzz::play_and_verify(Setup::new(rules, 1), script.unwrap().steps())
        .expect("valid rules start");
});

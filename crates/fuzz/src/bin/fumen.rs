//! Fuzzes fumen. Any fumen that decodes must encode to one with the same pages.

#![no_main]

use tetris_formats::fumen::{self, Page};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(pages) = fumen::decode(text).map_err(fuzz::check_message) else { return };
    assert!(fumen::is_fumen(text));
    let again = fumen::decode(&fumen::encode(pages.clone())).expect("what is written is readable");
    // Ignore long comments, because encoding cuts them to fumen's limit.
    let shown = |page: Page| match page.comment().len() {
        ..600 => page,
        _ => page.with_comment(""),
    };
    assert_eq!(Vec::from_iter(again.map(shown)), Vec::from_iter(pages.map(shown)));
});

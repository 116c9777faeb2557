//! Fuzzes queue patterns. The solver must count a pattern's queues or refuse it cleanly, and
//! solving one drawn queue must agree with that count.

#![no_main]

use tetris_core::{Board, Rules};
use tetris_formats::{Pattern, text};
use tetris_search::PerfectClear;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(pattern) = Pattern::parse(&text::decode(bytes.to_vec())).map_err(fuzz::check_message)
    else {
        return;
    };
    let board: Board = "XXXX....XX\nXXXX...XXX\nXXXX..XXXX\nXXXX...XXX".parse().unwrap();
    let solver = PerfectClear::new(&Rules::guideline(), &board).lines(4);
    let Ok(search) = solver.chance(pattern.branches()).map_err(fuzz::check_message) else { return };
    let queue = pattern.draw(bytes.len() as u64);
    let is_failing = search.finish().unwrap().failing().any(|failing| queue.starts_with(&failing));
    assert_eq!(solver.solve(&queue).unwrap().finish().unwrap().is_none(), is_failing);
});

//! Fuzzes board text. Any board that parses must print as text that parses to the same board.

#![no_main]

use tetris_core::{Board, Stack, Standard, Tiny};
use tetris_formats::{PastedBoard, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&[width, height], bytes)) = bytes.split_first_chunk() else { return };
    let text = text::decode(bytes.to_vec());
    _ = text.parse::<Stack<Tiny>>().map_err(fuzz::check_message);
    _ = Board::<Standard>::parse(&text, width, height).map_err(fuzz::check_message);
    let pasted = PastedBoard::read(&text, width, height).map_err(fuzz::check_message);
    if let Ok(PastedBoard { stack, .. }) = pasted {
        let again = PastedBoard::read(&stack.to_string(), width, stack.board().height());
        assert_eq!(again.unwrap().stack, stack);
    }
    for read in [text.parse::<Stack>(), Stack::parse(&text, width, height)] {
        let Ok(stack) = read.map_err(fuzz::check_message) else { continue };
        let board = stack.board();
        assert_eq!(Stack::parse(&stack.to_string(), board.width(), board.height()).unwrap(), stack);
    }
});

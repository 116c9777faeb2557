//! Safe printing of untrusted text. This module is in the core crate so that the file formats and
//! the bot protocol, which do not depend on each other, can share it.

use core::fmt::{self, Write};

/// Displays a string, escaping every character that [is not printable](is_printable).
#[derive(Clone, Copy, Debug)]
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match is_printable(letter) {
            true => f.write_char(letter),
            false => write!(f, "{}", letter.escape_default()),
        })
    }
}

/// Whether a character is safe to print. Control characters are not, because they can send commands
/// to a terminal. Nor are the bidirectional controls that reorder the surrounding text.
pub fn is_printable(letter: char) -> bool {
    !letter.is_control() && !matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

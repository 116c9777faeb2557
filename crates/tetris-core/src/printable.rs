//! Printing text that comes from outside. It is in the core so that the file formats and the bot
//! protocol, which do not depend on each other, share one copy.

use core::fmt::{self, Write};

/// Shows a text with every character that [is not printable](is_printable) as an escape sequence.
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

/// Whether a character neither commands a terminal nor reorders the text around it.
pub fn is_printable(letter: char) -> bool {
    !letter.is_control() && !matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

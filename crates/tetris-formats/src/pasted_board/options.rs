//! The options that solution-finder takes from a fumen's comment, such as `3 -p I,*p3`.

use super::{PastedBoard, parse_lines};
use crate::Pattern;

impl PastedBoard {
    /// Applies a comment that is a number of lines, a list of options, or both. Any other comment
    /// is a remark, even one such as `4 wide`.
    pub(super) fn apply_options(&mut self, comment: &str) {
        let words = Vec::from_iter(comment.split_whitespace());
        let lines = words.first().and_then(|word| parse_lines(word));
        let options = &words[usize::from(lines.is_some())..];
        if options.first().is_some_and(|word| !is_option(word)) {
            return;
        }
        self.lines = lines;
        for option in options.chunk_by(|_, next| !is_option(next)) {
            let option = option.join(" ");
            if self.apply_option(&option).is_none() {
                self.unused_options.push(option);
            }
        }
    }

    fn apply_option(&mut self, option: &str) -> Option<()> {
        match option.split_once([' ', '='])? {
            ("-c" | "--clear-line", lines) => self.lines = Some(parse_lines(lines)?),
            ("-p" | "--patterns", pattern) => self.pattern = Some(Pattern::parse(pattern).ok()?),
            ("-H" | "--hold", "use" | "yes" | "true") => self.allows_hold = true,
            ("-H" | "--hold", "avoid" | "no" | "false") => self.allows_hold = false,
            ("-d" | "--drop", "soft" | "softdrop") => self.is_hard_drop_only = false,
            ("-d" | "--drop", "hard" | "harddrop") => self.is_hard_drop_only = true,
            _ => return None,
        }
        Some(())
    }
}

fn is_option(word: &str) -> bool {
    word.starts_with('-')
        && word.trim_start_matches('-').starts_with(|letter: char| letter.is_ascii_alphabetic())
}

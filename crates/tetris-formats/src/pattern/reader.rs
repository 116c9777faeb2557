//! Reads the text of a pattern, a condition or a save, one mark at a time.

use regex_lite::{Regex, RegexBuilder};
use tetris_core::{Kind, Kinds};

use crate::setup::letters_of;
use crate::text::excerpt;

/// How deep brackets and negations may nest.
const MAX_DEPTH: usize = 16;
/// The most tests in one line's conditions, or in a save.
const MAX_TESTS: usize = 50;
const MAX_REGEX_BYTES: usize = 20_000;

pub(super) struct Reader<'a> {
    rest: &'a str,
    pub kinds: Kinds,
    depth: usize,
    tests: usize,
}

/// Tests joined by `&&` and `||`, which are applied from left to right.
#[derive(Clone, Debug)]
pub(super) struct Chain<T> {
    first: Box<T>,
    /// Each later test, with whether `&&` precedes it.
    later: Vec<(bool, T)>,
}

impl<T> Chain<T> {
    pub fn holds(&self, test: impl Fn(&T) -> bool) -> bool {
        let join = |so_far, (is_and, next): &(bool, T)| {
            if so_far == *is_and { test(next) } else { so_far }
        };
        self.later.iter().fold(test(&self.first), join)
    }

    pub fn mixes_and_with_or(&self) -> bool {
        self.later.windows(2).any(|pair| pair[0].0 != pair[1].0)
    }
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, kinds: Kinds) -> Self {
        Self { rest: text, kinds, depth: 0, tests: 0 }
    }

    /// The text that has not been read, without white space at its start.
    pub fn rest(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        self.rest
    }

    pub fn peek(&mut self) -> Option<char> {
        self.rest().chars().next()
    }

    /// Reads `mark` if it comes next.
    pub fn take(&mut self, mark: &str) -> bool {
        self.rest().strip_prefix(mark).inspect(|rest| self.rest = rest).is_some()
    }

    /// Reads the mark that closes `opening`.
    pub fn close(&mut self, opening: &str, closing: &str) -> Result<(), String> {
        match (self.take(closing), self.rest()) {
            (true, _) => Ok(()),
            (false, "") => Err(format!("a `{opening}` has no `{closing}`")),
            (false, rest) => {
                Err(format!("a `{opening}` needs its `{closing}` before `{}`", excerpt(rest)))
            }
        }
    }

    pub fn take_kind(&mut self) -> Option<Kind> {
        let letter = self.peek()?;
        self.kinds.by_letter(letter).inspect(|_| self.rest = &self.rest[letter.len_utf8()..])
    }

    pub fn take_digits(&mut self) -> &'a str {
        let length = self.rest().bytes().take_while(u8::is_ascii_digit).count();
        let digits;
        (digits, self.rest) = self.rest.split_at(length);
        digits
    }

    /// The error for what comes next. `advice` follows the list of letters.
    pub fn not_a_piece(&mut self, advice: &str) -> String {
        let found = self.peek().map_or("a piece is missing at the end".to_owned(), |letter| {
            format!("`{letter}` is not a piece")
        });
        format!("{found}; use {}{advice}", letters_of(self.kinds))
    }

    /// Runs `read` one level deeper.
    pub fn nested<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<T, String> {
        if self.depth == MAX_DEPTH {
            return Err(format!(
                "brackets and negations nest deeper than the limit of {MAX_DEPTH}"
            ));
        }
        self.depth += 1;
        read(self).inspect(|_| self.depth -= 1)
    }

    pub fn chain<T>(
        &mut self,
        read_test: fn(&mut Self) -> Result<T, String>,
    ) -> Result<Chain<T>, String> {
        let counted = |reader: &mut Self| {
            reader.tests += 1;
            if reader.tests > MAX_TESTS {
                return Err(format!("there are more tests than the limit of {MAX_TESTS}"));
            }
            read_test(reader)
        };
        let mut chain = Chain { first: Box::new(counted(self)?), later: Vec::new() };
        while let Some(mark) = ["&&", "||"].into_iter().find(|mark| self.take(mark)) {
            chain.later.push((mark == "&&", counted(self)?));
        }
        Ok(chain)
    }

    /// Reads a regular expression. Its opening `/` has been read.
    pub fn regex(&mut self) -> Result<Regex, String> {
        let source;
        (source, self.rest) = self.rest.split_once('/').ok_or("a `/` has no closing `/`")?;
        let regex =
            RegexBuilder::new(source).case_insensitive(true).size_limit(MAX_REGEX_BYTES).build();
        regex.map_err(|error| {
            format!("`/{}/` is not a regular expression: {error}", excerpt(source))
        })
    }
}

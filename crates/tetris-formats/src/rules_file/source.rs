//! The text of a rules file, for errors that quote it and name a line.

use std::fmt::Display;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::FormatError;
use crate::text::{ask_for_quotes, excerpt};

pub(super) type Item<'a> = Spanned<DeValue<'a>>;

#[derive(Clone, Copy)]
pub(super) struct Source<'a>(pub &'a str);

impl<'a> Source<'a> {
    pub fn parse(self) -> Result<DeTable<'a>, FormatError> {
        DeTable::parse(self.0).map(Spanned::into_inner).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let line = self.0.lines().nth(self.line_of(&span) - 1).unwrap_or_default().trim();
            let cause = ask_for_quotes(line).unwrap_or_else(|| error.message().to_owned());
            self.error(&span, format!("`{}` is not valid TOML: {cause}", excerpt(line)))
        })
    }

    pub fn line_of(self, span: &Range<usize>) -> usize {
        1 + self.0.bytes().take(span.start).filter(|&byte| byte == b'\n').count()
    }

    pub fn error(self, span: &Range<usize>, message: impl Display) -> FormatError {
        FormatError::on_line(self.line_of(span), message)
    }

    /// The start of a value as the file spells it, for quoting in an error.
    pub fn quote(self, value: &Item<'_>) -> String {
        excerpt(&self.0[value.span()])
    }

    /// Builds the error "`name` is `value`, but must be `accepted`".
    pub fn refuse(self, name: &str, value: &Item<'_>, accepted: &str) -> FormatError {
        self.error(
            &value.span(),
            format!("{name} is {}, but must be {accepted}", self.quote(value)),
        )
    }
}

/// The error message for a key that is not among `keys`. `hint` may say where it belongs.
pub(super) fn unknown_key(
    section: &str,
    name: &str,
    keys: &[&str],
    hint: Option<String>,
) -> String {
    let name = excerpt(name);
    let likeness = |key: &&&str| (strsim::jaro_winkler(key, &name) * 100.0) as u8;
    let nearest = keys.iter().filter(|key| likeness(key) >= 80).max_by_key(likeness);
    let hint = hint.or(nearest.map(|key| format!("did you mean `{key}`?")));
    let hint = hint.map_or(String::new(), |hint| format!(" ({hint})"));
    let place = if section.is_empty() { String::new() } else { format!(" under [{section}]") };
    format!("unknown key `{name}`{place}{hint}; the keys are {}", keys.join(", "))
}

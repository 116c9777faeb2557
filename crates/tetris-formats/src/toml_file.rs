//! Reads TOML as people type it, for rules files and for a game's settings.
//!
//! Line endings, a byte order mark, the letter case of a key, and `-` for `_` make no difference.
//!
//! ```
//! let text = "[Lock]\r\nreset = fall\r\nMax-Moves = 15";
//! let (entries, errors) = tetris_formats::toml_file::read(text, |path| path == "lock");
//! assert_eq!((&*entries[0].path, entries[0].line), ("lock.max_moves", 3));
//! assert_eq!(errors[0].line(), Some(2));
//! ```

use std::collections::HashSet;
use std::fmt::Display;

use serde::de::{Deserialize, DeserializeOwned};
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Value};

use crate::FormatError;
use crate::text::{excerpt, lines};

/// A file with this many lines that are not TOML is some other kind of file.
pub const MAX_BAD_LINES: usize = 20;

/// One key of a file, with its value.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The key with its sections, such as `lock.reset`, in the spelling of [`usual_spelling`].
    pub path: String,
    /// The line of the key, counting from 1.
    pub line: usize,
    /// The value.
    pub value: Value,
    /// The start of the value as it was typed.
    pub(crate) quoted: String,
    /// If the value is a list or a table, its items with their own lines.
    pub(crate) items: Vec<Entry>,
}

impl Entry {
    /// An error on this entry's line.
    pub fn error(&self, message: impl Display) -> FormatError {
        FormatError::on_line(self.line, message)
    }

    pub(crate) fn refuse(&self, name: &str, accepted: &str) -> FormatError {
        self.error(format!("{name} is {}, but must be {accepted}", self.quoted))
    }

    pub(crate) fn read<T: DeserializeOwned>(
        &self,
        name: &str,
        accepted: &str,
    ) -> Result<T, FormatError> {
        self.value.clone().try_into().map_err(|_| self.refuse(name, accepted))
    }
}

/// Returns every entry that can be read, in the file's order, and an error for each line that
/// cannot. A table whose path `is_section` is opened, and any other is one entry.
pub fn read(text: &str, is_section: impl Fn(&str) -> bool) -> (Vec<Entry>, Vec<FormatError>) {
    let (mut text, mut errors) = (with_plain_line_ends(text), Vec::new());
    while errors.len() < MAX_BAD_LINES {
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        let mut reader = Reader {
            text: &text,
            line_ends,
            is_section: &is_section,
            entries: Vec::new(),
            paths: HashSet::new(),
            errors,
        };
        let error = match DeTable::parse(&text) {
            Ok(table) => {
                reader.add_section("", table.into_inner());
                return (reader.entries, reader.errors);
            }
            Err(error) => reader.explain(&error),
        };
        errors = reader.errors;
        // Blank the bad line, and try the rest again.
        let keep = |(number, line)| [if Some(number) == error.line() { "" } else { line }, "\n"];
        text = (1..).zip(text.lines()).flat_map(keep).collect();
        errors.push(error);
    }
    (Vec::new(), errors)
}

/// The text with every line ended by LF, and without the marks that editors put around a file.
pub fn with_plain_line_ends(text: &str) -> String {
    lines(text.trim_end_matches('\x1a')).flat_map(|line| [line, "\n"]).collect()
}

/// A name in lower case, with `_` between its words.
pub fn usual_spelling(name: &str) -> String {
    name.trim().to_lowercase().replace('-', "_")
}

struct Reader<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
    is_section: &'a dyn Fn(&str) -> bool,
    entries: Vec<Entry>,
    paths: HashSet<String>,
    errors: Vec<FormatError>,
}

impl Reader<'_> {
    fn line_at(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset).min(self.line_ends.len().max(1) - 1) + 1
    }

    fn add_section(&mut self, prefix: &str, table: DeTable<'_>) {
        for (key, value) in table {
            let path = format!("{prefix}{}", usual_spelling(key.get_ref()));
            let line = self.line_at(key.span().start);
            if let (DeValue::Table(inner), true) = (value.get_ref(), (self.is_section)(&path)) {
                self.add_section(&format!("{path}."), inner.clone());
            } else if !self.paths.insert(path.clone()) {
                self.errors
                    .push(FormatError::on_line(line, format!("{} appears twice", excerpt(&path))));
            } else {
                let items = self.items(&path, value.get_ref());
                match self.entry(&value) {
                    Ok(entry) => self.entries.push(Entry { path, line, items, ..entry }),
                    Err(error) => self.errors.push(error),
                }
            }
        }
    }

    fn items(&self, path: &str, value: &DeValue<'_>) -> Vec<Entry> {
        let listed = value.as_array().into_iter().flat_map(|list| list.iter());
        let named = value.as_table().into_iter().flatten().filter_map(|(key, item)| {
            let path = format!("{path}.{}", usual_spelling(key.get_ref()));
            Some(Entry { path, ..self.entry(item).ok()? })
        });
        listed.filter_map(|item| self.entry(item).ok()).chain(named).collect()
    }

    fn entry(&self, item: &Spanned<DeValue<'_>>) -> Result<Entry, FormatError> {
        let (line, quoted) = (self.line_at(item.span().start), excerpt(&self.text[item.span()]));
        let value = Value::deserialize(ValueDeserializer::from(item.clone()))
            .map_err(|_| FormatError::on_line(line, format!("{quoted} is too large a number")))?;
        Ok(Entry { path: String::new(), line, value, quoted, items: Vec::new() })
    }

    fn explain(&self, error: &toml::de::Error) -> FormatError {
        // A bracket that is left open is noticed only on a later line.
        let noticed = self.line_at(error.span().map_or(0, |span| span.start));
        let follows_valid_lines = |&line: &usize| {
            line == 1 || DeTable::parse(&self.text[..self.line_ends[line - 2]]).is_ok()
        };
        let number = (noticed.saturating_sub(8).max(1)..=noticed)
            .rfind(follows_valid_lines)
            .unwrap_or(noticed);
        let line = self.text.lines().nth(number - 1).unwrap_or_default().trim();
        if error.message().starts_with("duplicate key") && line.starts_with('[') {
            return FormatError::on_line(number, format!("{} appears twice", excerpt(line)));
        }
        let cause =
            ask_for_quotes(line).unwrap_or_else(|| error.message().trim().replace('\n', "; "));
        FormatError::on_line(number, format!("`{}` is not valid TOML: {cause}", excerpt(line)))
    }
}

/// For a line `key = word` whose value has no quotes or curly ones, returns advice to use straight
/// quotes.
fn ask_for_quotes(line: &str) -> Option<String> {
    let (key, value) = line.split('#').next()?.split_once('=')?;
    let word = value.trim().trim_matches(['“', '”', '‘', '’']);
    let is_word = word.starts_with(char::is_alphabetic) && !word.contains(['"', '\'']);
    let is_switch = ["true", "false"].contains(&word.to_lowercase().as_str());
    (is_word && !is_switch).then(|| {
        format!("text needs straight quotes, as in {} = \"{}\"", excerpt(key.trim()), excerpt(word))
    })
}

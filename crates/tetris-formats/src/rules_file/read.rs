//! Reading a rules file one key at a time, so that each error has its line.

use std::ops::Range;

use serde::Deserialize;
use tetris_core::Rules;
use tetris_core::rules::Preset;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Value};

use super::fields::{FIELDS, Field};
use super::to_table;
use crate::FormatError;
use crate::text::{self, excerpt};

/// Reads and validates rules. An error names the line and what would be accepted.
pub fn parse(text: &str) -> Result<Rules, FormatError> {
    // Every string in the file is a name, so the whole of it can be folded to lower case.
    let text = text::lines(text).collect::<Vec<_>>().join("\n").to_ascii_lowercase();
    let mut file = DeTable::parse(&text).map(Spanned::into_inner).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let line = text.lines().nth(line_of(&text, &span) - 1).unwrap_or_default().trim();
        error_at(
            &text,
            &span,
            format!("`{}` is not valid TOML: {}", excerpt(line), error.message()),
        )
    })?;
    let base = file.remove("base");
    let rules = base.as_ref().map_or(Ok(Rules::guideline()), |name| read_base(&text, name))?;
    let mut reader = Reader { text: &text, rules, set: Vec::new() };
    reader.read_section("", file)?;
    reader.finish()
}

fn line_of(text: &str, span: &Range<usize>) -> usize {
    1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count()
}

fn error_at(text: &str, span: &Range<usize>, message: String) -> FormatError {
    FormatError::on_line(line_of(text, span), message)
}

fn read_base(text: &str, name: &Spanned<DeValue<'_>>) -> Result<Rules, FormatError> {
    name.get_ref().as_str().and_then(Preset::from_name).map(Preset::rules).ok_or_else(|| {
        let names: Vec<_> =
            Preset::ALL.iter().map(|preset| format!("{:?}", preset.name())).collect();
        let found = excerpt(&text[name.span()]);
        error_at(
            text,
            &name.span(),
            format!("base is {found}, but must be one of {}", names.join(", ")),
        )
    })
}

struct Reader<'a> {
    text: &'a str,
    rules: Rules,
    /// The fields that the file sets, and where.
    set: Vec<(&'static str, Range<usize>)>,
}

impl Reader<'_> {
    fn read_section(&mut self, section: &str, table: DeTable<'_>) -> Result<(), FormatError> {
        for (key, value) in table {
            let (name, span) = (key.get_ref().as_ref(), key.span());
            if let Some(field) =
                FIELDS.iter().find(|field| field.section_and_key() == (section, name))
            {
                self.read_field(field, span, value)?;
            } else if !section.is_empty() || name.is_empty() || keys_of(name).is_empty() {
                return Err(error_at(self.text, &span, unknown_key(section, name)));
            } else if let DeValue::Table(inner) = value.into_inner() {
                self.read_section(name, inner)?;
            } else {
                let keys = keys_of(name).join(", ");
                let message = format!("{name} must be a section, [{name}], with the keys {keys}");
                return Err(error_at(self.text, &span, message));
            }
        }
        Ok(())
    }

    fn read_field(
        &mut self,
        field: &Field,
        span: Range<usize>,
        value: Spanned<DeValue<'_>>,
    ) -> Result<(), FormatError> {
        let found = excerpt(&self.text[value.span()]);
        let changed = Value::deserialize(ValueDeserializer::from(value)).and_then(|value| {
            let mut rules = to_table(&self.rules);
            field.set_in(&mut rules, value);
            rules.try_into()
        });
        self.rules = changed.map_err(|error| {
            // Serde knows the range of an N, and the keys inside a table.
            let inside = found.starts_with(['{', '[']) && field.accepts.contains('{');
            let detail = if inside {
                format!(" ({})", in_plain_words(error.message()))
            } else {
                String::new()
            };
            let message =
                format!("{} is {found}, but must be {}{detail}", field.path, field.accepts);
            error_at(self.text, &span, message)
        })?;
        self.set.push((field.path, span));
        Ok(())
    }

    fn finish(self) -> Result<Rules, FormatError> {
        let Err(error) = self.rules.validate() else { return Ok(self.rules) };
        // A field that the file leaves alone can be made impossible by another that it sets.
        let section = error.field().split('.').next().unwrap_or_default();
        let section = if section == "goal" { "levels" } else { section };
        let itself = self.set.iter().find(|(path, _)| error.field().starts_with(path));
        let neighbour = self.set.iter().find(|(path, _)| path.starts_with(section));
        Err(match itself.or(neighbour) {
            Some((_, span)) => error_at(self.text, span, error.to_string()),
            None => FormatError::new(error),
        })
    }
}

fn in_plain_words(serde_message: &str) -> String {
    let ranges = [("u8", 255), ("u16", 65_535), ("u32", u32::MAX)];
    let message = serde_message.trim();
    let range = ranges.iter().find(|(name, _)| message.ends_with(&format!("expected {name}")));
    range.map_or_else(
        || message.chars().take(120).collect(),
        |(_, most)| format!("N is at most {most}, and not negative"),
    )
}

/// The keys of a section, or for the top level, its keys and sections.
fn keys_of(section: &str) -> Vec<&'static str> {
    let mut keys = if section.is_empty() { vec!["base"] } else { Vec::new() };
    for (within, key) in FIELDS.iter().map(Field::section_and_key) {
        if within == section {
            keys.push(key);
        } else if section.is_empty() {
            keys.push(within);
        }
    }
    keys.dedup();
    keys
}

fn unknown_key(section: &str, name: &str) -> String {
    let name = excerpt(name);
    let keys = keys_of(section);
    let likeness = |key: &&&str| (strsim::jaro_winkler(key, &name) * 100.0) as u8;
    let elsewhere = FIELDS
        .iter()
        .map(Field::section_and_key)
        .chain([("", "base")])
        .find(|&(_, key)| key == name);
    let hint = match (elsewhere, keys.iter().filter(|key| likeness(key) >= 80).max_by_key(likeness))
    {
        (Some(("", _)), _) => " (it belongs above the first section)".to_owned(),
        (Some((home, _)), _) => format!(" (it belongs under [{home}])"),
        (None, Some(key)) => format!(" (did you mean `{key}`?)"),
        (None, None) => String::new(),
    };
    let place = if section.is_empty() { String::new() } else { format!(" under [{section}]") };
    format!("unknown key `{name}`{place}{hint}; the keys are {}", keys.join(", "))
}

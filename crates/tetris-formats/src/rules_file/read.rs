//! Reads a rules file one key at a time, so that each error can name its line.

use std::ops::Range;

use serde::Deserialize;
use tetris_core::Rules;
use tetris_core::rules::{Goal, Gravity, LevelSystem, Preset, Tables};
use toml::Value;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::fields::{FIELDS, Field};
use super::read_tables::{TABLE_KEYS, TableSections};
use super::source::{self, Item, Source};
use super::to_table;
use crate::{FormatError, text};

/// Reads and validates a rules file. An error names the line and says what would be accepted.
pub fn parse(text: &str) -> Result<Rules, FormatError> {
    // Every string in the file is a name or a picture, so all of it can be folded to lower case.
    let text = text::lines(text).collect::<Vec<_>>().join("\n").to_ascii_lowercase();
    let source = Source(&text);
    let mut file = with_underscores(source, source.parse()?)?;
    let base = file.remove("base");
    let base = base.map_or(Ok(Rules::guideline()), |name| read_base(source, &name))?;
    let sections = TableSections::take_from(&mut file);
    let mut reader = Reader { source, rules: base, set: Vec::new() };
    reader.read_section("", file)?;
    reader.read_tables(&sections)?;
    reader.finish()
}

/// Replaces dashes with underscores in the names of keys and sections, so that both spellings work.
/// The names of choices, such as `below-level`, keep their dashes.
fn with_underscores<'a>(
    source: Source<'_>,
    table: DeTable<'a>,
) -> Result<DeTable<'a>, FormatError> {
    let paths = FIELDS.iter().map(|field| field.path).chain(TABLE_KEYS);
    let mut renamed = DeTable::new();
    for (mut key, mut value) in table {
        let name = key.get_ref().replace('-', "_");
        if paths.clone().flat_map(|path| path.split('.')).any(|known| known == name) {
            *key.get_mut() = name.clone().into();
        }
        let is_section = name == "tables" || !keys_of(&name).is_empty();
        if let (DeValue::Table(inner), true) = (value.get_mut(), is_section) {
            *inner = with_underscores(source, std::mem::take(inner))?;
        }
        let span = key.span();
        if renamed.insert(key, value).is_some() {
            return Err(source.error(&span, format!("{name} appears twice")));
        }
    }
    Ok(renamed)
}

fn read_base(source: Source<'_>, name: &Item<'_>) -> Result<Rules, FormatError> {
    name.get_ref().as_str().and_then(Preset::from_name).map(Preset::rules).ok_or_else(|| {
        let names: Vec<_> =
            Preset::ALL.iter().map(|preset| format!("{:?}", preset.name())).collect();
        source.refuse("base", name, &format!("one of {}", names.join(", ")))
    })
}

struct Reader<'a> {
    source: Source<'a>,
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
                return Err(self.source.error(&span, unknown_key(section, name)));
            } else if let DeValue::Table(inner) = value.into_inner() {
                self.read_section(name, inner)?;
            } else {
                let keys = keys_of(name).join(", ");
                let message = format!("{name} must be a section, [{name}], with the keys {keys}");
                return Err(self.source.error(&span, message));
            }
        }
        Ok(())
    }

    fn read_field(
        &mut self,
        field: &Field,
        span: Range<usize>,
        value: Item<'_>,
    ) -> Result<(), FormatError> {
        let found = self.source.quote(&value);
        let changed = Value::deserialize(ValueDeserializer::from(value)).and_then(|value| {
            let mut rules = to_table(&self.rules);
            field.set_in(&mut rules, value);
            rules.try_into()
        });
        self.rules = changed.map_err(|error| {
            // For a table or a list, add Serde's message: it knows the range of each N and the keys
            // that the table may have.
            let inside = found.starts_with(['{', '[']) && field.accepts.contains('{');
            let detail = if inside {
                format!(" ({})", in_plain_words(error.message()))
            } else {
                String::new()
            };
            let message =
                format!("{} is {found}, but must be {}{detail}", field.path, field.accepts);
            self.source.error(&span, message)
        })?;
        self.set.push((field.path, span));
        Ok(())
    }

    /// Adds the file's tables to those of its base.
    fn read_tables(&mut self, sections: &TableSections<'_>) -> Result<(), FormatError> {
        let mut tables = sections.read(self.source, &self.rules)?;
        self.set.extend(sections.keys());
        let place_of = |name| self.set.iter().find(|(path, _)| *path == name).map(|(_, span)| span);
        let gravity = self.rules.gravity;
        // If the file turns gravity off, keep the speed table, as practice mode does.
        if let Some(span) =
            place_of("gravity").filter(|_| !matches!(gravity, Gravity::Table | Gravity::None))
        {
            if place_of("tables.speeds").is_some() {
                let message =
                    "gravity must be \"table\" or left out, since the file has tables.speeds";
                return Err(self.source.error(span, message));
            }
            tables = Tables::into_builder(tables).speeds(&[]).build();
        }
        let keeps_gravity = place_of("gravity").is_some();
        self.rules = self.rules.clone().with_owned_tables(tables);
        if keeps_gravity {
            self.rules.gravity = gravity;
        }
        Ok(())
    }

    /// Adjusts the start level and level goal inherited from the base, which may be invalid under
    /// the level system that the file chose. Values that the file sets itself are left alone.
    fn suit_level_system(&mut self) {
        let is_left_alone = |name| !self.set.iter().any(|(path, _)| *path == name);
        let (levels, goal) = (&mut self.rules.levels, &mut self.rules.goal);
        match levels.system {
            LevelSystem::None if is_left_alone("levels.start") => levels.start = 0,
            LevelSystem::Guideline if is_left_alone("levels.start") => {
                levels.start = levels.start.max(1)
            }
            _ => {}
        }
        if levels.system == LevelSystem::None
            && matches!(goal, Goal::Level(_))
            && is_left_alone("goal")
        {
            *goal = Goal::None;
        }
    }

    fn finish(mut self) -> Result<Rules, FormatError> {
        self.suit_level_system();
        let Err(error) = self.rules.validate() else { return Ok(self.rules) };
        // The invalid field may be inherited, and made invalid by another field that the file sets.
        // In that case, report the line of a related field.
        let section = error.field().split('.').next().unwrap_or_default();
        let section = match section {
            "goal" => "levels",
            "gravity" => "tables.speeds",
            _ => section,
        };
        let itself = self.set.iter().find(|(path, _)| error.field().starts_with(path));
        let neighbour = self.set.iter().find(|(path, _)| path.starts_with(section));
        Err(match itself.or(neighbour) {
            Some((_, span)) => self.source.error(span, error.to_string()),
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

/// The keys of a section. For the top level (an empty name), the list includes section names.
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
    keys.extend(match section {
        "" => &["tables"][..],
        "rotation" => &["pictures", "tests"],
        _ => &[],
    });
    keys
}

fn unknown_key(section: &str, name: &str) -> String {
    let others = [("", "base"), ("rotation", "pictures"), ("rotation", "tests")];
    let tables = TABLE_KEYS.iter().filter_map(|path| path.split_once('.'));
    let mut keys = FIELDS.iter().map(Field::section_and_key).chain(others).chain(tables);
    let hint = keys.find(|&(_, key)| key == name).map(|(home, _)| match home {
        "" => "it belongs above the first section".to_owned(),
        _ => format!("it belongs under [{home}]"),
    });
    source::unknown_key(section, name, &keys_of(section), hint)
}

//! Reads the sections of a rules file that hold custom tables.

use std::collections::HashMap;
use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tetris_core::rules::{Points, Tables, TablesBuilder};
use tetris_core::{Kind, Orientation, Rules, Turn};
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Table, Value};

use super::source::{Item, Source, unknown_key};
use crate::FormatError;
use crate::text::excerpt;

pub(super) const TABLE_KEYS: [&str; 7] = [
    "tables.speeds",
    "tables.entry_delays",
    "tables.clear_delays",
    "tables.lock_delays",
    "tables.combos",
    "tables.points",
    "tables.attack",
];

/// `[rotation.pictures]`, `[rotation.tests]` and `[tables]`, if the file has them.
pub(super) struct TableSections<'a> {
    pictures: Option<Item<'a>>,
    tests: Option<Item<'a>>,
    tables: Option<Item<'a>>,
}

impl<'a> TableSections<'a> {
    pub fn take_from(file: &mut DeTable<'a>) -> Self {
        let mut from_rotation = |key| match file.get_mut("rotation")?.get_mut() {
            DeValue::Table(rotation) => rotation.remove(key),
            _ => None,
        };
        let (pictures, tests) = (from_rotation("pictures"), from_rotation("tests"));
        Self { pictures, tests, tables: file.remove("tables") }
    }

    /// The keys under `[tables]` that the file sets, and where.
    pub fn keys(&self) -> impl Iterator<Item = (&'static str, Range<usize>)> {
        TABLE_KEYS.into_iter().filter_map(|path| {
            Some((path, self.tables.as_ref()?.get_ref().get(&path["tables.".len()..])?.span()))
        })
    }

    /// Returns the tables of `rules`, overridden by those in the file.
    pub fn read(&self, source: Source<'_>, rules: &Rules) -> Result<Tables, FormatError> {
        let tables = rules.tables().cloned().unwrap_or(Tables::builder().build());
        let mut reader = TableReader { source, rules, tables };
        self.pictures.iter().try_for_each(|section| reader.read_pictures(section))?;
        self.tests.iter().try_for_each(|section| reader.read_tests(section))?;
        self.tables.iter().try_for_each(|section| reader.read_numbers(section))?;
        Ok(reader.tables)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Speed {
    level: u32,
    rows: u32,
    ticks: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Delay {
    level: u16,
    ticks: u16,
}

struct TableReader<'a> {
    source: Source<'a>,
    rules: &'a Rules,
    tables: Tables,
}

impl TableReader<'_> {
    fn read_pictures(&mut self, section: &Item<'_>) -> Result<(), FormatError> {
        for (key, value) in self.section("rotation.pictures", section)? {
            let Some(&[kind]) = kinds_named(key.get_ref()).as_deref() else {
                let keys = ["I", "J", "L", "O", "S", "T", "Z"];
                let hint = Some("each key is one piece".to_owned());
                let message = unknown_key("rotation.pictures", key.get_ref(), &keys, hint);
                return Err(self.source.error(&key.span(), message));
            };
            let accepted = r#"a list of 1, 2 or 4 pictures, such as [".##/##./..."]"#;
            let pictures: Vec<String> =
                self.value(&format!("rotation.pictures.{kind}"), value, accepted)?;
            let pictures: Vec<&str> = pictures.iter().map(String::as_str).collect();
            self.change(value, |tables| tables.pictures(kind, &pictures))?;
        }
        Ok(())
    }

    fn read_tests(&mut self, section: &Item<'_>) -> Result<(), FormatError> {
        let mut lines_given = HashMap::new();
        for (group, turns) in self.section("rotation.tests", section)? {
            let letters = excerpt(group.get_ref()).to_uppercase();
            let kinds = kinds_named(group.get_ref()).ok_or_else(|| {
                let accepted = "letters of I, J, L, O, S, T and Z, as in [rotation.tests.JLSTZ]";
                self.source
                    .error(&group.span(), format!("`{letters}` must name pieces by {accepted}"))
            })?;
            for (key, list) in self.section(&format!("rotation.tests.{letters}"), turns)? {
                let turn_name = excerpt(key.get_ref()).to_uppercase();
                let (from, turn) = turn_named(key.get_ref()).ok_or_else(|| {
                    let accepted = r#"two different states of 0, R, 2 and L, such as "0>R""#;
                    let message =
                        format!("`{turn_name}` is not a turn of {letters}; use {accepted}");
                    self.source.error(&key.span(), message)
                })?;
                let line = self.source.line_of(&key.span());
                for &kind in &kinds {
                    if let Some(other) = lines_given.insert((kind, from, turn), line) {
                        let message = format!(
                            "the kicks of {kind} for {turn_name} are also given on line {other}"
                        );
                        return Err(self.source.error(&key.span(), message));
                    }
                }
                let name = format!("the list of kicks of {letters} for {turn_name}");
                let accepted = "[right, up] pairs of -128 to 127, such as [[-1, 0], [-1, 1]]";
                let offsets: Vec<Vec<i8>> = self.value(&name, list, accepted)?;
                let pair = |offset: &Vec<i8>| {
                    if let [right, up] = offset[..] { Some((right, up)) } else { None }
                };
                let offsets: Option<Vec<_>> = offsets.iter().map(pair).collect();
                let offsets = offsets.ok_or_else(|| self.source.refuse(&name, list, accepted))?;
                self.change(list, |tables| tables.kicks(&kinds, from, turn, &offsets))?;
            }
        }
        Ok(())
    }

    fn read_numbers(&mut self, section: &Item<'_>) -> Result<(), FormatError> {
        const SPEED: &str = "{ level = N, rows = N, ticks = N }";
        const DELAY: &str = "{ level = N, ticks = N }, with each N from 0 to 65535";
        let speed = |Speed { level, rows, ticks }| (level, rows, ticks);
        let delay = |Delay { level, ticks }| (level, ticks);
        for (key, value) in self.section("tables", section)? {
            let name = &format!("tables.{}", key.get_ref());
            match key.get_ref().as_ref() {
                "speeds" => self.read_list(name, value, SPEED, speed, TablesBuilder::speeds)?,
                "entry_delays" => {
                    self.read_list(name, value, DELAY, delay, TablesBuilder::entry_delays)?
                }
                "clear_delays" => {
                    self.read_list(name, value, DELAY, delay, TablesBuilder::clear_delays)?
                }
                "lock_delays" => {
                    self.read_list(name, value, DELAY, delay, TablesBuilder::lock_delays)?
                }
                "combos" => {
                    self.read_list(name, value, "0 to 255", |rows: u8| rows, TablesBuilder::combos)?
                }
                "points" => {
                    let usual = *self.rules.points().unwrap_or(&Points::NONE);
                    self.read_over(name, value, usual, TablesBuilder::points)?;
                }
                "attack" => {
                    self.read_over(name, value, *self.rules.attack_rows(), TablesBuilder::attack)?
                }
                other => {
                    let keys = TABLE_KEYS.map(|path| &path["tables.".len()..]);
                    return Err(self
                        .source
                        .error(&key.span(), unknown_key("tables", other, &keys, None)));
                }
            }
        }
        Ok(())
    }

    /// Reads a list, validating after each entry so that an error names the line of the bad entry.
    fn read_list<Written: DeserializeOwned, Entry>(
        &mut self,
        name: &str,
        list: &Item<'_>,
        accepted: &str,
        convert: impl Fn(Written) -> Entry,
        set: impl Fn(TablesBuilder, &[Entry]) -> TablesBuilder,
    ) -> Result<(), FormatError> {
        let not_a_list = || self.source.refuse(name, list, &format!("a list of {accepted}"));
        let (items, mut entries) = (list.get_ref().as_array().ok_or_else(not_a_list)?, Vec::new());
        self.change(list, |tables| set(tables, &[]))?;
        for item in items.iter() {
            entries.push(convert(self.value(&format!("an entry of {name}"), item, accepted)?));
            self.change(item, |tables| set(tables, &entries))?;
        }
        Ok(())
    }

    /// Reads a section whose keys replace those of `current`.
    fn read_over<T: Serialize + DeserializeOwned + Copy>(
        &mut self,
        name: &str,
        section: &Item<'_>,
        mut current: T,
        set: fn(TablesBuilder, T) -> TablesBuilder,
    ) -> Result<(), FormatError> {
        for (key, value) in self.section(name, section)? {
            let mut fields = Table::try_from(current).expect("the table holds only small numbers");
            let Some(field) = fields.get_mut(key.get_ref().as_ref()) else {
                let keys: Vec<&str> = fields.keys().map(String::as_str).collect();
                return Err(self
                    .source
                    .error(&key.span(), unknown_key(name, key.get_ref(), &keys, None)));
            };
            let path = format!("{name}.{}", key.get_ref());
            let most = match (name, key.get_ref().as_ref()) {
                ("tables.attack", _) => u8::MAX.into(),
                (_, "back_to_back_percent") => u16::MAX.into(),
                _ => u32::MAX,
            };
            let accepted = match field {
                Value::Array(_) => format!("five numbers from 0 to {most}, for 0 to 4 lines"),
                _ => format!("0 to {most}"),
            };
            *field = self.value(&path, value, &accepted)?;
            current = fields.try_into().map_err(|_| self.source.refuse(&path, value, &accepted))?;
            self.change(value, |tables| set(tables, current))?;
        }
        Ok(())
    }

    fn section<'v, 'a>(
        &self,
        name: &str,
        value: &'v Item<'a>,
    ) -> Result<&'v DeTable<'a>, FormatError> {
        let not_a_section = || self.source.refuse(name, value, &format!("a section, [{name}]"));
        value.get_ref().as_table().ok_or_else(not_a_section)
    }

    fn value<T: DeserializeOwned>(
        &self,
        name: &str,
        value: &Item<'_>,
        accepted: &str,
    ) -> Result<T, FormatError> {
        T::deserialize(ValueDeserializer::from(value.clone()))
            .map_err(|_| self.source.refuse(name, value, accepted))
    }

    /// Applies `change` to the tables. If the core rejects the result, reports the line of `value`.
    fn change(
        &mut self,
        value: &Item<'_>,
        change: impl Fn(TablesBuilder) -> TablesBuilder,
    ) -> Result<(), FormatError> {
        let changed = change(self.tables.clone().into_builder()).try_build();
        self.tables = changed.map_err(|error| self.source.error(&value.span(), error))?;
        Ok(())
    }
}

/// Parses a key such as `jlstz` into kinds, without duplicates.
fn kinds_named(letters: &str) -> Option<Vec<Kind>> {
    let mut kinds = letters.chars().map(Kind::from_letter).collect::<Option<Vec<_>>>()?;
    kinds.sort_unstable();
    kinds.dedup();
    (!kinds.is_empty()).then_some(kinds)
}

/// Parses a key such as `0>r` into a starting orientation and a turn.
fn turn_named(key: &str) -> Option<(Orientation, Turn)> {
    let state = |symbol: &str| {
        Orientation::ALL
            .into_iter()
            .find(|state| state.symbol().eq_ignore_ascii_case(symbol.trim()))
    };
    let (from, to) = key.split_once('>')?;
    let (from, to) = (state(from)?, state(to)?);
    Some((from, Turn::ALL.into_iter().find(|&turn| from.turned(turn) == to)?))
}

//! Reads the sections of a rules file that hold custom tables.

use std::collections::HashMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tetris_core::rules::{AttackRows, Points, Tables, TablesBuilder};
use tetris_core::{Kind, Kinds, Orientation, Rules, Turn};

use super::{keys, to_table};
use crate::FormatError;
use crate::setup::letters_of;
use crate::text::excerpt;
use crate::toml_file::Entry;

pub(super) const TABLE_KEYS: [&str; 8] = [
    "rotation.tests",
    "tables.speeds",
    "tables.entry_delays",
    "tables.clear_delays",
    "tables.lock_delays",
    "tables.combos",
    "tables.points",
    "tables.attack",
];

/// Whether an entry is one of [`TABLE_KEYS`], or is within one.
pub(super) fn is_table(path: &str) -> bool {
    let rest = |key| path.strip_prefix(key);
    TABLE_KEYS.into_iter().filter_map(rest).any(|rest| rest.is_empty() || rest.starts_with('.'))
}

pub(super) fn is_section(path: &str) -> bool {
    matches!(path, "rotation.tests" | "tables.points" | "tables.attack")
        || path
            .strip_prefix("rotation.tests.")
            .and_then(|letters| kinds_named(letters, Kinds::EVERY))
            .is_some()
}

/// The tables of a file. Points and attack that it leaves out are those of `rules`.
pub(super) fn read(entries: &[&Entry], rules: &Rules) -> Result<Tables, FormatError> {
    let mut reader = TableReader {
        tables: Tables::builder().build(),
        points: *rules.points().unwrap_or(&Points::NONE),
        attack: rules.attack.table,
        kinds: rules.kinds(),
        kick_lines: HashMap::new(),
    };
    entries.iter().try_for_each(|entry| reader.read(entry))?;
    Ok(reader.tables)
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

struct TableReader {
    tables: Tables,
    points: Points,
    attack: AttackRows,
    kinds: Kinds,
    /// The line on which each list of kicks was given.
    kick_lines: HashMap<(Kind, Orientation, Turn), usize>,
}

impl TableReader {
    fn read(&mut self, entry: &Entry) -> Result<(), FormatError> {
        const SPEED: &str = "{ level = N, rows = N, ticks = N }";
        const DELAY: &str = "{ level = N, ticks = N }, with each N from 0 to 65535";
        let speed = |Speed { level, rows, ticks }| (level, rows, ticks);
        let delay = |Delay { level, ticks }| (level, ticks);
        let path = entry.path.as_str();
        match path.splitn(4, '.').collect::<Vec<_>>()[..] {
            _ if is_section(path) => Err(entry.refuse(path, &format!("a section, [{path}]"))),
            ["rotation", "tests", letters, turn] => self.read_kicks(entry, letters, turn),
            ["rotation", "tests", letters] => Err(self.not_pieces(entry, letters)),
            [_, "speeds"] => self.read_list(entry, SPEED, speed, TablesBuilder::speeds),
            [_, "entry_delays"] => self.read_list(entry, DELAY, delay, TablesBuilder::entry_delays),
            [_, "clear_delays"] => self.read_list(entry, DELAY, delay, TablesBuilder::clear_delays),
            [_, "lock_delays"] => self.read_list(entry, DELAY, delay, TablesBuilder::lock_delays),
            [_, "combos"] => {
                self.read_list(entry, "0 to 255", |rows: u8| rows, TablesBuilder::combos)
            }
            [_, "points", key] => {
                let most = if key == "back_to_back_percent" { u16::MAX.into() } else { u32::MAX };
                let points = *replace_field(&mut self.points, entry, most)?;
                self.change(entry, |tables| tables.points(points))
            }
            [_, "attack", _] => {
                let rows = *replace_field(&mut self.attack, entry, u8::MAX.into())?;
                self.change(entry, |tables| tables.attack(rows))
            }
            _ => Err(keys::unknown(entry, &keys::of_section("tables"))),
        }
    }

    fn read_kicks(&mut self, entry: &Entry, letters: &str, turn: &str) -> Result<(), FormatError> {
        let kinds =
            kinds_named(letters, self.kinds).ok_or_else(|| self.not_pieces(entry, letters))?;
        let [letters, turn_name] = [letters, turn].map(|name| excerpt(name).to_uppercase());
        let (from, turn) = turn_named(turn).ok_or_else(|| {
            let accepted = r#"two different states of 0, R, 2 and L, such as "0>R""#;
            entry.error(format!("`{turn_name}` is not a turn of {letters}; use {accepted}"))
        })?;
        for &kind in &kinds {
            if let Some(other) = self.kick_lines.insert((kind, from, turn), entry.line) {
                return Err(entry.error(format!(
                    "the kicks of {kind} for {turn_name} are also given on line {other}"
                )));
            }
        }
        let name = format!("the list of kicks of {letters} for {turn_name}");
        let accepted = "[right, up] pairs of -128 to 127, such as [[-1, 0], [-1, 1]]";
        let offsets: Vec<(i8, i8)> = entry.read(&name, accepted)?;
        self.change(entry, |tables| tables.kicks(&kinds, from, turn, &offsets))
    }

    fn not_pieces(&self, entry: &Entry, letters: &str) -> FormatError {
        let (letters, accepted) = (excerpt(letters).to_uppercase(), letters_of(self.kinds));
        entry.error(format!(
            "`{letters}` must name pieces by the letters {accepted}, as in [rotation.tests.JLSTZ]"
        ))
    }

    /// Reads a list, validating after each item so that an error names the line of the bad one.
    fn read_list<Written: DeserializeOwned, Item>(
        &mut self,
        list: &Entry,
        accepted: &str,
        convert: impl Fn(Written) -> Item,
        set: impl Fn(TablesBuilder, &[Item]) -> TablesBuilder,
    ) -> Result<(), FormatError> {
        if !list.value.is_array() {
            return Err(list.refuse(&list.path, &format!("a list of {accepted}")));
        }
        let mut items = Vec::new();
        list.items.iter().try_for_each(|item| {
            items.push(convert(item.read(&format!("an entry of {}", list.path), accepted)?));
            self.change(item, |tables| set(tables, &items))
        })
    }

    /// Applies `change` to the tables. If the core rejects the result, reports the entry's line.
    fn change(
        &mut self,
        entry: &Entry,
        change: impl Fn(TablesBuilder) -> TablesBuilder,
    ) -> Result<(), FormatError> {
        let changed = change(self.tables.clone().into_builder()).try_build();
        self.tables = changed.map_err(|error| entry.error(error))?;
        Ok(())
    }
}

/// Replaces the field of `record` that the entry names. Its numbers may be up to `most`.
fn replace_field<'a, T: Serialize + DeserializeOwned>(
    record: &'a mut T,
    entry: &Entry,
    most: u32,
) -> Result<&'a T, FormatError> {
    let mut fields = to_table(record);
    let Some(field) = fields.get_mut(keys::split(&entry.path).1) else {
        return Err(keys::unknown(entry, &fields.keys().map(String::as_str).collect::<Vec<_>>()));
    };
    let accepted = match std::mem::replace(field, entry.value.clone()).is_array() {
        true => format!("five numbers from 0 to {most}, for 0 to 4 lines, or six for 0 to 5"),
        false => format!("0 to {most}"),
    };
    *record = fields.try_into().map_err(|_| entry.refuse(&entry.path, &accepted))?;
    Ok(record)
}

/// Parses a key such as `jlstz` into kinds from `among`, without duplicates.
fn kinds_named(letters: &str, among: Kinds) -> Option<Vec<Kind>> {
    let kinds: Kinds =
        letters.chars().map(|letter| among.by_letter(letter)).collect::<Option<_>>()?;
    (kinds.len() > 0).then(|| kinds.collect())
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

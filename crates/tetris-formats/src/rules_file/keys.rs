//! The keys of a rules file: where each is in the rules' serde form, and what to say of a wrong one.

use tetris_core::rules::Tables;
use tetris_core::stored::RULE_KEYS;
use toml::{Table, Value};

use super::read_tables::TABLE_KEYS;
use super::to_table;
use crate::FormatError;
use crate::text::excerpt;
use crate::toml_file::Entry;

/// A path's section and its last key. The section is empty above the first heading.
pub(super) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('.').unwrap_or(("", path))
}

pub(super) fn get<'a>(rules: &'a Table, path: &str) -> Option<&'a Value> {
    match split(path) {
        ("", key) => rules.get(key),
        (section, key) => rules.get(section)?.get(key),
    }
}

pub(super) fn set(rules: &mut Table, path: &str, value: Value) {
    let (section, key) = split(path);
    let table = match section {
        "" => rules,
        _ => (rules.entry(section).or_insert(Table::new().into()).as_table_mut())
            .expect("every section is a table"),
    };
    table.insert(key.to_owned(), value);
}

/// Puts these tables over those that the rules have.
pub(super) fn add_tables(rules: &mut Table, tables: &Tables) {
    for (key, value) in to_table(tables) {
        if value.as_array().is_none_or(|list| !list.is_empty()) {
            set(rules, &format!("tables.{key}"), value);
            if key == "speeds" {
                set(rules, "gravity", "table".into());
            }
        }
    }
}

fn all_paths() -> impl Iterator<Item = &'static str> {
    let keys = RULE_KEYS.iter().map(|key| key.path);
    ["base", "version", "deal", "pieces"]
        .into_iter()
        .chain(keys)
        .chain(["rotation.pictures"])
        .chain(TABLE_KEYS)
}

/// The keys of a section. Above the first heading, they include the names of the sections.
pub(super) fn of_section(section: &str) -> Vec<&'static str> {
    let key = |path| match split(path) {
        (within, key) if within == section => Some(key),
        (within, _) => section.is_empty().then_some(within),
    };
    let mut keys = Vec::new();
    for key in all_paths().filter_map(key) {
        keys.extend((!keys.contains(&key)).then_some(key));
    }
    keys
}

/// The error for an entry whose key is not among `keys`, which are those of its section.
pub(super) fn unknown(entry: &Entry, keys: &[&str]) -> FormatError {
    let (section, name) = split(&entry.path);
    let (section, name) = (excerpt(section), excerpt(name));
    let home = all_paths().map(split).find(|&(_, key)| key == name).map(|(home, _)| match home {
        "" => " (it belongs above the first section)".to_owned(),
        _ => format!(" (it belongs under [{home}])"),
    });
    let likeness = |key: &&&str| (strsim::jaro_winkler(key, &name) * 100.0) as u8;
    let nearest = keys.iter().filter(|key| likeness(key) >= 80).max_by_key(likeness);
    let hint = home.or(nearest.map(|key| format!(" (did you mean `{key}`?)"))).unwrap_or_default();
    let place = if section.is_empty() { String::new() } else { format!(" under [{section}]") };
    entry.error(format!("unknown key `{name}`{place}{hint}; the keys are {}", keys.join(", ")))
}

//! Reads a rules file one key at a time, so that each error can name its line.

use tetris_core::Rules;
use tetris_core::rules::{Goal, LevelSystem, Preset};
use tetris_core::stored::RULE_KEYS;
use toml::{Table, Value};

use super::{from_table, keys, pieces, read_tables, to_table};
use crate::FormatError;
use crate::toml_file::{self, Entry};

/// Choosing a built-in rule under the first key drops the table that the base had in its place.
const REPLACED_TABLES: [(&str, &str); 2] =
    [("scoring.system", "points"), ("attack.table", "attack")];

/// Reads and validates a rules file. An error names the line and says what would be accepted.
pub fn parse(text: &str) -> Result<Rules, FormatError> {
    // Every string in the file is a name or a picture, so all of it can be folded to lower case.
    let (mut entries, errors) = toml_file::read(&text.to_ascii_lowercase(), is_section);
    errors.into_iter().next().map_or(Ok(()), Err)?;
    // A later release's file is reported as that, before any key that this release lacks.
    entries.sort_by_key(|entry| entry.path != "version");
    let find = |path: &str| entries.iter().find(|entry| entry.path == path);
    let mut rules = find("base").map_or(Ok(Rules::guideline()), read_base)?;
    let mut stored = to_table(&rules);
    for (key, table) in REPLACED_TABLES {
        if find(key).is_some() {
            stored
                .get_mut("tables")
                .and_then(Value::as_table_mut)
                .map(|tables| tables.remove(table));
        }
    }
    let (pieces, others): (Vec<_>, Vec<_>) =
        entries.iter().partition(|entry| pieces::is_part(entry));
    let (tables, others): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|entry| read_tables::is_table(&entry.path));
    if others.iter().any(|entry| entry.path == "rotation.shapes") {
        stored.remove("pieces");
        keys::set(&mut stored, "rotation.shapes", "srs".into());
    }
    for entry in others {
        rules = set_key(&mut stored, entry)?;
    }
    rules = pieces::read(&pieces, rules)?;

    if let Some(last) = tables.last() {
        keys::add_tables(&mut stored, &read_tables::read(&tables, &rules)?);
        match find("gravity") {
            // A file that was printed in practice mode has speeds, but no gravity.
            Some(gravity) if gravity.value.as_str() == Some("none") => {
                keys::set(&mut stored, "gravity", "none".into())
            }
            Some(gravity) if gravity.value != stored["gravity"] => {
                return Err(gravity.error(
                    "gravity must be \"table\" or left out, since the file has tables.speeds",
                ));
            }
            _ => {}
        }
        let entry = find("tables.lock_delays").unwrap_or(last);
        let shapes = rules.rotation.shapes;
        rules = from_table(&stored).map_err(|error| entry.error(error))?;
        rules.rotation.shapes = shapes;
    }
    suit_level_system(&mut rules, |path| find(path).is_none());
    validate(rules, &entries)
}

fn is_section(path: &str) -> bool {
    matches!(path, "pieces" | "rotation.pictures")
        || read_tables::is_section(path)
        || !path.is_empty() && !keys::of_section(path).is_empty()
}

fn read_base(entry: &Entry) -> Result<Rules, FormatError> {
    entry.value.as_str().and_then(Preset::from_name).map(Preset::rules).ok_or_else(|| {
        let names: Vec<_> =
            Preset::ALL.iter().map(|preset| format!("{:?}", preset.name())).collect();
        entry.refuse("base", &format!("one of {}", names.join(", ")))
    })
}

/// Puts one entry into the rules' serde form, and returns the rules so far.
fn set_key(stored: &mut Table, entry: &Entry) -> Result<Rules, FormatError> {
    let path = entry.path.as_str();
    let key = RULE_KEYS.iter().find(|key| key.path == path);
    if key.is_some() || path == "version" {
        keys::set(stored, path, entry.value.clone());
    } else if is_section(path) {
        let keys = keys::of_section(path).join(", ");
        return Err(
            entry.error(format!("{path} must be a section, [{path}], with the keys {keys}"))
        );
    } else if path != "base" {
        return Err(keys::unknown(entry, &keys::of_section(keys::split(path).0)));
    }
    from_table(stored).map_err(|error| match key {
        // For a table, add Serde's message: it knows the range of each N, and the table's keys.
        Some(key) if entry.quoted.starts_with(['{', '[']) && key.accepts.contains('{') => {
            entry.refuse(path, &format!("{} ({})", key.accepts, in_plain_words(&error.to_string())))
        }
        Some(key) => entry.refuse(path, key.accepts),
        None if entry.value.is_integer() => entry.error(in_plain_words(&error.to_string())),
        None => entry.refuse(path, "a whole number"),
    })
}

/// Adjusts the start level and level goal inherited from the base, which may be invalid under the
/// level system that the file chose. Values that the file sets itself are left alone.
fn suit_level_system(rules: &mut Rules, is_inherited: impl Fn(&str) -> bool) {
    let (levels, goal) = (&mut rules.levels, &mut rules.goal);
    match levels.system {
        LevelSystem::None if is_inherited("levels.start") => levels.start = 0,
        LevelSystem::Guideline if is_inherited("levels.start") => {
            levels.start = levels.start.max(1)
        }
        _ => {}
    }
    if levels.system == LevelSystem::None && matches!(goal, Goal::Level(_)) && is_inherited("goal")
    {
        *goal = Goal::None;
    }
}

fn validate(rules: Rules, entries: &[Entry]) -> Result<Rules, FormatError> {
    let Err(error) = rules.validate() else { return Ok(rules) };
    // The invalid field may be inherited, and made invalid by another field that the file sets. In
    // that case, report the line of a related field.
    let field = error.field().to_ascii_lowercase();
    let related: &[&str] = match field.split('.').next().unwrap_or_default() {
        "goal" => &["levels"],
        "gravity" => &["tables.speeds"],
        "randomizer" => &["deal", "pieces", "base"],
        "pieces" if rules.width < 5 => &["width"],
        "pieces" => &["height"],
        section => &[section],
    };
    let itself = entries.iter().find(|entry| field.starts_with(&entry.path));
    let under = |section| entries.iter().find(|entry| entry.path.starts_with(section));
    let entry = itself.or_else(|| related.iter().find_map(under));
    Err(entry.map_or(FormatError::new(&error), |entry| entry.error(&error)))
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

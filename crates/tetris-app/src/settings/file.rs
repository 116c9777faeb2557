//! Reads and writes `settings.toml`. People also edit the file by hand, so saving rewrites only the
//! values that changed.

use std::collections::HashSet;
use std::fmt::Write;
use std::io;

use tetris_formats::text::{self, printable};
use tetris_formats::toml_file::{self, MAX_BAD_LINES, usual_spelling};
use toml_edit::{Array, DocumentMut, Item, TableLike, Value};

use super::values::Values;
use super::{Settings, setting};
use crate::input::bindings::{MAX_KEYS, Player};
use crate::input::{Action, Key};
use crate::library::{Folder, Place, Storage};

/// The section for the keys that the player had before choosing a ready-made set.
const PUT_AWAY: &str = "own_keys";

impl Settings {
    /// Loads every valid setting, and returns an error message for each invalid one.
    pub(crate) fn load(storage: &dyn Storage) -> (Self, Vec<String>) {
        let (settings, complaints) = match storage.read_if_there(&place()) {
            Ok(bytes) => Self::parse(&text::decode(bytes.unwrap_or_default())),
            Err(error) => (Self::default(), vec![error.to_string()]),
        };
        let path = Self::locate(storage);
        (
            settings,
            complaints.iter().map(|complaint| printable(&format!("{path}: {complaint}"))).collect(),
        )
    }

    pub(crate) fn locate(storage: &dyn Storage) -> String {
        storage.locate(&place())
    }

    /// Writes the settings that differ from `before` into the file's current contents, or into a
    /// new file. Keys that another copy of the program has bound since are merged into `self`.
    pub(crate) fn save(&mut self, before: &Settings, storage: &dyn Storage) -> Result<(), String> {
        let mut save = || {
            let old = storage.read_if_there(&place())?;
            let stored_keys = old.clone().map(|bytes| Self::parse(&text::decode(bytes)).0.keys);
            let stored =
                Self { keys: stored_keys.unwrap_or_else(|| before.keys.clone()), ..before.clone() };
            let mut merged = Self { keys: stored.keys.clone(), ..self.clone() };
            merged.keys.apply_changes(&before.keys, &self.keys);
            if old.is_none() || merged != stored {
                let old = old.map(|bytes| text::decode_exactly(&bytes)).transpose();
                let old = old.map_err(io::Error::other)?.unwrap_or_else(|| stored.commented());
                let text = merged.edit(&old, &stored).map_err(io::Error::other)?;
                storage.write(&place(), text.as_bytes())?;
            }
            *self = merged;
            io::Result::Ok(())
        };
        let mut result = Ok(());
        storage.exclusively(&mut || result = save());
        result.map_err(|error| printable(&format!("{}: not saved: {error}", Self::locate(storage))))
    }

    /// Each setting's dotted path, its value, and the comment that it gets in a new file.
    fn fields(&self) -> Vec<(String, Value, String)> {
        let name = (
            "player.name".to_owned(),
            self.player.as_str().into(),
            "The name on your replays".to_owned(),
        );
        let values = setting::ALL.iter().map(|setting| {
            let (values, value) = ((setting.values)(), (setting.get)(self));
            let written = match values {
                Values::Switch => (value != 0).into(),
                Values::Number { zero, .. } if zero.is_none() || value != 0 => {
                    i64::from(value).into()
                }
                _ => values.text(value).into(),
            };
            (setting.path.to_owned(), written, format!("{}: {}", setting.about, values.accepted()))
        });
        let keys = key_paths().enumerate().map(|(index, (path, player, action))| {
            let keys: Array =
                self.keys.of(player).keys(action).iter().map(Key::to_string).collect();
            let about =
                "Any characters, or names such as Left, Space, Enter, Tab, F1 and LeftShift";
            (path, keys.into(), if index == 0 { about } else { "" }.to_owned())
        });
        [name].into_iter().chain(values).chain(keys).collect()
    }

    fn commented(&self) -> String {
        let mut text = String::from("# Edit this freely: the game keeps your comments.\n");
        let mut open_section = String::new();
        for (path, value, about) in self.fields() {
            let (section, key) = path.split_once('.').unwrap_or_default();
            if section == PUT_AWAY && value.as_array().is_some_and(Array::is_empty) {
                continue;
            }
            if std::mem::replace(&mut open_section, section.to_owned()) != section {
                _ = writeln!(text, "\n[{section}]");
            }
            if !about.is_empty() {
                _ = writeln!(text, "# {about}");
            }
            _ = writeln!(text, "{key} = {value}");
        }
        text
    }

    fn edit(&self, old: &str, before: &Settings) -> Result<String, String> {
        let mut document: DocumentMut = (toml_file::with_plain_line_ends(old).parse())
            .map_err(|_| Self::parse(old).1.into_iter().next().unwrap_or_default())?;
        for ((path, mut value, _), (_, was, _)) in self.fields().into_iter().zip(before.fields()) {
            if value.to_string() == was.to_string() {
                continue;
            }
            let (section, key) = path.split_once('.').unwrap_or_default();
            let spelt = spelling(document.as_table(), section);
            let table = document.entry(&spelt).or_insert(toml_edit::table());
            let table = table
                .as_table_like_mut()
                .ok_or_else(|| format!("`{section}` must be a section"))?;
            let slot = table.entry(&spelling(table, key)).or_insert(Item::None);
            if let Some(old) = slot.as_value() {
                *value.decor_mut() = old.decor().clone();
            }
            *slot = value.into();
        }
        Ok(document.to_string().replace('\n', if old.contains("\r\n") { "\r\n" } else { "\n" }))
    }

    pub(crate) fn parse(text: &str) -> (Self, Vec<String>) {
        let (entries, mut errors) = toml_file::read(text, |path| !path.contains('.'));
        let (mut settings, mut taken_keys) = (Self::default(), HashSet::new());
        for entry in entries {
            if let Err(cause) = settings.take(&entry.path, &entry.value, &mut taken_keys) {
                errors.push(entry.error(format!("{} {cause}", entry.path)));
            }
        }
        let mut complaints: Vec<_> =
            errors.iter().take(MAX_BAD_LINES).map(|error| error.to_string()).collect();
        let unreported = errors.len() - complaints.len();
        complaints.extend((unreported > 0).then(|| format!("{unreported} more lines are bad")));
        (settings, complaints)
    }

    fn take(
        &mut self,
        path: &str,
        item: &toml::Value,
        taken_keys: &mut HashSet<(Player, Key)>,
    ) -> Result<(), String> {
        if path == "player.name" {
            self.player = item.as_str().ok_or("must be text in quotes")?.to_owned();
        } else if let Some((_, player, action)) = key_paths().find(|(known, ..)| known == path) {
            let keys = keys_of(item)?;
            if let Some(key) = keys.iter().find(|&&key| taken_keys.contains(&(player, key))) {
                return Err(format!("has {key}, which an earlier action has"));
            }
            taken_keys.extend(keys.iter().map(|&key| (player, key)));
            self.keys.of_mut(player).bind(action, &keys);
        } else if let Some(setting) = setting::ALL.iter().find(|setting| setting.path == path) {
            let values = (setting.values)();
            (setting.set)(
                self,
                value_of(&values, item).ok_or_else(|| format!("must be {}", values.accepted()))?,
            );
        } else {
            let key = path.rsplit('.').next().unwrap_or(path);
            let is_like = |known: &String| {
                known.split('.').nth(1).is_some_and(|known| known.starts_with(key))
            };
            let like = self.fields().into_iter().map(|field| field.0).find(is_like);
            return Err(like.map_or("is no setting".to_owned(), |like| {
                format!("is no setting, but {like} is")
            }));
        }
        Ok(())
    }
}

fn key_paths() -> impl Iterator<Item = (String, Player, Action)> {
    let sections = ["keys", "left_player", "right_player", PUT_AWAY].into_iter().zip(Player::ALL);
    sections.flat_map(|(section, player)| {
        player.actions().map(move |action| (format!("{section}.{}", action.name()), player, action))
    })
}

fn place() -> Place {
    Place::new(Folder::Config, "settings.toml")
}

/// The name as the file already spells it.
fn spelling(table: &dyn TableLike, name: &str) -> String {
    table
        .iter()
        .map(|(key, _)| key)
        .find(|key| usual_spelling(key) == name)
        .unwrap_or(name)
        .to_owned()
}

fn value_of(values: &Values, item: &toml::Value) -> Option<u32> {
    let word = item.as_str().map(|word| usual_spelling(word).replace("color", "colour"));
    let is = |name: &str| word.as_ref() == Some(&usual_spelling(name));
    match values {
        Values::Switch if is("on") || is("true") => Some(1),
        Values::Switch if is("off") || is("false") => Some(0),
        Values::Switch => item.as_bool().map(u32::from),
        Values::Names(names) => names.iter().position(|name| is(name)).map(|index| index as u32),
        Values::Number { zero: Some(name), .. } if is(name) => Some(0),
        Values::Number { range, .. } => {
            let whole =
                item.as_float().filter(|number| number.fract() == 0.0).map(|number| number as i64);
            let number = item.as_integer().or(whole).or_else(|| word?.parse().ok())?;
            u32::try_from(number).ok().filter(|number| range.contains(number))
        }
    }
}

fn keys_of(item: &toml::Value) -> Result<Vec<Key>, String> {
    let values = item.as_array().map_or(std::slice::from_ref(item), Vec::as_slice);
    if values.len() > MAX_KEYS {
        return Err(format!("has more keys than the limit of {MAX_KEYS}"));
    }
    let key = |value: &toml::Value| {
        let name = value.as_str().ok_or("must be a list of keys in quotes")?;
        Key::from_name(name).ok_or_else(|| {
            format!("has \"{}\", which is no key", &name[..name.floor_char_boundary(30)])
        })
    };
    values.iter().map(key).collect()
}

#[cfg(test)]
mod tests;

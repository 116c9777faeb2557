//! A menu as a front end draws it.

use std::any::Any;

use super::Command;
use crate::input::Key;
use crate::present::Chart;
use crate::settings::setting::Setting;

#[derive(Debug)]
pub struct Menu {
    pub title: String,
    /// A sentence or two under the title.
    pub lead: String,
    /// Labels and values that cannot be chosen.
    pub facts: Vec<(String, String)>,
    /// Whether the first fact is a heading for the rest, which should then stay in one column.
    pub has_heading: bool,
    pub charts: Vec<Chart>,
    pub items: Vec<Item>,
    pub selected: usize,
    /// Whether the menu is a small dialog, drawn over the game.
    pub is_dialog: bool,
    /// Whether this is the home screen.
    pub is_home: bool,
    /// Which keys work here.
    pub key_help: &'static str,
}

impl Menu {
    pub(crate) fn new(title: impl Into<String>, items: impl IntoIterator<Item = Item>) -> Self {
        Self {
            title: title.into(),
            lead: String::new(),
            facts: Vec::new(),
            has_heading: false,
            charts: Vec::new(),
            items: items.into_iter().collect(),
            selected: 0,
            is_dialog: false,
            is_home: false,
            key_help: "Up Down select   Enter choose   Esc back",
        }
    }

    pub(crate) fn lead(self, lead: impl Into<String>) -> Self {
        Self { lead: lead.into(), ..self }
    }

    pub(crate) fn facts(self, facts: impl IntoIterator<Item = (&'static str, String)>) -> Self {
        Self {
            facts: facts.into_iter().map(|(label, value)| (label.to_owned(), value)).collect(),
            ..self
        }
    }

    pub(crate) fn charts(self, charts: impl IntoIterator<Item = Chart>) -> Self {
        Self { charts: charts.into_iter().collect(), ..self }
    }

    pub(crate) fn key_help(self, key_help: &'static str) -> Self {
        Self { key_help, ..self }
    }

    pub(crate) fn dialog(self) -> Self {
        Self { is_dialog: true, ..self }
    }

    /// The sentence about the selected item.
    pub fn hint(&self) -> &str {
        self.items.get(self.selected).map_or("", |item| &item.hint)
    }
}

#[derive(Debug)]
pub struct Item {
    pub label: String,
    pub value: String,
    /// The item's keyboard shortcut as text, shown only where there is a keyboard.
    pub keys: String,
    pub hint: String,
    /// Whether left and right change its value.
    pub is_adjustable: bool,
    pub is_deletable: bool,
    pub(crate) shortcut: Option<Key>,
    pub(crate) effect: Effect,
}

/// What using an item does.
#[derive(Debug)]
pub(crate) enum Effect {
    Run(Command),
    /// Steps the setting's value up or down.
    Step(&'static Setting),
    /// A value that the item's screen recognises in `use_item`.
    Own(Box<dyn Any>),
}

impl Item {
    pub(crate) fn new(label: impl Into<String>, command: Command) -> Self {
        Self::with_effect(label, Effect::Run(command))
    }

    /// An item that its screen handles itself, and recognises by `row`.
    pub(crate) fn own(label: impl Into<String>, row: impl Any) -> Self {
        Self::with_effect(label, Effect::Own(Box::new(row)))
    }

    /// The `row` that was given to [`own`](Self::own), if it is of this type.
    pub(crate) fn row<Row: Any + Copy>(&self) -> Option<Row> {
        if let Effect::Own(row) = &self.effect { row.downcast_ref().copied() } else { None }
    }

    pub(crate) fn with_effect(label: impl Into<String>, effect: Effect) -> Self {
        Self {
            label: label.into(),
            value: String::new(),
            keys: String::new(),
            hint: String::new(),
            is_adjustable: false,
            is_deletable: false,
            shortcut: None,
            effect,
        }
    }

    pub(crate) fn value(self, value: impl ToString) -> Self {
        Self { value: value.to_string(), ..self }
    }

    pub(crate) fn adjustable(self, value: impl ToString) -> Self {
        Self { is_adjustable: true, ..self.value(value) }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    /// Shows a shortcut, such as `Ctrl-V`, that is handled outside the menu.
    pub(crate) fn keys(self, keys: impl Into<String>) -> Self {
        Self { keys: keys.into(), ..self }
    }

    pub(crate) fn shortcut(self, key: Option<Key>) -> Self {
        Self { shortcut: key, ..self.keys(key.map(|key| key.to_string()).unwrap_or_default()) }
    }

    /// The text at the item's right: its value, or else its shortcut.
    pub fn value_or_keys(&self) -> &str {
        if self.value.is_empty() { &self.keys } else { &self.value }
    }
}

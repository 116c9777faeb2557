//! A page of the menu as a front end draws it.

use crate::Key;
use crate::app::{Command, Edit};

#[derive(Debug, Default)]
pub struct Menu {
    pub title: String,
    /// A line under the title.
    pub lead: String,
    /// Labels and values that cannot be chosen.
    pub facts: Vec<(String, String)>,
    pub items: Vec<Item>,
    pub selected: usize,
    /// Whether it is small, and belongs over the game.
    pub is_dialog: bool,
    /// Whether it is the first screen.
    pub is_home: bool,
    /// Which keys work here.
    pub keys: &'static str,
}

impl Menu {
    /// About the selected item.
    pub fn hint(&self) -> &str {
        self.items.get(self.selected).map_or("", |item| &item.hint)
    }
}

#[derive(Debug)]
pub struct Item {
    pub label: String,
    pub value: String,
    pub hint: String,
    /// Chooses it from anywhere on the page.
    pub shortcut: Option<Key>,
    pub(crate) command: Command,
}

impl Item {
    pub(crate) fn new(label: impl Into<String>, command: Command) -> Self {
        Self {
            label: label.into(),
            value: String::new(),
            hint: String::new(),
            shortcut: None,
            command,
        }
    }

    pub(crate) fn value(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    pub(crate) fn shortcut(self, key: Option<Key>) -> Self {
        Self { shortcut: key, value: key.map(|key| key.to_string()).unwrap_or_default(), ..self }
    }

    /// Whether left and right change it.
    pub fn is_adjustable(&self) -> bool {
        matches!(
            self.command,
            Command::Adjust(_)
                | Command::KeySet
                | Command::Rebind(_)
                | Command::Edit(Edit::Brush | Edit::Queue)
        )
    }
}

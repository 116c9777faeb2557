//! The actions of a game, and which key does what.

use tetris_core::rules::SoftDrop;
use tetris_core::{Button, Rules};

use crate::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Button(Button),
    Undo,
    Redo,
    Hint,
    Pause,
    Restart,
}

pub(crate) const KEY_SETS: [&str; 3] = ["arrows", "wasd", "vim"];

/// The sets of the left and the right player, when two share the keyboard.
pub(crate) const PAIR: [usize; 2] = [3, 4];

/// Each action, its label, and its keys in each of the `KEY_SETS` and the `PAIR`.
const ACTIONS: &[(Action, &str, [&str; 5])] = &[
    (Action::Button(Button::Left), "left", ["Left", "A", "H", "A", "Left"]),
    (Action::Button(Button::Right), "right", ["Right", "D", "L", "D", "Right"]),
    (Action::Button(Button::SoftDrop), "soft drop", ["Down", "S", "J", "S", "Down"]),
    (
        Action::Button(Button::HardDrop),
        "hard drop",
        ["Space", "W Space", "Space", "Space", "Enter"],
    ),
    (Action::Button(Button::Clockwise), "turn right", ["Up X", "K", "K X", "W", "Up"]),
    (Action::Button(Button::Anticlockwise), "turn left", ["Z", "J", "Z", "Q", "."]),
    (Action::Button(Button::HalfTurn), "half turn", ["A", "L", "A", "E", ","]),
    (Action::Button(Button::Hold), "hold", ["C", "C", "C", "C", "/"]),
    (Action::Undo, "undo", ["U", "U", "U", "", ""]),
    (Action::Redo, "redo", ["Y", "Y", "Y", "", ""]),
    (Action::Hint, "hint", ["H", "H", "I", "", ""]),
    (Action::Pause, "pause", ["Esc P", "Esc P", "Esc P", "", ""]),
    (Action::Restart, "restart", ["R", "R", "R", "", ""]),
];

impl Action {
    pub(crate) fn all() -> impl Iterator<Item = Action> {
        ACTIONS.iter().map(|row| row.0)
    }

    /// Those of one of the settings' three sets of keys. Two who share a keyboard only steer.
    pub(crate) fn of_set(set: usize) -> impl Iterator<Item = Action> {
        Self::all().filter(move |action| set == 0 || matches!(action, Action::Button(_)))
    }

    fn index(self) -> usize {
        Self::all().position(|action| action == self).expect("every action is listed")
    }

    pub fn label(self) -> &'static str {
        ACTIONS[self.index()].1
    }

    /// Its name in the settings file.
    pub(crate) fn name(self) -> String {
        self.label().replace(' ', "_")
    }

    /// Whether it does anything under these rules, and so belongs in the key help.
    pub fn applies(self, rules: &Rules) -> bool {
        match self {
            Action::Button(Button::SoftDrop) => rules.drops.soft != SoftDrop::Off,
            Action::Button(Button::HardDrop) => rules.drops.hard,
            Action::Button(Button::Anticlockwise) => rules.rotation.anticlockwise,
            Action::Button(Button::HalfTurn) => rules.rotation.half_turn,
            Action::Button(Button::Hold) => rules.hold,
            Action::Undo | Action::Redo | Action::Hint => rules.undo,
            _ => true,
        }
    }
}

/// For one action. It is more than a keyboard has.
pub(crate) const MOST_KEYS: usize = 200;

/// The keys of each action. No key has two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bindings(Vec<Vec<Key>>);

impl Bindings {
    /// One of the `KEY_SETS`.
    pub fn set(index: usize) -> Self {
        Self(
            ACTIONS
                .iter()
                .map(|row| row.2[index].split(' ').filter_map(Key::from_name).collect())
                .collect(),
        )
    }

    pub fn set_index(&self) -> Option<usize> {
        (0..KEY_SETS.len()).find(|&index| *self == Self::set(index))
    }

    /// Esc pauses unless it is bound to something else, so that there is always a way out.
    pub fn action(&self, key: Key) -> Option<Action> {
        let bound = Action::all().find(|&action| self.keys(action).contains(&key));
        bound.or((key == Key::ESCAPE).then_some(Action::Pause))
    }

    pub fn keys(&self, action: Action) -> &[Key] {
        &self.0[action.index()]
    }

    /// Gives an action exactly these keys, and takes them from any other.
    pub fn bind(&mut self, action: Action, keys: &[Key]) {
        self.0[action.index()].clear();
        for key in keys.iter().take(MOST_KEYS) {
            self.0.iter_mut().for_each(|bound| bound.retain(|other| other != key));
            self.0[action.index()].push(*key);
        }
    }

    /// Such as `Up X`.
    pub fn text(&self, action: Action) -> String {
        match self.keys(action) {
            [] => "none".to_owned(),
            keys => keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" "),
        }
    }

    /// Each action that these rules have, with its keys.
    pub fn help(&self, rules: &Rules) -> Vec<(&'static str, String)> {
        let actions = Action::all().filter(|action| action.applies(rules));
        actions.map(|action| (action.label(), self.text(action))).collect()
    }
}

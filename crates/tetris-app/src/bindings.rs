//! The actions of a game, and which key does what.

use tetris_core::rules::SoftDrop;
use tetris_core::{Button, Rules};

use crate::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Button(Button),
    Undo,
    Redo,
    Pause,
    Restart,
}

pub(crate) const KEY_SETS: [&str; 3] = ["arrows", "wasd", "vim"];

/// Each action, its label, and its keys in each of the sets.
const ACTIONS: &[(Action, &str, [&str; KEY_SETS.len()])] = &[
    (Action::Button(Button::Left), "left", ["Left", "A", "H"]),
    (Action::Button(Button::Right), "right", ["Right", "D", "L"]),
    (Action::Button(Button::SoftDrop), "soft drop", ["Down", "S", "J"]),
    (Action::Button(Button::HardDrop), "hard drop", ["Space", "W Space", "Space"]),
    (Action::Button(Button::Clockwise), "turn right", ["Up X", "K", "K X"]),
    (Action::Button(Button::Anticlockwise), "turn left", ["Z", "J", "Z"]),
    (Action::Button(Button::HalfTurn), "half turn", ["A", "L", "A"]),
    (Action::Button(Button::Hold), "hold", ["C", "C", "C"]),
    (Action::Undo, "undo", ["U"; 3]),
    (Action::Redo, "redo", ["Y"; 3]),
    (Action::Pause, "pause", ["Esc P"; 3]),
    (Action::Restart, "restart", ["R"; 3]),
];

impl Action {
    pub(crate) fn all() -> impl Iterator<Item = Action> {
        ACTIONS.iter().map(|row| row.0)
    }

    fn index(self) -> usize {
        Self::all().position(|action| action == self).expect("every action is listed")
    }

    pub(crate) fn label(self) -> &'static str {
        ACTIONS[self.index()].1
    }

    /// Its name in the settings file.
    pub(crate) fn name(self) -> String {
        self.label().replace(' ', "_")
    }

    /// Whether it does anything under these rules, and so belongs in the key help.
    fn applies(self, rules: &Rules) -> bool {
        match self {
            Action::Button(Button::SoftDrop) => rules.drops.soft != SoftDrop::Off,
            Action::Button(Button::HardDrop) => rules.drops.hard,
            Action::Button(Button::Anticlockwise) => rules.rotation.anticlockwise,
            Action::Button(Button::HalfTurn) => rules.rotation.half_turn,
            Action::Button(Button::Hold) => rules.hold,
            Action::Undo | Action::Redo => rules.undo,
            _ => true,
        }
    }
}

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
        for key in keys {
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

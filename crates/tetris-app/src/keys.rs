//! Keys, the actions of a game, and which key does what.

use std::fmt;

use tetris_core::rules::SoftDrop;
use tetris_core::{Button, Rules};

/// A key, whichever front end saw it. Letters are always lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Left,
    Right,
    Up,
    Down,
    Enter,
    Escape,
}

impl Key {
    /// Caps Lock and Shift must not turn a bound letter into another key.
    pub fn from_char(letter: char) -> Key {
        Key::Char(letter.to_lowercase().next().unwrap_or(letter))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Key::Char(' ') => f.write_str("Space"),
            Key::Char(letter) => write!(f, "{}", letter.to_ascii_uppercase()),
            Key::Escape => f.write_str("Esc"),
            named => write!(f, "{named:?}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Button(Button),
    Undo,
    Redo,
    Pause,
    Restart,
}

impl Action {
    pub fn label(self) -> &'static str {
        match self {
            Action::Button(Button::Left) => "left",
            Action::Button(Button::Right) => "right",
            Action::Button(Button::SoftDrop) => "soft drop",
            Action::Button(Button::HardDrop) => "hard drop",
            Action::Button(Button::Clockwise) => "turn right",
            Action::Button(Button::Anticlockwise) => "turn left",
            Action::Button(Button::HalfTurn) => "half turn",
            Action::Button(_) => "hold",
            Action::Undo => "undo",
            Action::Redo => "redo",
            Action::Pause => "pause",
            Action::Restart => "restart",
        }
    }

    /// Whether it does anything under these rules, and so belongs in the key help.
    pub fn applies(self, rules: &Rules) -> bool {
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings(Vec<(Action, Vec<Key>)>);

impl Default for Bindings {
    fn default() -> Self {
        Self(vec![
            (Action::Button(Button::Left), vec![Key::Left]),
            (Action::Button(Button::Right), vec![Key::Right]),
            (Action::Button(Button::SoftDrop), vec![Key::Down]),
            (Action::Button(Button::HardDrop), vec![Key::Char(' ')]),
            (Action::Button(Button::Clockwise), vec![Key::Up, Key::Char('x')]),
            (Action::Button(Button::Anticlockwise), vec![Key::Char('z')]),
            (Action::Button(Button::HalfTurn), vec![Key::Char('a')]),
            (Action::Button(Button::Hold), vec![Key::Char('c')]),
            (Action::Undo, vec![Key::Char('u')]),
            (Action::Redo, vec![Key::Char('y')]),
            (Action::Pause, vec![Key::Escape, Key::Char('p')]),
            (Action::Restart, vec![Key::Char('r')]),
        ])
    }
}

impl Bindings {
    pub fn action(&self, key: Key) -> Option<Action> {
        self.0.iter().find(|(_, keys)| keys.contains(&key)).map(|&(action, _)| action)
    }

    /// The keys of an action, such as `Up X`.
    pub fn keys_text(&self, action: Action) -> String {
        let keys = self.0.iter().filter(|(bound, _)| *bound == action).flat_map(|(_, keys)| keys);
        keys.map(Key::to_string).collect::<Vec<_>>().join(" ")
    }

    /// Each action that these rules have, with its keys.
    pub fn help(&self, rules: &Rules) -> Vec<(&'static str, String)> {
        let actions =
            self.0.iter().map(|&(action, _)| action).filter(|action| action.applies(rules));
        actions.map(|action| (action.label(), self.keys_text(action))).collect()
    }
}

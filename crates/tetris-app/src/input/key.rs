//! Keys and key events, in a form common to all front ends.

use std::fmt;
use std::time::Duration;

/// Letters are always lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Char(char),
    Named(&'static str),
}

const NAMES: &str = "Left Right Up Down Enter Esc Tab Backspace Delete Insert Home End PageUp PageDown \
    LeftShift RightShift LeftCtrl RightCtrl LeftAlt RightAlt F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

impl Key {
    pub const LEFT: Key = Key::Named("Left");
    pub const RIGHT: Key = Key::Named("Right");
    pub const UP: Key = Key::Named("Up");
    pub const DOWN: Key = Key::Named("Down");
    pub const ENTER: Key = Key::Named("Enter");
    pub const ESCAPE: Key = Key::Named("Esc");
    pub const SPACE: Key = Key::Char(' ');

    /// Converts to lower case, so that Caps Lock and Shift do not turn a bound letter into another
    /// key.
    pub fn from_char(letter: char) -> Key {
        Key::Char(letter.to_lowercase().next().unwrap_or(letter))
    }

    /// Parses a single character, or a key name in any letter case.
    pub fn from_name(name: &str) -> Option<Key> {
        if let Ok(letter) = name.parse::<char>() {
            return (!letter.is_control()).then(|| Key::from_char(letter));
        }
        match name.to_lowercase().replace([' ', '-', '_'], "").trim_start_matches("arrow") {
            "space" => Some(Key::SPACE),
            "escape" => Some(Key::ESCAPE),
            "return" => Some(Key::ENTER),
            name => NAMES.split(' ').find(|known| known.eq_ignore_ascii_case(name)).map(Key::Named),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Key::SPACE => f.write_str("Space"),
            Key::Char(letter) => write!(f, "{}", letter.to_ascii_uppercase()),
            Key::Named(name) => f.write_str(name),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyPhase {
    /// A press or a repeat, from a source that may never report the release.
    Tap,
    Press,
    Repeat,
    Release,
}

#[derive(Clone, Copy, Debug)]
pub struct KeyEvent {
    pub key: Key,
    pub phase: KeyPhase,
    pub at: Duration,
}

impl KeyEvent {
    /// Whether the key has just gone down, as far as the source can tell.
    pub(crate) fn is_fresh(&self) -> bool {
        matches!(self.phase, KeyPhase::Tap | KeyPhase::Press)
    }
}

//! Turns the keys that a terminal reports into key events for the game.

use std::time::Duration;

use tetris_app::input::{Key, KeyEvent, KeyPhase};

/// The letters of the Russian layout. Each is on the same physical key as its match in `LATIN`.
const RUSSIAN: &str = "йцукенгшщзфывапролдячсмитьбю";
const LATIN: &str = "qwertyuiopasdfghjklzxcvbnm,.";
const LAST_LATIN_LETTER: char = '\u{24f}';

/// A key as the terminal reports it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReportedKey {
    /// The key without Shift applied. It is the same for the press and the release.
    pub key: Key,
    /// The symbol that the key types with Shift, if Shift is down.
    pub shifted: Option<Key>,
    /// The key at the same position on a US keyboard, if that is a different key.
    pub us_key: Option<Key>,
    /// The character that the key types, in upper or lower case as typed.
    pub text: Option<char>,
    pub has_control: bool,
    pub phase: KeyPhase,
}

impl ReportedKey {
    pub fn new(key: Key, phase: KeyPhase) -> Self {
        Self { key, shifted: None, us_key: None, text: None, has_control: false, phase }
    }

    /// Every name that this key could be bound under, in order of preference.
    fn names(&self) -> Vec<Key> {
        // Most terminals never report a key's position, so there is a built-in table for Russian,
        // the most common non-Latin layout.
        let by_layout =
            RUSSIAN.chars().zip(LATIN.chars()).find(|&(russian, _)| self.key == Key::Char(russian));
        let us_key = self.us_key.or(by_layout.map(|(_, latin)| Key::Char(latin)));
        [self.shifted, Some(self.key), us_key].into_iter().flatten().collect()
    }

    /// If this is Ctrl with a letter, such as Ctrl-C, returns the Latin letter. Releases give
    /// `None`.
    pub fn control_letter(&self) -> Option<char> {
        let latin = |key| if let Key::Char(letter @ 'a'..='z') = key { Some(letter) } else { None };
        self.names()
            .into_iter()
            .find_map(latin)
            .filter(|_| self.has_control && self.phase != KeyPhase::Release)
    }
}

#[derive(Debug, Default)]
pub struct HeldKeys {
    /// The keys that are down, each with the name that was chosen when it was pressed.
    down: Vec<(Key, Key)>,
    /// Whether the last letter typed was from a non-Latin alphabet.
    has_other_alphabet: bool,
}

impl HeldKeys {
    /// Converts a reported key to an event. A key keeps the name of its press until it is released,
    /// even if Shift is released first.
    pub fn event(
        &mut self,
        reported: &ReportedKey,
        at: Duration,
        choose_name: impl FnOnce(&[Key]) -> Option<Key>,
    ) -> KeyEvent {
        let held = self
            .down
            .iter()
            .position(|&(key, _)| key == reported.key)
            .map(|index| self.down.swap_remove(index).1);
        // Windows, and some terminals, send a held key's repeats as presses.
        let phase = if held.is_some() && reported.phase == KeyPhase::Press {
            KeyPhase::Repeat
        } else {
            reported.phase
        };
        let key = held.or_else(|| choose_name(&self.names_of(reported))).unwrap_or(reported.key);
        self.down.extend(
            matches!(phase, KeyPhase::Press | KeyPhase::Repeat).then_some((reported.key, key)),
        );
        KeyEvent { key, phase, at }
    }

    /// The key's names in order of preference. On a non-Latin layout, letters are matched by their
    /// position, so punctuation must be too. For example, the Russian `.` is where the US `/` is,
    /// and the right-hand player uses both keys.
    fn names_of(&mut self, reported: &ReportedKey) -> Vec<Key> {
        let mut names = reported.names();
        match reported.key {
            Key::Char(letter) if letter.is_alphabetic() => {
                self.has_other_alphabet = letter > LAST_LATIN_LETTER
            }
            _ if self.has_other_alphabet && reported.us_key.is_some() => names.rotate_right(1),
            _ => {}
        }
        names
    }

    /// Forgets which keys are down. Call this when their releases may have gone to another window
    /// or program.
    pub fn clear(&mut self) {
        self.down.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_a_russian_letter_punctuation_goes_by_its_place() {
        let mut held = HeldKeys::default();
        let names = [('.', '/'), ('ф', 'a'), ('.', '/')].map(|(key, place)| {
            let mut reported = ReportedKey::new(Key::Char(key), KeyPhase::Tap);
            reported.us_key = Some(Key::Char(place));
            held.names_of(&reported)[0].to_string()
        });
        assert_eq!(names, [".", "ф", "/"]);
    }

    #[test]
    fn a_second_press_is_a_repeat_and_a_release_has_the_name_of_its_press() {
        let (mut held, seven) =
            (HeldKeys::default(), |phase| ReportedKey::new(Key::Char('7'), phase));
        let slash = ReportedKey { shifted: Some(Key::Char('/')), ..seven(KeyPhase::Press) };
        let events =
            [&slash, &slash, &seven(KeyPhase::Release), &seven(KeyPhase::Press)].map(|key| {
                let event = held.event(key, Duration::ZERO, |names| names.first().copied());
                format!("{} {:?}", event.key, event.phase)
            });
        assert_eq!(events, ["/ Press", "/ Repeat", "/ Release", "7 Press"]);
    }
}

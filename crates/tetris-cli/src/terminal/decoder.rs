//! Decodes the bytes that a Unix terminal sends into [`Message`]s.
//!
//! `vte` splits the bytes into escape codes, and this module maps the codes to keys. The crates
//! that do that mapping drop the kitty protocol's US-layout key, and without that key no letter
//! works on a Russian layout.

use tetris_app::input::{Key, KeyPhase};

use super::keys::ReportedKey;
use super::message::Message;

const ESC: u8 = 0x1b;
/// Flags of the kitty keyboard protocol.
const REPORTS_RELEASES: u16 = 2;
const REPORTS_ALL_KEYS: u16 = 8;
/// Bits of a key's modifiers.
const SHIFT: u16 = 1;
const CONTROL: u16 = 4;
const CAPS_LOCK: u16 = 64;
/// The limit on a paste, in bytes. No screen of the game accepts a text this long.
const LONGEST_PASTE: usize = 1 << 20;

#[derive(Default)]
pub struct Decoder {
    parser: vte::Parser,
    state: State,
}

#[derive(Default)]
struct State {
    messages: Vec<Message>,
    /// The kitty flags known to be on, either from the terminal's reply or from the codes it sends.
    flags: u16,
    /// The text received so far, while a bracketed paste is in progress.
    paste: Option<String>,
    /// The start of a code whose last byte `vte` will deliver as text: `ESC O`, or `ESC [ [`.
    prefix: Option<char>,
}

impl Decoder {
    /// Decodes a chunk of input. An `ESC` at the very end is read as the Esc key, so the caller
    /// should first wait a moment in case the rest of an escape code follows.
    pub fn decode(&mut self, bytes: &[u8]) -> Vec<Message> {
        for (index, &byte) in bytes.iter().enumerate() {
            match (byte, bytes.get(index + 1)) {
                (ESC, None | Some(&ESC)) => self.state.plain_key(Key::ESCAPE, None, false),
                // `ESC` before a key means Alt with that key. Ignore the Alt.
                (ESC, Some(next)) if !b"[O".contains(next) => {}
                _ => self.parser.advance(&mut self.state, &[byte]),
            }
        }
        std::mem::take(&mut self.state.messages)
    }

    /// Discards any unfinished paste or escape code, which would otherwise swallow keys for ever.
    /// Call this after a pause in the input.
    pub fn start_afresh(&mut self) {
        (self.parser, self.state.paste, self.state.prefix) = (vte::Parser::new(), None, None);
    }
}

impl State {
    fn push(&mut self, message: Message) {
        if self.paste.is_none() {
            self.messages.push(message);
        }
    }

    /// Handles a key that arrived as text or as a control character. If the terminal reports
    /// releases but not all keys, a release still follows for a letter, but never for Enter, Tab or
    /// Backspace.
    fn plain_key(&mut self, key: Key, text: Option<char>, has_control: bool) {
        if let Some(paste) = self.paste.as_mut().filter(|paste| paste.len() < LONGEST_PASTE) {
            paste.extend(text);
        }
        let is_released = self.flags & (REPORTS_RELEASES | REPORTS_ALL_KEYS) == REPORTS_RELEASES;
        let phase = if is_released && matches!(key, Key::Char(_)) && !has_control {
            KeyPhase::Press
        } else {
            KeyPhase::Tap
        };
        self.push(Message::Key(ReportedKey {
            has_control,
            text: text.filter(|letter| !letter.is_control()),
            ..ReportedKey::new(key, phase)
        }));
    }

    /// Handles a key that arrived as an escape code. `codes` holds the key, its shifted form and
    /// its US-layout key. `how` holds the modifiers and the event type: press, repeat or release.
    fn coded_key(&mut self, key: Option<Key>, codes: &[u16], how: &[u16]) {
        if how.len() > 1 && self.flags & REPORTS_RELEASES == 0 {
            self.set_flags(REPORTS_RELEASES | REPORTS_ALL_KEYS);
        }
        let phase = match how.get(1) {
            Some(2) => KeyPhase::Repeat,
            Some(3) => KeyPhase::Release,
            _ if self.flags & REPORTS_RELEASES == 0 => KeyPhase::Tap,
            _ if self.flags & REPORTS_ALL_KEYS == 0 && matches!(codes, [9 | 13 | 127, ..]) => {
                KeyPhase::Tap
            }
            _ => KeyPhase::Press,
        };
        let modifiers = how.first().map_or(0, |modifiers| modifiers.saturating_sub(1));
        let other = |index: usize| key_with_code(*codes.get(index)?);
        if let Some(key) = key {
            let shifted = other(1).filter(|&shifted| modifiers & SHIFT != 0 && shifted != key);
            self.push(Message::Key(ReportedKey {
                key,
                shifted,
                us_key: other(2),
                text: match (shifted.unwrap_or(key), modifiers & (SHIFT | CAPS_LOCK)) {
                    (Key::Char(letter), SHIFT | CAPS_LOCK) => letter.to_uppercase().next(),
                    (Key::Char(letter), _) => Some(letter),
                    _ => None,
                },
                has_control: modifiers & CONTROL != 0,
                phase,
            }));
        }
    }

    fn set_flags(&mut self, flags: u16) {
        self.flags = flags;
        if flags & REPORTS_RELEASES != 0 {
            self.push(Message::ReportsReleases);
        }
    }
}

impl vte::Perform for State {
    fn print(&mut self, letter: char) {
        let key = match (self.prefix.take(), letter) {
            (Some('['), 'A'..='E') => Key::from_name(&format!("F{}", letter as u8 - b'A' + 1)),
            (Some(_), _) => key_with_final(letter),
            (None, '\x7f') => Key::from_name("Backspace"),
            (None, _) => Some(Key::from_char(letter)),
        };
        key.into_iter().for_each(|key| {
            self.plain_key(key, matches!(key, Key::Char(_)).then_some(letter), false)
        });
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\r' | b'\n' => self.plain_key(Key::ENTER, Some(byte.into()), false),
            b'\t' => self.plain_key(Key::Named("Tab"), Some('\t'), false),
            1..=26 => self.plain_key(Key::Char(char::from(b'a' + byte - 1)), None, true),
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, _: &[u8], _: bool, byte: u8) {
        self.prefix = Some(byte.into());
    }

    fn csi_dispatch(&mut self, parameters: &vte::Params, marks: &[u8], _: bool, last: char) {
        let mut parameters = parameters.iter();
        let [first, how] = [(); 2].map(|()| parameters.next().unwrap_or_default());
        match (marks, first, last) {
            (b"?", &[flags], 'u') => self.set_flags(flags),
            ([_, ..], ..) => {}
            (_, [200], '~') => self.paste = Some(String::new()),
            (_, [201], '~') => self.messages.extend(self.paste.take().map(Message::Paste)),
            (_, _, '[') => self.prefix = Some('['),
            (_, _, 'O') => self.push(Message::FocusLost),
            (_, &[number], '~') => self.coded_key(key_with_number(number), &[], how),
            (_, &[code, ..], 'u') => self.coded_key(key_with_code(code), first, how),
            _ => self.coded_key(key_with_final(last), &[], how),
        }
    }
}

/// The key of a code such as `ESC [ A`.
fn key_with_final(last: char) -> Option<Key> {
    let names = ["Up", "Down", "Right", "Left", "End", "Home", "Enter", "F1", "F2", "F3", "F4"];
    Key::from_name(names["ABCDFHMPQRS".find(last)?])
}

/// The key of a code such as `ESC [ 5 ~`.
fn key_with_number(number: u16) -> Option<Key> {
    const FUNCTION_KEYS: [u16; 12] = [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24];
    let names = ["Home", "Insert", "Delete", "End", "PageUp", "PageDown", "Home", "End"];
    match FUNCTION_KEYS.iter().position(|&known| known == number) {
        Some(index) => Key::from_name(&format!("F{}", index + 1)),
        None => Key::from_name(names.get(usize::from(number).checked_sub(1)?)?),
    }
}

/// The key of a kitty code such as `ESC [ 97 u`: a character, or a key from Unicode's private area.
fn key_with_code(code: u16) -> Option<Key> {
    const KEYPAD: &str = "0 1 2 3 4 5 6 7 8 9 . / * - + Enter = , Left Right Up Down PageUp PageDown Home End Insert Delete";
    const MODIFIERS: [&str; 9] =
        ["LeftShift", "LeftCtrl", "LeftAlt", "", "", "", "RightShift", "RightCtrl", "RightAlt"];
    Key::from_name(match code {
        9 => "Tab",
        13 => "Enter",
        27 => "Esc",
        127 => "Backspace",
        57399..=57426 => KEYPAD.split(' ').nth(usize::from(code - 57399))?,
        57441..=57449 => MODIFIERS[usize::from(code - 57441)],
        0..32 | 0xe000..=0xf8ff => return None,
        _ => return char::from_u32(code.into()).map(Key::from_char),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Decodes `bytes` and lists each key's name and phase. A `|` separates two reads.
    fn keys(bytes: &str) -> String {
        let mut decoder = Decoder::default();
        let messages = bytes.split('|').flat_map(|read| decoder.decode(read.as_bytes()));
        let describe = |message| match message {
            Message::Key(key) if let Some(letter) = key.control_letter() => {
                Some(format!("Ctrl-{letter}"))
            }
            Message::Key(key) => {
                Some(format!("{}:{:?}", key.shifted.or(key.us_key).unwrap_or(key.key), key.phase))
            }
            _ => None,
        };
        messages.filter_map(describe).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn keys_are_read_from_every_kind_of_terminal() {
        for (bytes, expected) in [
            ("É\r\x7f\x03", "é:Tap Enter:Tap Backspace:Tap Ctrl-c"),
            ("\x1b[|A\x1bOD\x1b[3~\x1b[15~\x1b[[B", "Up:Tap Left:Tap Delete:Tap F5:Tap F2:Tap"),
            ("\x1b\x1b|\x1bPx", "Esc:Tap Esc:Tap P:Tap X:Tap"),
            ("\x1b[?15u\x1b[D\x1b[1;1:2D\x1b[1;1:3D", "Left:Press Left:Repeat Left:Release"),
            (
                "\x1b[?15u\x1b[57441;2u\x1b[55:47;2u\x1b[57414u",
                "LeftShift:Press /:Press Enter:Press",
            ),
            ("\x1b[1089;5u\x1b[1089::99;5u\x1b[1103::122u", "Ctrl-c Ctrl-c Z:Tap"),
            ("\x1b[?3ua\x1b[97;1:3u\r\r", "A:Press A:Release Enter:Tap Enter:Tap"),
            ("a\x1b[200~see\r\x03|\x1b[Ayou\x1b[201~b", "A:Tap B:Tap"),
        ] {
            assert_eq!(keys(bytes), expected, "{bytes:?}");
        }
    }

    proptest::proptest! {
        #[test]
        fn ctrl_c_still_quits_after_any_bytes_and_a_silence(bytes: Vec<u8>, code in "[0-9;:?]{0,12}[A-Z~u]?") {
            let mut decoder = Decoder::default();
            decoder.decode(&[&bytes, &b"\x1b["[..], code.as_bytes()].concat());
            decoder.start_afresh();
            let messages = decoder.decode(b"\x03");
            proptest::prop_assert!(matches!(&messages[..], [Message::Key(key)] if key.control_letter() == Some('c')));
        }
    }
}

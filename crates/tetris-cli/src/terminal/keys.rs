//! From the terminal's key events to the game's.

use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyEventKind, KeyModifiers};
use tetris_app::{Key, KeyEvent, Motion};

use super::Message;

/// Presses count as taps until the terminal is seen to report more than presses.
#[derive(Debug, Default)]
pub(super) struct KeyReader {
    sends_releases: bool,
}

impl KeyReader {
    pub fn read(&mut self, event: event::KeyEvent, at: Duration) -> Option<Message> {
        self.sends_releases |= event.kind != KeyEventKind::Press;
        let motion = match event.kind {
            KeyEventKind::Press if self.sends_releases => Motion::Press,
            KeyEventKind::Press => Motion::Tap,
            KeyEventKind::Repeat => Motion::Repeat,
            KeyEventKind::Release => Motion::Release,
        };
        let key = match event.code {
            KeyCode::Char(letter) => Key::from_char(letter),
            KeyCode::F(number) => Key::from_name(&format!("F{number}"))?,
            KeyCode::Modifier(modifier) => {
                Key::from_name(&format!("{modifier:?}").replace("Control", "Ctrl"))?
            }
            named => Key::from_name(&format!("{named:?}"))?,
        };
        let control = event.modifiers.contains(KeyModifiers::CONTROL) && motion != Motion::Release;
        Some(match key {
            Key::Char('c') if control => Message::Quit,
            Key::Char('z') if control => Message::Suspend,
            Key::Char('l') if control => Message::Repaint,
            _ => Message::Key(KeyEvent { key, motion, at }),
        })
    }
}

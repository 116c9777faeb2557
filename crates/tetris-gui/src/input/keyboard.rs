//! Keys by their place on the keyboard, whatever its layout.

use std::time::Duration;

use eframe::egui::{self, Event};
use tetris_app::{App, Key, KeyEvent, Motion, Request, Surface};

/// The keys that are down, each with whether its place was known.
#[derive(Debug, Default)]
pub struct Keyboard(Vec<(egui::Key, bool)>);

impl Keyboard {
    pub fn take(&mut self, event: &Event, app: &mut App, at: Duration) -> Option<Request> {
        let &Event::Key { key, physical_key, pressed, modifiers, .. } = event else { return None };
        // When Ctrl is let go in a browser, eframe reports every key as released, with no place.
        let entry = (physical_key.unwrap_or(key), physical_key.is_some());
        let motion = match (pressed, self.0.iter().position(|&down| down == entry)) {
            (true, Some(_)) => Motion::Repeat,
            (true, None) => Motion::Press,
            (false, index) => {
                self.0.swap_remove(index?);
                Motion::Release
            }
        };
        self.0.extend((motion == Motion::Press).then_some(entry));

        // A browser does these three by itself.
        let is_ours = motion == Motion::Press && app.surface() == Surface::Window;
        match key {
            egui::Key::F11 => return is_ours.then_some(Request::FullScreen),
            egui::Key::V if modifiers.command && app.editor().is_some() => {
                return is_ours.then_some(Request::Paste);
            }
            egui::Key::C if modifiers.command && app.editor().is_some() => app.copy(),
            _ => app.key(KeyEvent { key: named(entry.0)?, motion, at }),
        }
        None
    }
}

/// Its name on a US keyboard.
fn named(key: egui::Key) -> Option<Key> {
    Key::from_name(match key {
        egui::Key::ShiftLeft => "LeftShift",
        egui::Key::ShiftRight => "RightShift",
        egui::Key::ControlLeft => "LeftCtrl",
        egui::Key::ControlRight => "RightCtrl",
        egui::Key::AltLeft => "LeftAlt",
        egui::Key::AltRight => "RightAlt",
        egui::Key::Minus => "-",
        egui::Key::Quote => "'",
        egui::Key::IntlBackslash => "<",
        _ => return Key::from_name(key.name()).or_else(|| Key::from_name(key.symbol_or_name())),
    })
}

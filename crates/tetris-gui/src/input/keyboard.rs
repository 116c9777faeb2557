//! Reads keys by their physical position, whatever the keyboard layout.

use std::time::Duration;

use eframe::egui::{self, Event, Modifiers};
use tetris_app::App;
use tetris_app::input::{EditorControl, Key, KeyEvent, KeyPhase};
use tetris_app::present::{Request, Surface};

/// The keys that are down, each with whether its physical position was reported.
#[derive(Debug, Default)]
pub struct Keyboard(Vec<(egui::Key, bool)>);

impl Keyboard {
    pub fn has_a_key_down(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn take(&mut self, event: &Event, app: &mut App, at: Duration) -> Option<Request> {
        let &Event::Key { key, physical_key, pressed, modifiers, .. } = event else { return None };
        // When Ctrl is released in a browser, eframe reports every key as released, but with no
        // physical key. Those false releases match no entry, and so are ignored.
        let entry = (physical_key.unwrap_or(key), physical_key.is_some());
        let phase = match (pressed, self.0.iter().position(|&down| down == entry)) {
            (true, Some(_)) => KeyPhase::Repeat,
            (true, None) => KeyPhase::Press,
            (false, index) => {
                self.0.swap_remove(index?);
                KeyPhase::Release
            }
        };
        self.0.extend((phase == KeyPhase::Press).then_some(entry));

        // A browser goes full screen, and pastes, by itself.
        let is_ours = phase == KeyPhase::Press && app.surface() == Surface::Window;
        let is_command = modifiers.command && phase != KeyPhase::Release && is_editing(app);
        match key {
            egui::Key::F11 => return is_ours.then_some(Request::FullScreen),
            egui::Key::V
                if modifiers.command && phase != KeyPhase::Release && !app.is_playing() =>
            {
                return is_ours.then_some(Request::Paste);
            }
            egui::Key::C if is_command => app.control_editor(EditorControl::Copy),
            egui::Key::Z if is_command && !modifiers.shift => {
                app.control_editor(EditorControl::Undo)
            }
            egui::Key::Z | egui::Key::Y if is_command => app.control_editor(EditorControl::Redo),
            _ if phase != KeyPhase::Release && is_shortcut(named(entry.0)?, modifiers, app) => {
                // A Mac sends no release for a key that was pressed with Cmd.
                self.0.retain(|&down| down != entry);
            }
            _ => app.key(KeyEvent { key: named(entry.0)?, phase, at }),
        }
        None
    }
}

fn is_editing(app: &App) -> bool {
    !app.is_playing() && app.scene().is_some_and(|scene| scene.editor.is_some())
}

/// Whether a press is a browser or system shortcut, such as Ctrl-R, rather than game input. A
/// modifier that is bound to a game action never forms a shortcut.
pub fn is_shortcut(key: Key, modifiers: Modifiers, app: &App) -> bool {
    let is_free =
        |names: [&'static str; 2]| !names.into_iter().any(|name| app.is_bound(Key::Named(name)));
    let has_modifier = modifiers.mac_cmd
        || (modifiers.ctrl && is_free(["LeftCtrl", "RightCtrl"]))
        || (modifiers.alt && is_free(["LeftAlt", "RightAlt"]));
    has_modifier && matches!(key, Key::Char(letter) if letter != ' ')
}

/// Converts an egui key to the app's key, named as on a US keyboard.
pub fn named(key: egui::Key) -> Option<Key> {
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

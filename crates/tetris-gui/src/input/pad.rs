//! What each button of a gamepad does.

use std::time::Duration;

use tetris_app::{Action, App, Key, KeyEvent, Motion};
use tetris_core::Button;

/// The face buttons are named by their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pad {
    Left,
    Right,
    Up,
    Down,
    South,
    East,
    West,
    North,
    Shoulder,
    Trigger,
    Start,
    Select,
}

#[derive(Clone, Copy, Debug)]
pub struct PadEvent {
    pub player: usize,
    pub pad: Pad,
    pub is_down: bool,
}

impl PadEvent {
    pub(crate) fn send(self, app: &mut App, at: Duration) {
        let is_watching = app.scene().is_some_and(|scene| scene.timeline.is_some());
        let (action, in_menus, in_replays) = match self.pad {
            Pad::Left => (Action::Button(Button::Left), "Left", "Left"),
            Pad::Right => (Action::Button(Button::Right), "Right", "Right"),
            Pad::Up => (Action::Button(Button::HardDrop), "Up", "Up"),
            Pad::Down => (Action::Button(Button::SoftDrop), "Down", "Down"),
            Pad::South => (Action::Button(Button::Anticlockwise), "Enter", "Space"),
            Pad::East => (Action::Button(Button::Clockwise), "Esc", "Esc"),
            Pad::West => (Action::Button(Button::HalfTurn), "", "T"),
            Pad::North => (Action::Hint, "", "N"),
            Pad::Shoulder => (Action::Button(Button::Hold), "PageDown", "."),
            Pad::Trigger => (Action::Undo, "PageUp", ","),
            Pad::Start => (Action::Pause, "Enter", "Space"),
            Pad::Select => (Action::Restart, "Esc", "Esc"),
        };
        if app.is_playing() {
            app.control(self.player, action, self.is_down, at);
        } else if let Some(key) =
            Key::from_name(if is_watching { in_replays } else { in_menus }).filter(|_| self.is_down)
        {
            app.key_from_pad(KeyEvent { key, motion: Motion::Press, at });
        }
    }
}

//! What each button of a gamepad does.

use std::time::Duration;

use tetris_app::App;
use tetris_app::input::{Action, Key};
use tetris_core::Button;

/// A gamepad button. The face buttons are named by compass position.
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

/// `device` is the system's number for the gamepad.
#[derive(Clone, Copy, Debug)]
pub enum PadEvent {
    Button { device: usize, pad: Pad, is_down: bool },
    Unplugged { device: usize },
}

/// The gamepads of the left and right players. A gamepad takes the first free seat when it is first
/// used, and keeps that seat even if the other gamepad is unplugged.
#[derive(Debug, Default)]
pub struct PadSeats([Option<usize>; 2]);

impl PadSeats {
    pub fn take(&mut self, event: PadEvent, app: &mut App, at: Duration) {
        let seat_of = |device| self.0.iter().position(|&seated| seated == device);
        match event {
            PadEvent::Button { device, pad, is_down } => {
                let seat = seat_of(Some(device)).or(seat_of(None));
                seat.into_iter().for_each(|seat| self.0[seat] = Some(device));
                pad.send(seat.unwrap_or(0), is_down, app, at);
            }
            // Pausing also releases any buttons that the gamepad was holding.
            PadEvent::Unplugged { device } => seat_of(Some(device)).into_iter().for_each(|seat| {
                self.0[seat] = None;
                app.pause(at);
            }),
        }
    }
}

impl Pad {
    fn send(self, player: usize, is_down: bool, app: &mut App, at: Duration) {
        let is_watching =
            app.scene().is_some_and(|scene| scene.timeline.is_some() || scene.is_only_watched);
        let (action, in_menus, in_replays) = match self {
            Pad::Left => (Action::Button(Button::Left), "Left", "Left"),
            Pad::Right => (Action::Button(Button::Right), "Right", "Right"),
            Pad::Up => (Action::Button(Button::HardDrop), "Up", "Up"),
            Pad::Down => (Action::Button(Button::SoftDrop), "Down", "Down"),
            Pad::South => (Action::Button(Button::Anticlockwise), "Enter", "Space"),
            Pad::East => (Action::Button(Button::Clockwise), "Esc", "Esc"),
            Pad::West => (Action::Button(Button::HalfTurn), "", "T"),
            Pad::North => (Action::Hint, "Delete", "N"),
            Pad::Shoulder => (Action::Button(Button::Hold), "PageDown", "."),
            Pad::Trigger => (Action::Undo, "PageUp", ","),
            Pad::Start => (Action::Pause, "Enter", "Space"),
            Pad::Select => (Action::Restart, "Esc", "Esc"),
        };
        if app.is_playing() {
            app.button(player, action, is_down, at);
        } else if let Some(key) =
            Key::from_name(if is_watching { in_replays } else { in_menus }).filter(|_| is_down)
        {
            app.pad_key(key, at);
        }
    }
}

//! When each input happened. egui delivers events in batches with no times, so in a long frame a
//! short tap would otherwise count as a long hold.

use std::time::Duration;

use eframe::egui::{Event, Key, TouchId, TouchPhase};

/// The smallest step of the window's clock.
pub const INSTANT: Duration = Duration::from_micros(1);

/// A key, by its position, or a finger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Key(Key),
    Finger(TouchId),
}

/// A press or a release, with the time at which the system says that it happened.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    pub control: Control,
    pub is_down: bool,
    /// In seconds, on egui's clock.
    pub time: f64,
}

/// The control that an event presses or releases, and whether it is now down.
pub fn press_or_release(event: &Event) -> Option<(Control, bool)> {
    match *event {
        Event::Key { key, physical_key, pressed, .. } => {
            Some((Control::Key(physical_key.unwrap_or(key)), pressed))
        }
        Event::Touch { phase: TouchPhase::Move, .. } => None,
        Event::Touch { id, phase, .. } => Some((Control::Finger(id), phase == TouchPhase::Start)),
        _ => None,
    }
}

/// Removes the oldest stamp for this press or release, and returns its time.
pub fn take_stamp(stamps: &mut Vec<Stamp>, input: (Control, bool)) -> Option<f64> {
    let index = stamps.iter().position(|stamp| (stamp.control, stamp.is_down) == input)?;
    Some(stamps.remove(index).time)
}

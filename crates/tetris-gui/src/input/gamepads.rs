//! Real gamepads, through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};

use super::{Pad, PadEvent};

/// A stick direction is pressed above the first tilt and released below the second. The gap stops
/// it from flickering.
const TILT: [f32; 2] = [0.6, 0.4];

pub struct Gamepads {
    gilrs: Gilrs,
    /// Each pad's stick directions that are down.
    tilted: Vec<(usize, Pad)>,
}

impl Gamepads {
    /// `None` if the system has no gamepad support.
    pub fn open() -> Option<Self> {
        Some(Self { gilrs: Gilrs::new().ok()?, tilted: Vec::new() })
    }

    /// Blocks until the next gamepad event. A browser cannot block, so there this returns `None` if
    /// no event is waiting.
    pub fn next_events(&mut self) -> Option<Vec<PadEvent>> {
        let event = if cfg!(target_family = "wasm") {
            self.gilrs.next_event()
        } else {
            self.gilrs.next_event_blocking(None)
        }?;
        let device = usize::from(event.id);
        let button = |button, is_down| {
            pad_of(button)
                .map(|pad| PadEvent::Button { device, pad, is_down })
                .into_iter()
                .collect()
        };
        Some(match event.event {
            EventType::ButtonPressed(pressed, _) => button(pressed, true),
            EventType::ButtonReleased(released, _) => button(released, false),
            EventType::AxisChanged(Axis::LeftStickX, value, _) => {
                self.tilt(device, [(Pad::Left, -value), (Pad::Right, value)])
            }
            EventType::AxisChanged(Axis::LeftStickY, value, _) => {
                self.tilt(device, [(Pad::Down, -value), (Pad::Up, value)])
            }
            EventType::Disconnected => {
                self.tilted.retain(|&(other, _)| other != device);
                vec![PadEvent::Unplugged { device }]
            }
            _ => Vec::new(),
        })
    }

    fn tilt(&mut self, device: usize, directions: [(Pad, f32); 2]) -> Vec<PadEvent> {
        let change = |(pad, tilt): (Pad, f32)| {
            let was_down = self.tilted.contains(&(device, pad));
            let is_down = tilt > TILT[usize::from(was_down)];
            self.tilted.retain(|&other| other != (device, pad));
            self.tilted.extend(is_down.then_some((device, pad)));
            (is_down != was_down).then_some(PadEvent::Button { device, pad, is_down })
        };
        directions.into_iter().filter_map(change).collect()
    }
}

fn pad_of(button: Button) -> Option<Pad> {
    Some(match button {
        Button::DPadLeft => Pad::Left,
        Button::DPadRight => Pad::Right,
        Button::DPadUp => Pad::Up,
        Button::DPadDown => Pad::Down,
        Button::South => Pad::South,
        Button::East => Pad::East,
        Button::West => Pad::West,
        Button::North => Pad::North,
        Button::LeftTrigger | Button::RightTrigger => Pad::Shoulder,
        Button::LeftTrigger2 | Button::RightTrigger2 => Pad::Trigger,
        Button::Start => Pad::Start,
        Button::Select => Pad::Select,
        _ => return None,
    })
}

//! Which buttons are held, and how far auto-shift has charged.

use crate::rules::{AutoShift, Reading, Repeat};
use crate::{Button, Handling, Rules, Turn};

/// A set of buttons, with bit `button as u8` set for each member.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Buttons(u8);

impl Buttons {
    #[inline]
    pub fn has(self, button: Button) -> bool {
        self.0 >> button as u8 & 1 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn set(&mut self, button: Button, down: bool) {
        self.0 = self.0 & !(1 << button as u8) | u8::from(down) << button as u8;
    }

    #[inline]
    pub fn has_direction(self) -> bool {
        self.has(Button::Left) || self.has(Button::Right)
    }

    /// The turn that these buttons ask for, among those that the rules allow. If several turn
    /// buttons are down, clockwise has priority.
    pub fn turn(self, rules: &Rules) -> Option<Turn> {
        [Button::Clockwise, Button::Anticlockwise, Button::HalfTurn]
            .into_iter()
            .zip(Turn::ALL)
            .find(|&(button, turn)| self.has(button) && rules.rotation.allows(turn))
            .map(|(_, turn)| turn)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub(super) enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Left, Side::Right];

    #[inline]
    pub fn of(button: Button) -> Option<Side> {
        Self::BOTH.into_iter().find(|side| side.button() == button)
    }

    #[inline]
    pub fn button(self) -> Button {
        [Button::Left, Button::Right][self as usize]
    }

    #[inline]
    pub fn step(self) -> i8 {
        2 * self as i8 - 1
    }

    #[inline]
    pub fn opposite(self) -> Side {
        [Side::Right, Side::Left][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct Pad {
    pub held: Buttons,
    /// Presses that the next tick will read. They count as held during that tick, even if the
    /// button has already been released.
    pub latched: Buttons,
    /// Whether the next tick has a latched press or release to read.
    pub changed: bool,
    pub soft_dropping: bool,
    /// The direction pressed last.
    pub newest: Side,
    /// For each direction, the ticks until its next auto-shift. At 0 it is fully charged, and the
    /// piece shifts as soon as there is room.
    pub until_repeat: [u16; 2],
    pub repeat: Repeat,
    pub keep_charge: bool,
}

impl Pad {
    pub fn new(rules: &Rules, handling: &Handling) -> Self {
        let repeat = match rules.controls.auto_shift {
            AutoShift::Fixed(repeat) => repeat,
            AutoShift::Player => Repeat {
                delay: rules.tick_rate.ticks_for_millis(handling.das_ms),
                interval: rules.tick_rate.ticks_for_millis(handling.arr_ms),
            },
        };
        Self {
            held: Buttons::default(),
            latched: Buttons::default(),
            changed: false,
            soft_dropping: false,
            newest: Side::Left,
            until_repeat: [repeat.delay; 2],
            repeat,
            keep_charge: handling.keep_charge
                || rules.controls.auto_shift != AutoShift::Player
                || rules.controls.reading == Reading::Console,
        }
    }

    /// Applies new handling. Held buttons stay held, and running repeat timers are capped at the
    /// new delay or interval, whichever is longer.
    pub fn set_handling(&mut self, rules: &Rules, handling: &Handling) {
        let Self { repeat, keep_charge, .. } = Self::new(rules, handling);
        (self.repeat, self.keep_charge) = (repeat, keep_charge);
        self.until_repeat =
            self.until_repeat.map(|ticks| ticks.min(repeat.delay.max(repeat.interval)));
    }

    /// The buttons that are held or latched.
    #[inline]
    pub fn down(&self) -> Buttons {
        Buttons(self.held.0 | self.latched.0)
    }

    /// Clears the latched presses at the end of a tick. If a latched button has already been
    /// released, `changed` stays set so that the next tick reads the release.
    #[inline]
    pub fn clear_latch(&mut self) {
        self.changed = self.down() != self.held;
        self.latched = Buttons::default();
    }
}

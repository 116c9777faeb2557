//! Which buttons are held, and how far auto-shift has charged.

use core::hash::{Hash, Hasher};

use super::handling::TickHandling;
use crate::piece::Turn;
use crate::rules::{Reading, Rules};
use crate::sim::input::Button;

/// A set of buttons, with bit `button as u8` set for each member.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ButtonSet(pub u8);

impl ButtonSet {
    #[inline]
    pub fn of(button: Button) -> Self {
        Self(1 << button as u8)
    }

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
        Turn::ALL
            .into_iter()
            .find(|&turn| self.has(Button::of_turn(turn)) && rules.rotation.allows(turn))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub(crate) enum Side {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pad {
    pub held: ButtonSet,
    /// Presses that the next tick will read. They count as held during that tick, even if the
    /// button has already been released.
    pub latched: ButtonSet,
    pub soft_dropping: bool,
    /// [`newest`](Self::newest), [`changed`](Self::changed) and
    /// [`holds_on_entry`](Self::holds_on_entry). They share a byte, because one more would make
    /// firmware's engine 8 bytes larger.
    flags: u8,
    /// For each direction, the ticks until its next auto-shift. At 0 it is fully charged, and the
    /// piece shifts as soon as there is room.
    pub until_repeat: [u16; 2],
    pub handling: TickHandling,
}

/// Hashes the timers one by one, so that a checksum is the same on any machine.
impl Hash for Pad {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { held, latched, soft_dropping, flags, until_repeat: [left, right], handling } =
            self;
        (held, latched, soft_dropping, flags, left, right, handling).hash(state);
    }
}

impl Pad {
    pub fn new(handling: TickHandling) -> Self {
        Self {
            held: ButtonSet::default(),
            latched: ButtonSet::default(),
            soft_dropping: false,
            flags: 0,
            until_repeat: [handling.repeat.delay; 2],
            handling,
        }
    }

    /// Applies new handling. Held buttons stay held, and running repeat timers are capped at the
    /// new delay or interval, whichever is longer.
    pub fn set_handling(&mut self, handling: TickHandling) {
        let longest = handling.repeat.delay.max(handling.repeat.interval);
        (self.handling, self.until_repeat) =
            (handling, self.until_repeat.map(|ticks| ticks.min(longest)));
    }

    /// Whether the next tick has a latched press or release to read.
    #[inline]
    pub fn changed(&self) -> bool {
        self.flags & 2 != 0
    }

    #[inline]
    pub fn set_changed(&mut self, changed: bool) {
        self.flags = self.flags & !2 | u8::from(changed) << 1;
    }

    /// The direction pressed last.
    #[inline]
    pub fn newest(&self) -> Side {
        Side::BOTH[usize::from(self.flags & 1)]
    }

    #[inline]
    pub fn set_newest(&mut self, side: Side) {
        self.flags = self.flags & !1 | side as u8;
    }

    /// Whether hold has been pressed during this delay, under rules with initial hold.
    #[inline]
    pub fn holds_on_entry(&self) -> bool {
        self.flags & 4 != 0
    }

    #[inline]
    pub fn set_holds_on_entry(&mut self, holds: bool) {
        self.flags = self.flags & !4 | u8::from(holds) << 2;
    }

    /// Applies the player's DAS cut delay, if any, which pauses auto-shift after a turn or a spawn.
    #[inline]
    pub fn cut_auto_shift(&mut self) {
        if let ticks @ 1.. = self.handling.das_cut {
            self.until_repeat = self.until_repeat.map(|wait| wait.max(ticks));
        }
    }

    /// The direction that auto-shift acts in now.
    #[inline]
    pub fn direction(&self, reading: Reading) -> Option<Side> {
        let down = self.down();
        if !down.has_direction() {
            return None;
        }
        let first = match reading {
            Reading::Console if down.has(Button::SoftDrop) => return None,
            Reading::Console => Side::Right,
            _ => self.newest(),
        };
        Some(if down.has(first.button()) { first } else { first.opposite() })
    }

    /// Charges auto-shift (DAS) for the held directions by `ticks`, during a piece's fall, a line
    /// clear or, if neither, an entry delay.
    #[inline]
    pub fn charge(&mut self, reading: Reading, ticks: u16, is_falling: bool, is_clearing: bool) {
        let down = self.down();
        let charging = match reading {
            _ if !down.has_direction() => return,
            // The NES has one DAS counter for both directions.
            Reading::Console => [is_falling && self.direction(reading).is_some(); 2],
            Reading::Arcade if is_clearing => return,
            _ => Side::BOTH.map(|side| down.has(side.button())),
        };
        for (timer, charging) in self.until_repeat.iter_mut().zip(charging) {
            *timer = timer.saturating_sub(if charging { ticks } else { 0 });
        }
    }

    /// The buttons that are held or latched.
    #[inline]
    pub fn down(&self) -> ButtonSet {
        ButtonSet(self.held.0 | self.latched.0)
    }

    /// Clears the latched presses at the end of a tick. If a latched button has already been
    /// released, `changed` stays set so that the next tick reads the release.
    #[inline]
    pub fn clear_latch(&mut self) {
        self.set_changed(self.down() != self.held);
        self.latched = ButtonSet::default();
    }
}

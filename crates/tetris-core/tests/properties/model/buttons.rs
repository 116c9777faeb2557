//! Taps, presses and releases, under each of the three `Reading` modes.

use tetris_core::rules::{AutoShift, Reading, SoftDrop};
use tetris_core::{Button, Turn};

use super::Model;

#[derive(Clone, Debug, Default)]
pub struct Pad {
    /// The buttons that are held, oldest press first.
    down: Vec<Button>,
    /// Presses that wait for the next tick.
    pub pressed: Vec<Button>,
    /// Ticks until left and right auto-repeat. `Reading::Console` has one shared counter, the
    /// first.
    waits: [u16; 2],
    pub soft_dropping: bool,
}

impl Pad {
    pub fn new(delay: u16) -> Self {
        Self { waits: [delay; 2], ..Self::default() }
    }

    fn holds(&self, button: Button) -> bool {
        self.down.contains(&button) || self.pressed.contains(&button)
    }
}

const DIRECTIONS: [Button; 2] = [Button::Left, Button::Right];
const STEPS: [i32; 2] = [-1, 1];

/// The rotation buttons, in order of priority.
const TURNS: [(Button, Turn); 3] = [
    (Button::Clockwise, Turn::Clockwise),
    (Button::Anticlockwise, Turn::Anticlockwise),
    (Button::HalfTurn, Turn::Half),
];

fn side_of(button: Button) -> Option<usize> {
    DIRECTIONS.iter().position(|&direction| direction == button)
}

impl Model {
    fn reads(&self, reading: Reading) -> bool {
        self.rules.controls.reading == reading
    }

    fn lacks(&self, button: Button) -> bool {
        button == Button::SoftDrop && self.rules.drops.soft == SoftDrop::Off
    }

    pub(super) fn tap(&mut self, button: Button) {
        self.was_hold_pressed_early |= button == Button::Hold && self.falling.is_none();
        match button {
            _ if self.falling.is_none() || self.lacks(button) => {}
            Button::Left => _ = self.shift(-1),
            Button::Right => _ = self.shift(1),
            Button::SoftDrop => self.soft_step(),
            Button::HardDrop => self.hard_drop(),
            Button::Clockwise => self.turn(Turn::Clockwise),
            Button::Anticlockwise => self.turn(Turn::Anticlockwise),
            Button::HalfTurn => self.turn(Turn::Half),
            Button::Hold => _ = self.hold(),
            other => panic!("the model lacks {other:?}"),
        }
    }

    pub(super) fn slide_key(&mut self, button: Button) {
        match side_of(button) {
            _ if self.falling.is_none() => {}
            Some(side) if self.rules.controls.auto_shift == AutoShift::Player => {
                self.slide(STEPS[side]).then(|| self.settle());
            }
            None if button == Button::SoftDrop
                && self.rules.drops.soft == SoftDrop::Player
                && !self.is_resting() =>
            {
                let piece = self.falling_mut().piece;
                self.soft_fall((piece.bottom() - self.dropped(piece).bottom() - 1) as u64);
                self.soft_step();
            }
            _ => {}
        }
    }

    pub(super) fn cut_auto_shift(&mut self) {
        if self.rules.controls.auto_shift == AutoShift::Player && self.handling.das_cut_ms > 0 {
            let cut = self.ticks_of(self.handling.das_cut_ms);
            self.pad.waits = self.pad.waits.map(|wait| wait.max(cut));
        }
    }

    pub(super) fn press(&mut self, button: Button) {
        if self.pad.down.contains(&button) || self.lacks(button) {
            return;
        }
        self.pad.down.push(button);
        self.was_hold_pressed_early |= button == Button::Hold && self.falling.is_none();
        if !self.reads(Reading::Immediate) {
            self.pad.pressed.push(button);
            return;
        }
        if let Some(side) = side_of(button) {
            self.pad.waits[side] = self.repeat().delay;
        } else if button == Button::SoftDrop {
            self.start_soft_drop(0);
        }
        self.tap(button);
    }

    pub(super) fn release(&mut self, button: Button) {
        if !self.pad.down.contains(&button) {
            return;
        }
        let keeps_charge = self.handling.keep_charge
            || self.rules.controls.auto_shift != AutoShift::Player
            || self.reads(Reading::Console);
        if let Some(side) = side_of(button).filter(|&side| self.steering_side() == Some(side))
            && !keeps_charge
        {
            self.pad.waits[1 - side] = self.repeat().delay;
        }
        self.pad.down.retain(|&down| down != button);
        if self.reads(Reading::Immediate) {
            if button == Button::SoftDrop {
                self.stop_soft_drop();
            }
            if self.falling.is_some() {
                self.settle();
            }
        }
    }

    fn start_soft_drop(&mut self, head_start: u64) {
        self.stop_soft_drop();
        self.pad.soft_dropping = true;
        if let Some(falling) = &mut self.falling {
            falling.soft_timer = head_start;
        }
    }

    fn stop_soft_drop(&mut self) {
        if std::mem::take(&mut self.pad.soft_dropping) {
            self.break_soft_drop();
        }
    }

    pub(super) fn read_soft_drop(&mut self) {
        let console = self.reads(Reading::Console);
        let has_no_diagonals = self.reads(Reading::Arcade) && self.has_correction("tgm_stick");
        let barred = (console || has_no_diagonals)
            && DIRECTIONS.iter().any(|&direction| self.pad.holds(direction));
        if barred || !self.pad.holds(Button::SoftDrop) {
            self.stop_soft_drop();
        } else if self.pad.pressed.contains(&Button::SoftDrop)
            || has_no_diagonals && !self.pad.soft_dropping
        {
            self.break_soft_drop();
            self.start_soft_drop(if console { 0 } else { self.soft_speed().gain() });
        }
    }

    pub(super) fn held_turn(&self) -> Option<Turn> {
        self.first_turn(|button| self.pad.holds(button))
    }

    pub(super) fn turn_for_tick(&mut self) {
        if let Some(turn) = self.first_turn(|button| self.pad.pressed.contains(&button)) {
            self.turn(turn);
        }
    }

    fn first_turn(&self, chosen: impl Fn(Button) -> bool) -> Option<Turn> {
        let mut turns = TURNS.into_iter().filter(|&(_, turn)| self.has_turn(turn));
        turns.find(|&(button, _)| chosen(button)).map(|(_, turn)| turn)
    }

    fn steering_side(&self) -> Option<usize> {
        if self.reads(Reading::Console) {
            let side = (0..2).rfind(|&side| self.pad.holds(DIRECTIONS[side]));
            return side.filter(|_| !self.pad.holds(Button::SoftDrop));
        }
        self.pad.down.iter().chain(&self.pad.pressed).rev().find_map(|&button| side_of(button))
    }

    pub(super) fn slide_if_charged(&mut self) {
        if let Some(side) = self.steering_side()
            && self.reads(Reading::Immediate)
            && (self.pad.waits[side], self.repeat().interval) == (0, 0)
        {
            self.slide(STEPS[side]);
        }
    }

    pub(super) fn charge(&mut self) {
        let charges = match self.rules.controls.reading {
            Reading::Console => self.falling.is_some() && self.steering_side().is_some(),
            Reading::Arcade => self.ticks > self.clear_ends_at,
            _ => true,
        };
        for (side, direction) in DIRECTIONS.into_iter().enumerate() {
            if self.reads(Reading::Arcade) && self.pad.pressed.contains(&direction) {
                self.pad.waits[side] = self.repeat().delay;
            } else if charges {
                self.pad.waits[side] = self.pad.waits[side].saturating_sub(1);
            }
        }
    }

    pub(super) fn shift_for_tick(&mut self) {
        let Some(side) = self.steering_side() else { return };
        let (repeat, console) = (self.repeat(), self.reads(Reading::Console));
        let counter = if console { 0 } else { side };
        // Set the counter before shifting, because the shift may lock the piece, and the next spawn
        // may then apply a DAS cut.
        if self.pad.pressed.iter().any(|button| DIRECTIONS.contains(button)) {
            self.pad.waits[counter] = repeat.delay;
            if !self.shift(STEPS[side]) && console {
                self.pad.waits[counter] = 0;
            }
        } else if self.pad.waits[counter] == 0 && repeat.interval == 0 {
            if self.slide(STEPS[side]) {
                self.settle();
            }
        } else if self.pad.waits[counter] == 0 {
            self.pad.waits[counter] = repeat.interval;
            if !self.shift(STEPS[side]) {
                self.pad.waits[counter] = 0;
            }
        }
    }
}

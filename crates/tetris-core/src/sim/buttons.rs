//! Turns button presses and releases into moves. Depending on the rules, a press acts immediately
//! or is latched until the next tick.

use super::HAS_FAST_PATHS;
use super::host::Host;
use super::moves::Moves;
use super::pad::{ButtonSet, Side};
use crate::rules::{Reading, SoftDrop};
use crate::sim::input::Button;

impl<H: Host> Buttons for H {}

pub(crate) trait Buttons: Moves {
    #[inline]
    fn button_down(&mut self, button: Button, emit: &mut Self::Listener<'_>) {
        // The processor cannot predict which button comes next. So branch on it only once, to code
        // in which it is a constant.
        match button {
            Button::Left if HAS_FAST_PATHS => self.button_down_inlined(Button::Left, emit),
            Button::Right if HAS_FAST_PATHS => self.button_down_inlined(Button::Right, emit),
            Button::HardDrop if HAS_FAST_PATHS => self.button_down_inlined(Button::HardDrop, emit),
            Button::Clockwise if HAS_FAST_PATHS => {
                self.button_down_inlined(Button::Clockwise, emit)
            }
            Button::Anticlockwise if HAS_FAST_PATHS => {
                self.button_down_inlined(Button::Anticlockwise, emit)
            }
            _ => self.button_down_inlined(button, emit),
        }
    }

    #[inline(always)]
    fn button_down_inlined(&mut self, button: Button, emit: &mut Self::Listener<'_>) {
        if self.pad().held.has(button) {
            return;
        }
        if self.reading() != Reading::Immediate {
            return self.latch(button);
        }
        match button {
            Button::Left => self.start_shifting(Side::Left),
            Button::Right => self.start_shifting(Side::Right),
            Button::SoftDrop if self.rules().drops.soft == SoftDrop::Off => return,
            Button::SoftDrop => self.start_soft_drop(),
            _ => {}
        }
        self.pad_mut().held.set(button, true);
        self.act(button, emit);
    }

    #[inline]
    fn start_shifting(&mut self, side: Side) {
        self.pad_mut().set_newest(side);
        self.pad_mut().until_repeat[side as usize] = self.pad().handling.repeat.delay;
    }

    #[inline(never)]
    fn latch(&mut self, button: Button) {
        if button != Button::SoftDrop || self.rules().drops.soft != SoftDrop::Off {
            self.pad_mut().held.set(button, true);
            self.pad_mut().latched.set(button, true);
            Side::of(button).into_iter().for_each(|side| self.pad_mut().set_newest(side));
            self.pad_mut().set_changed(true);
        }
        if !self.is_falling() {
            self.act_during_delay(button);
        }
    }

    #[inline]
    fn button_up(&mut self, button: Button, emit: &mut Self::Listener<'_>) {
        let is_alone = self.pad().held == ButtonSet::of(button) && !self.pad().soft_dropping;
        if is_alone && self.reading() == Reading::Immediate {
            self.pad_mut().held = ButtonSet::default();
        } else {
            self.handle_release(button, emit);
        }
    }

    #[inline(never)]
    fn handle_release(&mut self, button: Button, emit: &mut Self::Listener<'_>) {
        if !self.pad().held.has(button) {
            return;
        }
        self.pad_mut().held.set(button, false);
        if Side::of(button) == Some(self.pad().newest()) && !self.pad().handling.keep_charge {
            let pad = self.pad_mut();
            pad.until_repeat[pad.newest().opposite() as usize] = pad.handling.repeat.delay;
        }
        if self.reading() != Reading::Immediate {
            self.pad_mut().set_changed(true);
        } else if button == Button::SoftDrop {
            self.stop_soft_drop();
        } else if self.is_falling() {
            // If the other direction is still held, it takes over and may slide the piece.
            self.settle(emit);
        }
    }

    fn start_soft_drop(&mut self) {
        self.pad_mut().soft_dropping = true;
        self.falling_mut().soft_count = 0;
    }

    fn stop_soft_drop(&mut self) {
        self.pad_mut().soft_dropping = false;
        self.break_soft_drop_run();
    }

    fn set_timer(&mut self, side: Side, ticks: u16) {
        match self.reading() {
            Reading::Console => self.pad_mut().until_repeat = [ticks; 2],
            _ => self.pad_mut().until_repeat[side as usize] = ticks,
        }
    }

    /// Updates the soft drop state and the auto-shift timers from this tick's buttons. This runs
    /// even when no piece is in play.
    fn read_held_buttons(&mut self) {
        let (pressed, down) = (self.pad().latched, self.pad().down());
        match self.reading() {
            Reading::Immediate => {}
            Reading::Console if !down.has(Button::SoftDrop) || down.has_direction() => {
                if self.pad().soft_dropping {
                    self.stop_soft_drop();
                }
            }
            Reading::Console if pressed.has(Button::SoftDrop) => {
                self.stop_soft_drop();
                self.start_soft_drop();
            }
            Reading::Console => {}
            Reading::Arcade => {
                for side in Side::BOTH.into_iter().filter(|side| pressed.has(side.button())) {
                    self.set_timer(side, self.pad().handling.repeat.delay);
                }
                let has_diagonals = self.rules().quirks.stick_has_diagonals;
                let points_down =
                    down.has(Button::SoftDrop) && (has_diagonals || !down.has_direction());
                if self.pad().soft_dropping && !points_down {
                    self.stop_soft_drop();
                }
                if points_down && (pressed.has(Button::SoftDrop) || !self.pad().soft_dropping) {
                    self.stop_soft_drop();
                    self.start_soft_drop();
                    // The tick of the press counts towards the first soft-dropped row.
                    self.falling_mut().soft_count = self.soft_speed().step;
                }
            }
        }
    }

    /// Applies this tick's buttons to the piece, in the order that the rules specify. Returns
    /// whether the same piece is still in play afterwards.
    fn steer_for_tick(&mut self, emit: &mut Self::Listener<'_>) -> bool {
        let (pressed, pieces) = (self.pad().latched, self.pieces());
        let same_piece = |host: &Self| host.is_falling() && host.pieces() == pieces;
        if self.reading() == Reading::Immediate || pressed.is_empty() {
            self.shift_for_tick(emit);
            return same_piece(self);
        }
        if pressed.has(Button::Hold) && self.hold(emit) {
            return false;
        }
        if pressed.has(Button::SoftDrop) {
            self.falling_mut().start_delay = 0;
        }
        if self.reading() == Reading::Console {
            self.shift_for_tick(emit);
        }
        if let Some(turn) = pressed.turn(self.rules()).filter(|_| same_piece(self)) {
            self.turn(turn, emit);
        }
        if self.reading() == Reading::Arcade && same_piece(self) {
            self.shift_for_tick(emit);
        }
        if pressed.has(Button::HardDrop) && same_piece(self) {
            self.hard_drop(emit);
        }
        same_piece(self)
    }

    /// Shifts the piece if a direction press is latched, or auto-shifts it if a held direction's
    /// repeat timer has run out.
    fn shift_for_tick(&mut self, emit: &mut Self::Listener<'_>) {
        let Some(side) = self.pad().direction(self.reading()) else { return };
        let console = self.reading() == Reading::Console;
        let pressed = self.pad().latched;
        if pressed.has(side.button()) || (console && pressed.has_direction()) {
            let wall_charge = console && !self.can_shift(side);
            self.set_timer(side, if wall_charge { 0 } else { self.pad().handling.repeat.delay });
            self.shift(side, emit);
        } else if self.pad().until_repeat[side as usize] == 0 && self.can_shift(side) {
            self.set_timer(side, self.pad().handling.repeat.interval);
            self.auto_shift(side, emit);
        }
    }
}

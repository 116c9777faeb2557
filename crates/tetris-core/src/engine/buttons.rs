//! Turns button presses and releases into moves. Depending on the rules, a press acts immediately
//! or is latched until the next tick.

use core::borrow::Borrow;

use super::pad::Side;
use super::{Emit, Engine, Phase};
use crate::rules::{Reading, SoftDrop};
use crate::{Button, Capacity, PieceFactory, Rules};

impl<F: PieceFactory, C: Capacity, R: Borrow<Rules>> Engine<F, C, R> {
    #[inline]
    pub(super) fn reading(&self) -> Reading {
        self.rules().controls.reading
    }

    #[inline]
    pub(super) fn button_down(&mut self, button: Button, emit: Emit<'_>) {
        if self.pad.held.has(button) {
            return;
        }
        if self.reading() != Reading::Immediate {
            return self.latch(button);
        }
        // The CPU cannot predict which button comes next, so branch on the button only once.
        match button {
            Button::Left => self.start_shifting(Side::Left),
            Button::Right => self.start_shifting(Side::Right),
            Button::SoftDrop if self.rules().drops.soft == SoftDrop::Off => return,
            Button::SoftDrop => self.start_soft_drop(),
            _ => {}
        }
        self.pad.held.set(button, true);
        self.act(button, emit);
    }

    #[inline]
    fn start_shifting(&mut self, side: Side) {
        self.pad.newest = side;
        self.pad.until_repeat[side as usize] = self.pad.repeat.delay;
    }

    #[inline(never)]
    fn latch(&mut self, button: Button) {
        if button != Button::SoftDrop || self.rules().drops.soft != SoftDrop::Off {
            self.pad.held.set(button, true);
            self.pad.latched.set(button, true);
            self.pad.newest = Side::of(button).unwrap_or(self.pad.newest);
            self.pad.changed = true;
        }
    }

    #[inline]
    pub(super) fn button_up(&mut self, button: Button, emit: Emit<'_>) {
        if !self.pad.held.has(button) {
            return;
        }
        self.pad.held.set(button, false);
        let alone = self.pad.held.is_empty() && !self.pad.soft_dropping;
        if !alone || self.reading() != Reading::Immediate {
            self.handle_release(button, emit);
        }
    }

    #[inline(never)]
    fn handle_release(&mut self, button: Button, emit: Emit<'_>) {
        if Side::of(button) == Some(self.pad.newest) && !self.pad.keep_charge {
            self.pad.until_repeat[self.pad.newest.opposite() as usize] = self.pad.repeat.delay;
        }
        if self.reading() != Reading::Immediate {
            self.pad.changed = true;
        } else if button == Button::SoftDrop {
            self.stop_soft_drop();
        } else if self.is_falling() {
            // If the other direction is still held, it takes over and may slide the piece.
            self.settle(emit);
        }
    }

    fn start_soft_drop(&mut self) {
        self.pad.soft_dropping = true;
        self.falling.soft_count = 0;
    }

    fn stop_soft_drop(&mut self) {
        self.pad.soft_dropping = false;
        self.break_soft_drop_run();
    }

    /// The direction that auto-shift acts in now.
    #[inline]
    pub(super) fn direction(&self) -> Option<Side> {
        let down = self.pad.down();
        if !down.has_direction() {
            return None;
        }
        let first = match self.reading() {
            Reading::Console if down.has(Button::SoftDrop) => return None,
            Reading::Console => Side::Right,
            _ => self.pad.newest,
        };
        Some(if down.has(first.button()) { first } else { first.opposite() })
    }

    /// Charges auto-shift (DAS) for the held directions by `ticks`.
    #[inline]
    pub(super) fn charge(&mut self, ticks: u16) {
        let down = self.pad.down();
        let charging = match (self.reading(), self.phase) {
            _ if !down.has_direction() => return,
            // The NES has one DAS counter for both directions.
            (Reading::Console, Phase::Falling) => [self.direction().is_some(); 2],
            (Reading::Console, _) | (Reading::Arcade, Phase::Clearing { .. }) => return,
            _ => Side::BOTH.map(|side| down.has(side.button())),
        };
        for (timer, charging) in self.pad.until_repeat.iter_mut().zip(charging) {
            *timer = timer.saturating_sub(if charging { ticks } else { 0 });
        }
    }

    fn set_timer(&mut self, side: Side, ticks: u16) {
        match self.reading() {
            Reading::Console => self.pad.until_repeat = [ticks; 2],
            _ => self.pad.until_repeat[side as usize] = ticks,
        }
    }

    /// Updates the soft drop state and the auto-shift timers from this tick's buttons. This runs
    /// even when no piece is in play.
    pub(super) fn read_held_buttons(&mut self) {
        let (pressed, down) = (self.pad.latched, self.pad.down());
        match self.reading() {
            Reading::Immediate => {}
            Reading::Console if !down.has(Button::SoftDrop) || down.has_direction() => {
                if self.pad.soft_dropping {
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
                    self.set_timer(side, self.pad.repeat.delay);
                }
                if self.pad.soft_dropping && !down.has(Button::SoftDrop) {
                    self.stop_soft_drop();
                }
                if pressed.has(Button::SoftDrop) {
                    self.stop_soft_drop();
                    self.start_soft_drop();
                    // The tick of the press counts towards the first soft-dropped row.
                    self.falling.soft_count = self.soft_speed().step;
                }
            }
        }
    }

    /// Applies this tick's buttons to the piece, in the order that the rules specify. Returns
    /// whether the same piece is still in play afterwards.
    pub(super) fn steer_for_tick(&mut self, emit: Emit<'_>) -> bool {
        let (pressed, pieces) = (self.pad.latched, self.progress.pieces);
        let same_piece = |engine: &Self| engine.is_falling() && engine.progress.pieces == pieces;
        if self.reading() == Reading::Immediate || pressed.is_empty() {
            self.shift_for_tick(emit);
            return same_piece(self);
        }
        if pressed.has(Button::Hold) && self.hold(emit) {
            return false;
        }
        if pressed.has(Button::SoftDrop) {
            self.falling.hang = 0;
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
    fn shift_for_tick(&mut self, emit: Emit<'_>) {
        let Some(side) = self.direction() else { return };
        let console = self.reading() == Reading::Console;
        let pressed = self.pad.latched;
        if pressed.has(side.button()) || (console && pressed.has_direction()) {
            let wall_charge = console && !self.can_shift(side);
            self.set_timer(side, if wall_charge { 0 } else { self.pad.repeat.delay });
            self.shift(side, emit);
        } else if self.pad.until_repeat[side as usize] == 0 && self.can_shift(side) {
            self.set_timer(side, self.pad.repeat.interval);
            self.auto_shift(side, emit);
        }
    }
}

//! Advancing time. Instead of running every tick, the engine jumps to the next tick on which a
//! timer fires, and runs only that one.

use core::borrow::Borrow;

use super::{Emit, Engine, Phase};
use crate::board::Capacity;
use crate::event::Status;
use crate::factory::PieceFactory;
use crate::rules::{Goal, Rules};
use crate::sim::buttons::Buttons;
use crate::sim::host::Host;
use crate::sim::moves::Moves;
use crate::sim::ticks::{Ticks, sooner};

impl<F: PieceFactory, C: Capacity, R: Borrow<Rules>> Engine<F, C, R> {
    pub(super) fn run_clock(&mut self, mut ticks: u32, emit: Emit<'_>) {
        while ticks > 0 && self.status() == Status::Playing {
            let due = self.ticks_until_due().filter(|&due| due <= ticks);
            let passing = due.unwrap_or(ticks);
            self.elapse(passing);
            if due.is_none() {
                return;
            }
            ticks -= passing;
            self.do_what_is_due(emit);
        }
    }

    /// Ticks until the next timer fires, at least 1. Underestimating is safe.
    #[inline(always)]
    pub(super) fn ticks_until_due(&self) -> Option<u32> {
        let due = match self.phase {
            Phase::Over(_) => return None,
            _ if self.pad.changed() => return Some(1),
            Phase::Falling => self.ticks_until_piece_changes(),
            Phase::Clearing { ticks_left, .. } | Phase::Entering { ticks_left } => {
                Some(ticks_left.into())
            }
        };
        let Goal::Seconds(seconds) = self.rules().goal else { return due };
        let left = self.rules().tick_rate.ticks_for_seconds(seconds) - self.progress.ticks;
        sooner(due, Some(u32::try_from(left).unwrap_or(u32::MAX)))
    }

    /// Advances every timer by `ticks`, which must not exceed `ticks_until_due`.
    #[inline(always)]
    fn elapse(&mut self, ticks: u32) {
        // Saturating is safe, because `u16::MAX` ticks are enough to run out any 16-bit timer.
        let short = u16::try_from(ticks).unwrap_or(u16::MAX);
        self.progress.ticks = self.progress.ticks.saturating_add(ticks.into());
        self.factory.elapse(ticks);
        self.garbage.elapse(short);
        let is_clearing = matches!(self.phase, Phase::Clearing { .. });
        self.pad.charge(self.reading(), short, self.is_falling(), is_clearing);
        match &mut self.phase {
            Phase::Clearing { ticks_left, .. } | Phase::Entering { ticks_left } => {
                *ticks_left -= short
            }
            _ => self.run_timers(ticks, short),
        }
    }

    #[inline(never)]
    fn do_what_is_due(&mut self, emit: Emit<'_>) {
        self.read_held_buttons();
        match self.phase {
            Phase::Falling => self.play_tick(emit),
            Phase::Clearing { ticks_left: 0, entry_delay, .. } => {
                self.await_entry(entry_delay, true, emit)
            }
            Phase::Entering { ticks_left: 0 } => self.enter_next(true, emit),
            _ => {}
        }
        self.pad.clear_latch();
        if self.status() == Status::Playing && self.progress.has_reached(self.rules()) {
            self.end(Status::Won, emit);
        }
    }
}

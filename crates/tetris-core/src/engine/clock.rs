//! Advancing time. Instead of running every tick, the engine jumps to the next tick on which a
//! timer fires, and runs only that one.

use core::borrow::Borrow;

use super::{Emit, Engine, Hooks, Phase};
use crate::board::Capacity;
use crate::event::Status;
use crate::factory::PieceFactory;
use crate::rules::{Goal, Rules};
use crate::sim::HAS_FAST_PATHS;
use crate::sim::buttons::Buttons;
use crate::sim::host::Host;
use crate::sim::moves::Moves;
use crate::sim::ticks::{Ticks, sooner};

impl<F: PieceFactory, C: Capacity, R: Borrow<Rules>, H: Hooks<C>> Engine<F, C, R, H> {
    #[inline(always)]
    pub(super) fn run_clock(&mut self, ticks: u32, emit: Emit<'_>) {
        if HAS_FAST_PATHS && self.only_hangs_for(ticks) {
            self.elapse_outside_the_piece(ticks);
            self.falling.fall_count += self.gravity().step * ticks;
        } else {
            self.run_from_timer_to_timer(ticks, emit);
        }
    }

    /// Whether a piece just hangs in mid-air all this time, as it does for most calls. This needs no
    /// division, unlike [`ticks_until_due`](Self::ticks_until_due).
    #[inline(always)]
    fn only_hangs_for(&self, ticks: u32) -> bool {
        let (pad, falling, gravity) = (&self.pad, &self.falling, self.gravity());
        ticks > 0
            && self.is_falling()
            && !(pad.changed() || pad.soft_dropping || pad.down().has_direction())
            && !falling.is_resting()
            && falling.start_delay == 0
            && u64::from(falling.fall_count) + u64::from(gravity.step) * u64::from(ticks)
                < gravity.span.into()
            && !matches!(self.rules().goal, Goal::Seconds(_))
    }

    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn run_from_timer_to_timer(&mut self, mut ticks: u32, emit: Emit<'_>) {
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
        let short = self.elapse_outside_the_piece(ticks);
        let is_clearing = matches!(self.phase, Phase::Clearing { .. });
        self.pad.charge(self.reading(), short, self.is_falling(), is_clearing);
        match &mut self.phase {
            Phase::Clearing { ticks_left, .. } | Phase::Entering { ticks_left } => {
                *ticks_left -= short
            }
            _ => self.run_timers(ticks, short),
        }
    }

    /// Advances the clock, the factory and queued garbage. Returns `ticks` for the 16-bit timers.
    #[inline(always)]
    fn elapse_outside_the_piece(&mut self, ticks: u32) -> u16 {
        // Saturating is safe, because `u16::MAX` ticks are enough to run out any 16-bit timer.
        let short = u16::try_from(ticks).unwrap_or(u16::MAX);
        self.progress.ticks = self.progress.ticks.saturating_add(ticks.into());
        self.factory.elapse(ticks);
        self.garbage.elapse(short);
        short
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
            self.finish(Status::Won, emit);
        }
    }
}

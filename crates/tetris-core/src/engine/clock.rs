//! Advancing time. Instead of running every tick, the engine jumps to the next tick on which a
//! timer fires, and runs only that one.

use core::borrow::Borrow;

use super::{Emit, Engine, Phase};
use crate::rules::{Goal, LockTrigger, SoftDrop, SoftLock, Speed};
use crate::{Capacity, PieceFactory, Rules, SoftDropSpeed, Status};

/// The sooner of two times, where `None` means never.
#[inline]
pub(super) fn sooner(a: Option<u32>, b: Option<u32>) -> Option<u32> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.min(b)),
        _ => a.or(b),
    }
}

impl<F: PieceFactory, C: Capacity, R: Borrow<Rules>> Engine<F, C, R> {
    pub(super) fn run_clock(&mut self, mut ticks: u32, emit: Emit<'_>) {
        while ticks > 0 && self.status() == Status::Playing {
            let due = self.ticks_until_due().filter(|&due| due <= ticks);
            let passing = due.unwrap_or(ticks);
            self.elapse(passing);
            ticks -= passing;
            if due.is_some() {
                self.do_what_is_due(emit);
            }
        }
    }

    /// Ticks until the next timer fires, at least 1. Underestimating is safe.
    #[inline(always)]
    pub(super) fn ticks_until_due(&self) -> Option<u32> {
        let due = match self.phase {
            Phase::Over(_) => return None,
            _ if self.pad.changed => return Some(1),
            Phase::Falling => sooner(self.ticks_until_fall_or_lock(), self.ticks_until_repeat()),
            Phase::Clearing { ticks_left, .. } | Phase::Entering { ticks_left } => {
                Some(ticks_left.into())
            }
        };
        let Goal::Seconds(seconds) = self.rules().goal else { return due };
        let left = self.rules().tick_rate.ticks_for_seconds(seconds) - self.progress.ticks;
        sooner(due, Some(u32::try_from(left).unwrap_or(u32::MAX)))
    }

    #[inline]
    fn ticks_until_fall_or_lock(&self) -> Option<u32> {
        let falling = &self.falling;
        let mut due = if falling.hang > 0 {
            Some(falling.hang.into())
        } else if self.is_gravity_running() {
            self.gravity().ticks_to_row(falling.fall_count)
        } else {
            None
        };
        if self.is_soft_drop_running() {
            due = sooner(due, self.soft_speed().ticks_to_row(falling.soft_count));
        }
        if falling.is_resting() {
            if self.soft_drop_locks_on_contact() {
                return Some(1);
            }
            if let Some(delay) = self.rules().lock_delay(self.progress.level) {
                due = sooner(due, Some(delay.saturating_sub(falling.rested).max(1).into()));
            }
        }
        due
    }

    #[inline]
    fn ticks_until_repeat(&self) -> Option<u32> {
        let side = self.direction()?;
        self.can_shift(side).then(|| self.pad.until_repeat[side as usize].max(1).into())
    }

    /// Advances every timer by `ticks`, which must not exceed `ticks_until_due`.
    #[inline(always)]
    fn elapse(&mut self, ticks: u32) {
        // Saturating is safe, because `u16::MAX` ticks are enough to run out any 16-bit timer.
        let short = u16::try_from(ticks).unwrap_or(u16::MAX);
        self.progress.ticks = self.progress.ticks.saturating_add(ticks.into());
        self.factory.elapse(ticks);
        self.garbage.elapse(short);
        self.charge(short);
        if let Phase::Clearing { ticks_left, .. } | Phase::Entering { ticks_left } = &mut self.phase
        {
            *ticks_left -= short;
            return;
        }
        if self.is_gravity_running() {
            self.falling.fall_count = self.gravity().gain(self.falling.fall_count, ticks);
        }
        if self.is_soft_drop_running() {
            self.falling.soft_count = self.soft_speed().gain(self.falling.soft_count, ticks);
        }
        if self.falling.hang > 0 {
            self.falling.hang -= short;
            self.falling.fall_count = self.falling.fall_count.min(self.gravity().span);
        }
        if self.falling.is_resting() {
            self.falling.rested = self.falling.rested.saturating_add(short);
        }
    }

    #[inline(never)]
    fn do_what_is_due(&mut self, emit: Emit<'_>) {
        self.read_held_buttons();
        match self.phase {
            Phase::Falling => self.play_tick(emit),
            Phase::Clearing { ticks_left: 0, entry_delay, .. } => {
                self.await_entry(entry_delay, emit)
            }
            Phase::Entering { ticks_left: 0 } => self.enter_next(emit),
            _ => {}
        }
        self.pad.clear_latch();
        if self.status() == Status::Playing && self.progress.has_reached(self.rules()) {
            self.end(Status::Won, emit);
        }
    }

    fn play_tick(&mut self, emit: Emit<'_>) {
        let was_counting = self.is_gravity_running();
        if !self.steer_for_tick(emit) {
            return;
        }
        let soft_speed = if self.pad.soft_dropping { self.soft_speed() } else { Speed::STILL };
        // A piece that has just moved off a ledge waits a full gravity interval before it falls.
        // Speeds of a row per tick or more still act on this tick.
        let (mut gravity_rows, mut soft_rows) =
            (self.gravity().rows_a_tick(), soft_speed.rows_a_tick());
        if self.falling.hang > 0 {
            gravity_rows = 0;
        } else if was_counting {
            gravity_rows = gravity_rows.max(self.gravity().take_rows(&mut self.falling.fall_count));
        }
        if self.pad.soft_dropping {
            soft_rows = soft_rows.max(soft_speed.take_rows(&mut self.falling.soft_count));
        }
        if soft_rows > 0 && gravity_rows == 0 {
            self.falling.fall_count = 0;
        } else if gravity_rows > 0 && !self.pad.soft_dropping && self.is_gravity_running() {
            self.break_soft_drop_run();
        }

        let (rows, room) =
            (gravity_rows.max(soft_rows), self.falling.active.rows_to_floor().into());
        self.fall(rows, soft_rows, emit);
        let by_rule = match self.rules().lock.trigger {
            LockTrigger::FailedFall if rows > room => {
                if soft_rows <= room {
                    self.forfeit_drop_point();
                }
                true
            }
            LockTrigger::FailedFall | LockTrigger::Manual => false,
            LockTrigger::Delay(_) => {
                self.falling.is_resting()
                    && Some(self.falling.rested) >= self.rules().lock_delay(self.progress.level)
            }
        };
        let blocked = soft_rows > room && self.rules().drops.soft_lock == SoftLock::WhenBlocked;
        if self.falling.is_resting() && (by_rule || blocked || self.soft_drop_locks_on_contact()) {
            self.lock(emit);
        } else {
            self.settle(emit);
        }
    }

    /// Whether the gravity counter is running. It stops while the piece rests, unless the rules
    /// lock a piece when a gravity step fails.
    #[inline]
    pub(super) fn is_gravity_running(&self) -> bool {
        !self.falling.is_resting() || self.rules().lock.trigger == LockTrigger::FailedFall
    }

    #[inline]
    pub(super) fn is_soft_drop_running(&self) -> bool {
        self.pad.soft_dropping
            && (self.is_gravity_running() || self.rules().drops.soft_lock == SoftLock::WhenBlocked)
    }

    fn soft_drop_locks_on_contact(&self) -> bool {
        self.pad.soft_dropping && self.rules().drops.soft_lock == SoftLock::OnContact
    }

    pub(super) fn soft_speed(&self) -> Speed {
        match (self.rules().drops.soft, self.soft_drop_speed) {
            (SoftDrop::Off, _) => Speed::STILL,
            (SoftDrop::Every(ticks), _) => Speed { step: 1, span: ticks.into() },
            (SoftDrop::Player, SoftDropSpeed::Instant) => Speed::INSTANT,
            (SoftDrop::Player, SoftDropSpeed::Times(times)) => {
                let a_row_a_second =
                    || Speed { step: self.rules().tick_rate.micros(), span: 1_000_000 };
                let base =
                    if self.gravity() == Speed::STILL { a_row_a_second() } else { self.gravity() };
                Speed { step: base.step.saturating_mul(times.into()), span: base.span }
            }
        }
    }
}

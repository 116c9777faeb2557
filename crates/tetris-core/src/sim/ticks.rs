//! What time does to the piece in play: gravity, soft drop, auto-shift and the lock delay.

use super::buttons::Buttons;
use super::host::Host;
use crate::rules::{SoftLock, Speed};

/// The sooner of two times, where `None` means never.
#[inline]
pub(crate) fn sooner(a: Option<u32>, b: Option<u32>) -> Option<u32> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.min(b)),
        _ => a.or(b),
    }
}

impl<H: Host> Ticks for H {}

pub(crate) trait Ticks: Buttons {
    /// Ticks until one of the piece's timers fires, at least 1. Underestimating is safe.
    #[inline(always)]
    fn ticks_until_piece_changes(&self) -> Option<u32> {
        let due = self.ticks_until_fall_or_lock();
        if self.pad().down().has_direction() { sooner(due, self.ticks_until_repeat()) } else { due }
    }

    #[inline(always)]
    fn ticks_until_fall_or_lock(&self) -> Option<u32> {
        let falling = self.falling();
        let mut due = if falling.start_delay > 0 {
            Some(falling.start_delay.into())
        } else if self.is_gravity_running() {
            self.gravity().ticks_to_row(falling.fall_count)
        } else {
            None
        };
        if self.is_soft_drop_running() {
            core::hint::cold_path();
            due = sooner(due, self.soft_speed().ticks_to_row(falling.soft_count));
        }
        if falling.is_resting() {
            if self.soft_drop_locks_on_contact() {
                return Some(1);
            }
            if let Some(delay) = self.rules().lock_delay(self.level()) {
                due = sooner(due, Some(delay.saturating_sub(falling.rested).max(1).into()));
            }
        }
        due
    }

    #[inline]
    fn ticks_until_repeat(&self) -> Option<u32> {
        let side = self.pad().direction(self.reading())?;
        self.can_shift(side).then(|| self.pad().until_repeat[side as usize].max(1).into())
    }

    /// Advances the piece's timers by `ticks`, during which none may fire but on the last. `short`
    /// is the same number, capped for the 16-bit timers.
    #[inline(always)]
    fn run_timers(&mut self, ticks: u32, short: u16) {
        if self.is_gravity_running() {
            self.falling_mut().fall_count = self.gravity().gain(self.falling().fall_count, ticks);
        }
        if self.is_soft_drop_running() {
            self.falling_mut().soft_count =
                self.soft_speed().gain(self.falling().soft_count, ticks);
        }
        if self.falling().start_delay > 0 {
            self.falling_mut().start_delay -= short;
            self.falling_mut().fall_count = self.falling().fall_count.min(self.gravity().span);
        }
        if self.falling().is_resting() {
            self.falling_mut().rested = self.falling().rested.saturating_add(short);
        }
    }

    /// Plays a tick on which a timer fires or a button is read.
    fn play_tick(&mut self, emit: &mut Self::Listener<'_>) {
        let was_counting = self.is_gravity_running();
        if !self.steer_for_tick(emit) {
            return;
        }
        let soft_speed = if self.pad().soft_dropping { self.soft_speed() } else { Speed::STILL };
        // A piece that has just moved off a ledge waits a full gravity interval before it falls.
        // Speeds of a row per tick or more still act on this tick.
        let (mut gravity_rows, mut soft_rows) =
            (self.gravity().rows_a_tick(), soft_speed.rows_a_tick());
        if self.falling().start_delay > 0 {
            gravity_rows = 0;
        } else if was_counting {
            let gravity = self.gravity();
            gravity_rows = gravity_rows.max(gravity.take_rows(&mut self.falling_mut().fall_count));
        }
        if self.pad().soft_dropping {
            soft_rows = soft_rows.max(soft_speed.take_rows(&mut self.falling_mut().soft_count));
        }
        if soft_rows > 0 && gravity_rows == 0 {
            self.falling_mut().fall_count = 0;
        } else if gravity_rows > 0 && !self.pad().soft_dropping && self.is_gravity_running() {
            self.break_soft_drop_run();
        }

        let (rows, room) =
            (gravity_rows.max(soft_rows), self.falling().active.rows_to_floor().into());
        self.fall(rows, soft_rows, emit);
        let by_rule = if self.rules().lock.trigger.is_failed_fall() {
            if rows > room && soft_rows <= room {
                self.forfeit_drop_point();
            }
            rows > room
        } else {
            self.rules()
                .lock_delay(self.level())
                .is_some_and(|delay| self.falling().rested >= delay)
        };
        let blocked = soft_rows > room && self.rules().drops.soft_lock == SoftLock::WhenBlocked;
        match self.falling().is_resting() {
            true if blocked || self.soft_drop_locks_on_contact() => self.lock_by_soft_drop(emit),
            true if by_rule => self.lock(emit),
            _ => self.settle(emit),
        }
    }

    fn soft_drop_locks_on_contact(&self) -> bool {
        self.pad().soft_dropping && self.rules().drops.soft_lock == SoftLock::OnContact
    }
}

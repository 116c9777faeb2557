//! One tick: the timers run, the buttons are read, and the piece is steered, falls and locks.

use tetris_core::Button;
use tetris_core::rules::{LockTrigger, Reading, ScoreSystem, SoftLock};

use super::Model;

impl Model {
    pub(super) fn play_tick(&mut self) {
        if self.falling.is_some() {
            self.run_timers();
        }
        self.charge();
        self.read_soft_drop();
        if self.falling.is_some() {
            self.play_piece();
        } else if self.ticks == self.enters_at {
            self.deal();
        }
        self.pad.pressed.clear();
    }

    fn run_timers(&mut self) {
        let (gravity, soft_speed) = (self.gravity(), self.soft_speed());
        let (ticks, resting) = (self.ticks, self.is_resting());
        let falling = self.falling.as_mut().unwrap();
        falling.fall_timer += gravity.gain();
        falling.soft_timer += if self.pad.soft_dropping { soft_speed.gain() } else { 0 };
        falling.rested += u32::from(resting);
        if ticks <= falling.first_fall_at {
            falling.fall_timer = falling.fall_timer.min(gravity.row());
        }
        self.restart_idle_timers();
    }

    fn feels_gravity(&self) -> bool {
        !self.is_resting() || self.rules.lock.trigger == LockTrigger::FailedFall
    }

    /// Zeroes the fall and soft-drop timers of a resting piece. A timer keeps running only if its
    /// blocked step would lock the piece.
    pub(super) fn restart_idle_timers(&mut self) {
        if !self.feels_gravity() {
            self.falling_mut().fall_timer = 0;
            if self.rules.drops.soft_lock != SoftLock::WhenBlocked {
                self.falling_mut().soft_timer = 0;
            }
        }
    }

    fn play_piece(&mut self) {
        if self.pad.pressed.contains(&Button::Hold) && self.hold() {
            return;
        }
        if self.pad.pressed.contains(&Button::SoftDrop) {
            self.falling_mut().first_fall_at = 0;
        }
        let [first, second]: [fn(&mut Self); 2] = match self.rules.controls.reading {
            Reading::Console => [Self::shift_for_tick, Self::turn_for_tick],
            _ => [Self::turn_for_tick, Self::shift_for_tick],
        };
        let pieces = self.pieces;
        for part in [first, second, Self::hard_drop_for_tick, Self::fall_for_tick] {
            if self.pieces == pieces && self.falling.is_some() {
                part(self);
            }
        }
    }

    fn hard_drop_for_tick(&mut self) {
        if self.pad.pressed.contains(&Button::HardDrop) {
            self.hard_drop();
        }
    }

    fn fall_for_tick(&mut self) {
        let (gravity, soft_speed) = (self.gravity(), self.soft_speed());
        let (hangs, soft_dropping) = (self.hangs(), self.pad.soft_dropping);
        let falling = self.falling_mut();
        let gravity_rows = if hangs { 0 } else { gravity.rows_due(&mut falling.fall_timer) };
        let soft_rows =
            if soft_dropping { soft_speed.rows_due(&mut falling.soft_timer) } else { 0 };
        if soft_rows > 0 && gravity_rows == 0 {
            falling.fall_timer = 0;
        }
        if gravity_rows > 0 && !soft_dropping && self.feels_gravity() {
            self.break_soft_drop();
        }
        let fell = self.soft_fall(soft_rows) + self.fall(gravity_rows.saturating_sub(soft_rows));

        let by_trigger = match self.rules.lock.trigger {
            LockTrigger::FailedFall => fell < gravity_rows.max(soft_rows),
            LockTrigger::Delay(delay) => {
                u64::from(self.falling_mut().rested)
                    >= self.delay(&self.tables.lock_delays, delay.into())
            }
            _ => false,
        };
        let by_soft_drop = match self.rules.drops.soft_lock {
            SoftLock::WhenBlocked => fell < soft_rows,
            SoftLock::OnContact => soft_dropping,
            _ => false,
        };
        let gravity_locks =
            self.rules.lock.trigger == LockTrigger::FailedFall && by_trigger && fell >= soft_rows;
        if gravity_locks
            && self.rules.scoring.system == ScoreSystem::Nes
            && self.has_correction("nes_drop_points")
        {
            let falling = self.falling_mut();
            falling.soft_rows = falling.soft_rows.saturating_sub(1);
        }
        match self.is_resting() {
            true if by_soft_drop => self.lock_by_soft_drop(),
            true if by_trigger => self.lock(),
            _ => self.settle(),
        }
    }
}

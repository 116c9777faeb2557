//! How pieces spawn, from the queue and from hold.

use tetris_core::rules::{BlockOut, LevelSystem, Reading};
use tetris_core::{Kind, Status};

use super::piece::Piece;
use super::{Falling, Model};

impl Model {
    pub(super) fn previews(&self) -> impl Iterator<Item = Kind> {
        self.queue.iter().copied().take(self.rules.previews.into())
    }

    pub(super) fn deal(&mut self) {
        let stopped = self.level % 100 == 99 || self.level == 998;
        if self.rules.levels.system == LevelSystem::Tgm && self.pieces > 0 && !stopped {
            self.level += 1;
        }
        if self.has_won() {
            self.status = Status::Won;
        } else if let Some(kind) = self.queue.pop_front().or_else(|| self.held.take()) {
            let holds = std::mem::take(&mut self.was_hold_pressed_early)
                && self.rules.initial_hold
                && self.can_hold();
            let instead = holds.then(|| self.held.or_else(|| self.queue.pop_front())).flatten();
            if instead.is_some() {
                (self.held, self.hold_used) = (Some(kind), true);
            }
            self.enter(instead.unwrap_or(kind));
        } else {
            self.status = Status::OutOfPieces;
        }
    }

    pub(super) fn can_hold(&self) -> bool {
        self.rules.hold && !self.hold_used
    }

    /// Uses hold, and returns whether the piece was swapped.
    pub(super) fn hold(&mut self) -> bool {
        self.can_hold() && self.swap_with_hold().map(|kind| self.enter(kind)).is_some()
    }

    /// Puts the piece in play into hold, and returns the kind that is to take its place.
    pub(super) fn swap_with_hold(&mut self) -> Option<Kind> {
        let kind = self.held.or_else(|| self.queue.pop_front())?;
        self.held = self.falling.take().map(|falling| falling.piece.kind);
        self.hold_used = true;
        Some(kind)
    }

    /// Where a piece spawns, or `None` if it blocks out.
    pub(super) fn entering(&self, kind: Kind) -> Option<Piece> {
        let spawned = self.spawned(kind);
        let turn = self.held_turn().filter(|_| self.rules.rotation.initial);
        let turned = turn.map(|turn| self.turned_in_place(spawned, turn));
        let piece = turned.filter(|&piece| self.fits(piece)).unwrap_or(spawned);
        if self.fits(piece) || self.rules.top_out.block_out == BlockOut::AtLock {
            return Some(piece);
        }
        let is_clutch = self.rules.spawn.clutch && self.clears_in_a_row > 0;
        (1..64).map(|rows| spawned.moved(0, rows)).find(|&raised| is_clutch && self.fits(raised))
    }

    fn enter(&mut self, kind: Kind) {
        let Some(piece) = self.entering(kind) else {
            self.status = Status::BlockOut;
            return;
        };
        self.spawned_at = self.ticks;
        let mut falling = Falling::new(piece);
        let hang = self.rules.delays.first_fall;
        if self.pieces == 0 && !self.hold_used && hang > 0 {
            falling.first_fall_at = u64::from(hang) + 1;
        }
        self.falling = Some(falling);
        self.cut_auto_shift();
        if self.rules.spawn.drop {
            self.fall(1);
        }
        match self.rules.controls.reading {
            Reading::Console => self.pad.soft_dropping = false,
            Reading::Arcade if !self.hangs() => _ = self.fall(self.gravity().whole_rows_a_tick()),
            _ => {}
        }
        self.sink();
        self.slide_if_charged();
        self.falling_mut().moves = 0;
    }
}

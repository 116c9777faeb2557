//! Locking a piece, and everything that happens before the next one spawns.

use core::borrow::Borrow;

use super::{Emit, Engine, Phase, finesse};
use crate::array::Array;
use crate::board::Grid;
use crate::rules::{BlockOut, Goal};
use crate::{Capacity, Event, Garbage, Outcome, Piece, PieceFactory, Rules, Spin, Status};

impl<F: PieceFactory, C: Capacity, R: Borrow<Rules>> Engine<F, C, R> {
    /// Locks the piece in play where it is.
    #[inline]
    pub(super) fn lock(&mut self, emit: Emit<'_>) {
        let (rules, board, falling) = (self.rules.borrow(), self.stack.board(), &self.falling);
        let (piece, spin) = (falling.active.piece, falling.active.spin);
        if rules.top_out.block_out == BlockOut::AtLock && !board.fits(piece) {
            return self.end(Status::BlockOut, emit);
        }
        if C::ONLY_STEERS {
            self.phase = Phase::Over(super::simulator::LOCKED);
            return;
        }
        if let Some(tally) = self.tally.as_mut().first_mut()
            && rules.judges_finesse()
            && finesse::is_fault(rules, board, falling)
        {
            tally.finesse_faults = tally.finesse_faults.saturating_add(1);
        }
        self.lock_piece(piece, spin, falling.soft_rows, emit);
    }

    /// Locks a piece that fits, clears rows, scores, and moves on to the next piece or the end.
    pub(super) fn lock_piece(
        &mut self,
        piece: Piece,
        spin: Spin,
        soft_rows: u8,
        emit: Emit<'_>,
    ) -> Outcome {
        let outcome = self.clear_and_score(piece, spin, soft_rows, emit);
        self.finish_lock(piece, outcome.row_mask, emit);
        outcome
    }

    // Not inlined on microcontrollers, so that its locals are off the call stack before the next
    // piece spawns.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn clear_and_score(
        &mut self,
        piece: Piece,
        spin: Spin,
        soft_rows: u8,
        emit: Emit<'_>,
    ) -> Outcome {
        let rules = self.rules.borrow();
        self.stack.lock_fitting(piece);
        let garbage_rows =
            if rules.versus.garbage_bonus > 0 { self.stack.garbage_rows() } else { 0 };
        let rows = self.stack.clear_rows(rules.hidden_cells_fall);
        let perfect_clear = rows != 0 && self.board().is_empty();
        let clears_garbage = rows & garbage_rows != 0;
        let mut outcome =
            Outcome { spin, row_mask: rows, perfect_clear, clears_garbage, ..Outcome::new(piece) };
        let level_before = self.progress.level;
        self.progress.count_lock(rules, &mut outcome, soft_rows);
        if outcome.attack > 0 {
            let is_opener = self.progress.pieces <= rules.versus.opener_pieces.into();
            outcome.sent = match self.extras.as_mut().first_mut().filter(|_| is_opener) {
                Some(extras) => self
                    .garbage
                    .cancel_in_opener(rules.packets(&outcome), &mut extras.opener_rows_sent),
                None => self.garbage.cancel(outcome.attack),
            };
        }
        if let Some(tally) = self.tally.as_mut().first_mut() {
            tally.count(&outcome);
        }
        self.hold_used = false;
        emit(Event::Locked(outcome));
        if self.progress.level != level_before {
            self.apply_new_level(emit);
        }
        outcome
    }

    /// Raises any garbage, and then ends the game or starts the delay before the next piece. `rows`
    /// is the mask of the rows that `piece` cleared.
    #[inline(always)]
    fn finish_lock(&mut self, piece: Piece, rows: u64, emit: Emit<'_>) {
        let risen = if rows == 0 { 0 } else { self.top_up_cheese() };
        if risen > 0 {
            emit(Event::GarbageRose(risen));
        }

        if self.progress.has_reached(self.rules()) {
            self.end(Status::Won, emit);
        } else if self.rules().locks_out(piece, rows) {
            self.end(Status::LockOut, emit);
        } else if rows == 0 && !self.garbage.is_empty() && !self.raise_garbage(emit) {
            self.end(Status::TopOut, emit);
        } else {
            // New cheese has pushed the stack up, so move the mask of clearing rows up to match.
            self.pause_after(piece, rows.unbounded_shl(risen.into()).max(rows), emit);
        }
    }

    #[inline]
    fn pause_after(&mut self, locked: Piece, rows: u64, emit: Emit<'_>) {
        let (rules, level) = (self.rules(), self.progress.level);
        let entry_delay = rules.entry_delay(level, locked);
        if rows != 0
            && let ticks_left @ 1.. = rules.clear_delay(level, self.progress.ticks, entry_delay)
        {
            self.phase =
                Phase::Clearing { ticks_left, entry_delay, rows: C::Grid::pack_rows(rows) };
        } else {
            self.await_entry(entry_delay, emit);
        }
    }

    pub(super) fn apply_new_level(&mut self, emit: Emit<'_>) {
        self.gravity = Array::filled(self.rules().speed(self.progress.level));
        emit(Event::LevelReached(self.progress.level));
    }

    #[inline(never)]
    pub(super) fn queue_garbage(&mut self, garbage: Garbage) {
        if self.status() == Status::Playing {
            self.garbage.push(garbage, self.rules().attack.garbage_wait);
        }
    }

    /// Adds the queued garbage that is ready to the stack, up to the rules' cap. Returns whether
    /// the stack stayed under the ceiling.
    fn raise_garbage(&mut self, emit: Emit<'_>) -> bool {
        let (mut risen, mut fits) = (0, true);
        let cap = self.rules().attack.garbage_cap;
        while let Some((rows, hole)) = self.garbage.take_ready(cap - risen) {
            fits &= self.stack.add_garbage(Garbage::new(rows.into(), hole));
            risen += rows;
        }
        if risen > 0 {
            if let Goal::Dig(_) | Goal::Cheese(_) = self.rules().goal {
                self.progress.rows_to_dig = self.progress.rows_to_dig.saturating_add(risen);
            }
            emit(Event::GarbageRose(risen));
        }
        fits
    }
}

//! Locking a piece, and everything that happens before the next one spawns.

use core::borrow::Borrow;

use super::hooks::HookEffects;
use super::{Emit, Engine, Hooks, Phase, finesse};
use crate::array::Array;
use crate::board::{Capacity, Garbage, Grid};
use crate::count::count_up;
use crate::event::{Event, Status};
use crate::factory::PieceFactory;
use crate::piece::{Piece, Spin};
use crate::rules::{BlockOut, Goal, Outcome, Rules};
use crate::sim::HAS_FAST_PATHS;

impl<F: PieceFactory, C: Capacity, R: Borrow<Rules>, H: Hooks<C>> Engine<F, C, R, H> {
    /// Locks the piece in play where it is.
    #[inline]
    pub(super) fn lock_falling(&mut self, emit: Emit<'_>) {
        let (rules, board, falling) = (self.rules.borrow(), self.stack.board(), &self.falling);
        let (piece, spin) = (falling.active.piece, falling.active.spin);
        if rules.top_out.block_out == BlockOut::AtLock && !board.fits(piece) {
            return self.finish(Status::BlockOut, emit);
        }
        if let Some(tally) = self.tally.value_mut()
            && rules.judges_finesse()
            && finesse::is_fault(rules, board, falling)
        {
            count_up!(tally.finesse_faults);
        }
        self.lock_piece(piece, spin, falling.soft_rows, None, emit);
    }

    /// Locks a piece that fits, clears rows, scores, and moves on to the next piece or the end.
    /// The outcome goes to `copy`, if there is one. Returning it would keep it on firmware's call
    /// stack while the randomizer runs.
    pub(super) fn lock_piece(
        &mut self,
        piece: Piece,
        spin: Spin,
        soft_rows: u8,
        copy: Option<&mut Outcome>,
        emit: Emit<'_>,
    ) {
        let (rows, have_hooks_cleared) = self.clear_and_score(piece, spin, soft_rows, copy, emit);
        self.finish_lock(piece, rows, have_hooks_cleared, emit);
    }

    /// Returns the mask of the rows that the piece cleared, and whether the hooks cleared any more.
    // Not inlined on microcontrollers, so that its locals are off the call stack before the next
    // piece spawns.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn clear_and_score(
        &mut self,
        piece: Piece,
        spin: Spin,
        soft_rows: u8,
        copy: Option<&mut Outcome>,
        emit: Emit<'_>,
    ) -> (u64, bool) {
        let spin = self.hooks.judge_spin(self.stack.board(), piece, spin);
        self.stack.lock_fitting(piece);
        let (level_before, queued) = (self.progress.level, self.garbage.rows().0);
        let (mut outcome, mut effects) =
            (Outcome { spin, ..Outcome::new(piece) }, HookEffects::default());
        self.run_hook(H::before_clear, &outcome, &mut effects, emit);

        let full_rows = self.rules().rows_to_clear(&self.stack, piece);
        let rows = if full_rows == 0 { 0 } else { full_rows & self.hooks.rows_to_clear(full_rows) };
        if rows != 0 {
            self.record_stack_before_clear();
        }
        let (rules, opener_rows_sent) = (self.rules.borrow(), self.opener_rows_sent.value_mut());
        let mut exchange =
            self.progress.exchange(queued, opener_rows_sent.as_deref().map_or(0, |&rows| rows));
        exchange.clear_rows(rules, &mut self.stack, rows, &mut outcome);
        if outcome.attack > 0 {
            opener_rows_sent.into_iter().for_each(|rows| *rows = exchange.opener_rows_sent);
        }
        (self.progress.streak, self.progress.pieces) = (exchange.streak, exchange.pieces);
        self.progress.count_lock(rules, &mut outcome, soft_rows);

        self.run_hook(H::after_clear, &outcome, &mut effects, emit);
        self.count_hook_effects(effects, &mut exchange, &mut outcome);
        if let Some(tally) = self.tally.value_mut() {
            tally.count(&outcome, self.other_pieces.value_mut());
        }
        self.hold_used = false;
        self.announce(Event::Locked(outcome), emit);
        if let cancelled @ 1.. = queued - exchange.garbage_queued {
            self.garbage.cancel(cancelled);
            self.announce(Event::GarbageCancelled(cancelled), emit);
        }
        if self.progress.level != level_before {
            self.apply_new_level(emit);
        }
        copy.into_iter().for_each(|copy| *copy = outcome);
        (outcome.row_mask, effects.has_cleared)
    }

    /// Raises any garbage, and then ends the game or starts the delay before the next piece. `rows`
    /// is the mask of the rows that `piece` cleared.
    #[inline(always)]
    fn finish_lock(&mut self, piece: Piece, rows: u64, have_hooks_cleared: bool, emit: Emit<'_>) {
        let risen = if rows == 0 && !have_hooks_cleared { 0 } else { self.top_up_cheese() };
        if risen > 0 {
            self.announce(Event::GarbageRose(risen), emit);
        }

        if self.progress.has_reached(self.rules()) {
            self.finish(Status::Won, emit);
        } else if self.rules().locks_out(piece, rows) {
            self.finish(Status::LockOut, emit);
        } else if rows == 0 && !self.garbage.is_empty() && !self.raise_garbage(emit) {
            self.finish(Status::TopOut, emit);
        } else if HAS_FAST_PATHS && self.rules().delays.are_none() {
            self.enter_next(false, emit);
        } else {
            self.pause_after(piece, rows, risen, emit);
        }
    }

    #[inline]
    fn pause_after(&mut self, locked: Piece, rows: u64, risen: u8, emit: Emit<'_>) {
        let (rules, level) = (self.rules(), self.progress.level);
        let entry_delay = rules.entry_delay(level, locked);
        if rows != 0
            && let ticks_left @ 1.. = rules.clear_delay(level, self.progress.ticks, entry_delay)
        {
            // New cheese has pushed the stack up, so move the mask of clearing rows up to match.
            let rows = if risen == 0 { rows } else { rows.unbounded_shl(risen.into()).max(rows) };
            self.phase =
                Phase::Clearing { ticks_left, entry_delay, rows: C::Grid::pack_rows(rows) };
            self.record_delay(ticks_left, risen);
        } else {
            self.await_entry(entry_delay, false, emit);
        }
    }

    pub(super) fn apply_new_level(&mut self, emit: Emit<'_>) {
        self.update_gravity();
        self.announce(Event::LevelReached(self.progress.level), emit);
    }

    #[inline(never)]
    pub(super) fn queue_garbage(&mut self, garbage: Garbage, emit: Emit<'_>) {
        if self.status() == Status::Playing && garbage.rows > 0 {
            self.garbage.push(garbage, self.rules().attack.garbage_wait);
            self.announce(Event::GarbageQueued(garbage.rows), emit);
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
            self.announce(Event::GarbageRose(risen), emit);
        }
        fits
    }
}

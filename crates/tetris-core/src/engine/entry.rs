//! Bringing pieces into play, from the queue and from hold.

use core::borrow::Borrow;

use super::{Emit, Engine, Falling, Phase};
use crate::array::Array;
use crate::rules::Reading;
use crate::{ActivePiece, Capacity, Event, Kind, Piece, PieceFactory, Rules, Status};

#[inline]
pub(super) fn spawn_pieces<C: Capacity>(rules: &Rules) -> C::Spawns {
    Array::from_fn(|index| rules.spawn_piece(Kind::ALL[index]))
}

impl<F: PieceFactory, C: Capacity, R: Borrow<Rules>> Engine<F, C, R> {
    #[inline]
    pub(super) fn await_entry(&mut self, delay: u16, emit: Emit<'_>) {
        if delay == 0 {
            self.enter_next(emit);
        } else {
            self.phase = Phase::Entering { ticks_left: delay };
        }
    }

    /// Spawns the next piece after a lock, unless the goal has been reached.
    #[inline]
    pub(super) fn enter_next(&mut self, emit: Emit<'_>) {
        if self.rules().levels.rises_on_entry(self.progress.level) {
            self.progress.level += 1;
            self.apply_new_level(emit);
        }
        if self.progress.has_reached(self.rules()) {
            return self.end(Status::Won, emit);
        }
        self.deal(emit);
    }

    /// Spawns the next piece from the queue, or the held piece if the queue has run out.
    pub(super) fn deal(&mut self, emit: Emit<'_>) {
        match self.take_from_queue().or_else(|| self.held.take()) {
            Some(kind) => self.spawn(kind, emit),
            None => self.end(Status::OutOfPieces, emit),
        }
    }

    /// Returns whether the piece was swapped.
    #[inline(never)]
    pub(super) fn hold(&mut self, emit: Emit<'_>) -> bool {
        let Some(kind) = self.swap_with_hold(emit) else { return false };
        self.spawn(kind, emit);
        true
    }

    /// Puts the piece in play into hold, if that is allowed, and returns the one that replaces it.
    pub(super) fn swap_with_hold(&mut self, emit: Emit<'_>) -> Option<Kind> {
        if !self.can_hold() {
            return None;
        }
        let incoming = self.held.or_else(|| self.take_from_queue())?;
        let outgoing = self.falling.active.piece.kind();
        (self.held, self.hold_used) = (Some(outgoing), true);
        emit(Event::Held(outgoing));
        Some(incoming)
    }

    #[inline]
    fn take_from_queue(&mut self) -> Option<Kind> {
        let kind = self.previews.pop().or_else(|| self.factory.next_piece())?;
        while self.previews.len() < self.rules().previews
            && let Some(next) = self.factory.next_piece()
        {
            self.previews.push(next);
        }
        Some(kind)
    }

    // Not inlined on microcontrollers, so that its locals take no call-stack space while the
    // randomizer runs.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn spawn(&mut self, kind: Kind, emit: Emit<'_>) {
        let Some(active) = self.entering(kind) else { return self.end(Status::BlockOut, emit) };
        self.falling = Falling::new(active);
        self.phase = Phase::Falling;
        if self.reading() == Reading::Console {
            self.pad.soft_dropping = false;
        }
        self.cut_auto_shift();
        emit(Event::Spawned(kind));

        let first_fall = self.rules().delays.first_fall;
        if first_fall > 0 && self.progress.pieces == 0 && !self.hold_used {
            self.falling.hang = first_fall + 1;
        } else if self.reading() == Reading::Arcade {
            self.fall(self.gravity().rows_a_tick(), 0, emit);
        }
        // A piece must never lock as it spawns, or endless pieces could spawn and lock in one tick.
        self.apply_instant_moves(emit);
        self.falling.active.moves_spent = 0;
    }

    /// The piece as it would spawn now, or `None` if that would be a block out.
    #[inline(always)]
    pub(super) fn entering(&self, kind: Kind) -> Option<ActivePiece> {
        ActivePiece::enter(self.rules(), self.board(), self.with_initial_turn(kind))
    }

    /// The piece at its spawn position. It is already turned if the rules have initial rotation
    /// (IRS), a turn button is held and the turned piece fits.
    #[inline(always)]
    fn with_initial_turn(&self, kind: Kind) -> Piece {
        let rules = self.rules();
        let known = self.spawns.as_ref().get(kind as usize).copied();
        let piece = known.unwrap_or_else(|| rules.spawn_piece(kind));
        if !rules.rotation.initial {
            return piece;
        }
        let turned = self.pad.down().turn(rules).map(|turn| rules.turn_in_place(piece, turn));
        turned.filter(|&turned| self.board().fits(turned)).unwrap_or(piece)
    }
}

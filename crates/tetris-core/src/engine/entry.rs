//! Bringing pieces into play, from the queue and from hold.

use core::borrow::Borrow;

use super::{Emit, Engine, Falling, Phase};
use crate::rules::{BlockOut, Reading};
use crate::{Capacity, Event, Kind, Piece, PieceFactory, Rules, Status};

impl<F: PieceFactory, C: Capacity, R: Borrow<Rules>> Engine<F, C, R> {
    #[inline]
    pub(super) fn await_entry(&mut self, delay: u16, emit: Emit<'_>) {
        if delay == 0 {
            self.enter_next(emit);
        } else {
            self.phase = Phase::Entering { ticks_left: delay };
        }
    }

    /// Brings in the piece that follows a lock.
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

    /// Brings in the next piece of the queue, or when that has run out, the held one.
    pub(super) fn deal(&mut self, emit: Emit<'_>) {
        match self.draw().or_else(|| self.held.take()) {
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
        let incoming = self.held.or_else(|| self.draw())?;
        let outgoing = self.falling.piece.kind();
        (self.held, self.hold_used) = (Some(outgoing), true);
        emit(Event::Held(outgoing));
        Some(incoming)
    }

    #[inline]
    fn draw(&mut self) -> Option<Kind> {
        let kind = self.previews.pop().or_else(|| self.factory.next_piece())?;
        while self.previews.len() < self.rules().previews
            && let Some(next) = self.factory.next_piece()
        {
            self.previews.push(next);
        }
        Some(kind)
    }

    fn spawn(&mut self, kind: Kind, emit: Emit<'_>) {
        let mut piece = self.entering(kind);
        let floor = match self.board().floor_if_fits(piece) {
            Some(floor) => floor,
            None if self.rules().top_out.block_out == BlockOut::AtLock => {
                self.board().dropped(piece).y
            }
            None => return self.end(Status::BlockOut, emit),
        };
        piece.y -= u8::from(self.rules().spawn.drop && piece.y > floor);
        self.falling = Falling::new(piece, floor);
        self.phase = Phase::Falling;
        if self.reading() == Reading::Console {
            self.pad.soft_dropping = false;
        }
        emit(Event::Spawned(kind));

        let first_fall = self.rules().delays.first_fall;
        if first_fall > 0 && self.progress.pieces == 0 && !self.hold_used {
            self.falling.hang = first_fall + 1;
        } else if self.reading() == Reading::Arcade {
            self.fall(self.gravity.rows_a_tick(), 0, emit);
        }
        // Nothing may lock a piece as it enters, or a game could run for ever within one tick.
        self.follow_instant_forces(emit);
        self.falling.moves_spent = 0;
    }

    /// The piece where it enters, turned if the rules have initial rotation and a turn is held.
    #[inline(always)]
    pub(super) fn entering(&self, kind: Kind) -> Piece {
        let rules = self.rules();
        let piece = rules.spawn_piece(kind);
        if !rules.rotation.initial {
            return piece;
        }
        let turned = self.pad.down().turn(rules).map(|turn| rules.rotation.in_place(piece, turn));
        turned.filter(|&turned| self.board().fits(turned)).unwrap_or(piece)
    }
}

//! Bringing pieces into play, from the queue and from hold.

use core::borrow::Borrow;

use super::{Emit, Engine, Falling, Hooks, Phase};
use crate::array::Array;
use crate::board::Capacity;
use crate::event::{Event, Status};
use crate::factory::PieceFactory;
use crate::piece::{Kind, Kinds, Piece};
use crate::rules::Rules;
use crate::sim::ActivePiece;
use crate::sim::moves::Moves;

#[inline]
pub(crate) fn spawn_pieces<C: Capacity>(rules: &Rules) -> C::PerKind<Piece> {
    Array::from_fn(|index| rules.spawn_piece(Kind::ALL[index]))
}

impl<F: PieceFactory, C: Capacity, R: Borrow<Rules>, H: Hooks<C>> Engine<F, C, R, H> {
    /// Starts the entry delay, if there is one. `has_waited` is as for `enter_next`.
    #[inline]
    pub(super) fn await_entry(&mut self, delay: u16, has_waited: bool, emit: Emit<'_>) {
        if delay == 0 {
            self.enter_next(has_waited, emit);
        } else {
            self.phase = Phase::Entering { ticks_left: delay };
            self.record_delay(delay, 0);
        }
    }

    /// Spawns the next piece after a lock, unless the goal has been reached. The lock has checked
    /// the goal, so only a new level or having waited since then can reach it.
    #[cfg_attr(not(target_os = "none"), inline(never))]
    pub(super) fn enter_next(&mut self, has_waited: bool, emit: Emit<'_>) {
        let rises = self.rules().levels.rises_on_entry(self.progress.level);
        if rises {
            self.progress.level += 1;
            self.apply_new_level(emit);
        }
        if (rises || has_waited) && self.progress.has_reached(self.rules()) {
            return self.finish(Status::Won, emit);
        }
        self.deal(emit);
    }

    /// Spawns the next piece from the queue, or the held piece if the queue has run out.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn deal(&mut self, emit: Emit<'_>) {
        let mut kind = match self.take_from_queue() {
            Ok(kind) => kind,
            Err(Status::OutOfPieces) if let Some(kind) = self.held.take() => kind,
            Err(status) => return self.finish(status, emit),
        };
        if self.rules().initial_hold && self.pad.holds_on_entry() {
            core::hint::cold_path();
            self.pad.set_holds_on_entry(false);
            kind = self.swap_with_hold(kind, emit).unwrap_or(kind);
            if self.status() != Status::Playing {
                return;
            }
        }
        self.spawn(kind, emit);
    }

    /// Puts `outgoing` into hold, if that is allowed, and returns the piece that replaces it.
    pub(super) fn swap_with_hold(&mut self, outgoing: Kind, emit: Emit<'_>) -> Option<Kind> {
        if !self.can_hold() {
            return None;
        }
        let incoming = match self.held.map_or_else(|| self.take_from_queue(), Ok) {
            Ok(kind) => kind,
            Err(Status::OutOfPieces) => return None,
            Err(status) => {
                self.finish(status, emit);
                return None;
            }
        };
        (self.held, self.hold_used) = (Some(outgoing), true);
        self.announce(Event::Held(outgoing), emit);
        Some(incoming)
    }

    /// The next piece, or the status that the game has for want of one.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn take_from_queue(&mut self) -> Result<Kind, Status> {
        let taken = self.previews.pop().map_or_else(|| self.draw(), Ok)?;
        self.fill_previews()?;
        Ok(taken)
    }

    #[inline(always)]
    pub(super) fn fill_previews(&mut self) -> Result<(), Status> {
        for place in self.previews.len()..self.rules().previews {
            match self.draw() {
                Ok(kind) => self.previews.put(place, kind),
                Err(Status::OutOfPieces) => break,
                Err(status) => return Err(status),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn draw(&mut self) -> Result<Kind, Status> {
        let kind = self.factory.next_piece().ok_or(Status::OutOfPieces)?;
        let kinds = if C::ANY_PIECES { self.rules().kinds() } else { Kinds::TETROMINOES };
        if kinds.contains(kind) { Ok(kind) } else { Err(Status::UnknownPiece) }
    }

    // Not inlined on microcontrollers, so that its locals take no call-stack space while the
    // randomizer runs.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn spawn(&mut self, kind: Kind, emit: Emit<'_>) {
        match self.entering(self.spawn_piece(kind)) {
            Some(active) => self.put_in_play(kind, active, emit),
            None => self.spawn_blocked(kind, emit),
        }
    }

    #[cfg_attr(target_os = "none", inline(always))]
    #[cfg_attr(not(target_os = "none"), cold)]
    fn spawn_blocked(&mut self, kind: Kind, emit: Emit<'_>) {
        match self.spawn_raised_after_clear(kind) {
            Some(active) => self.put_in_play(kind, active, emit),
            None => self.finish(Status::BlockOut, emit),
        }
    }

    #[inline(always)]
    fn put_in_play(&mut self, kind: Kind, active: ActivePiece, emit: Emit<'_>) {
        if self.rules().gravity_growth.per_second > 0 {
            self.update_gravity();
        }
        self.phase = Phase::Falling;
        self.falling = Falling::new(active);
        self.announce(Event::Spawned(kind), emit);
        self.start_piece(|game| game.progress.pieces == 0 && !game.hold_used, emit);
    }

    /// Whether a piece of this kind could spawn now.
    pub(super) fn can_spawn(&self, kind: Kind) -> bool {
        self.entering(self.spawn_piece(kind))
            .or_else(|| self.spawn_raised_after_clear(kind))
            .is_some()
    }

    #[inline(always)]
    fn spawn_piece(&self, kind: Kind) -> Piece {
        let known = self.spawns.as_ref().get(kind as usize).copied();
        known.unwrap_or_else(|| self.rules().spawn_piece(kind))
    }

    #[inline(always)]
    fn spawn_raised_after_clear(&self, kind: Kind) -> Option<ActivePiece> {
        let (rules, board) = (self.rules(), self.board());
        let may_climb = rules.spawn.clutch && self.progress.streak.clears_in_a_row() > 0;
        let raised = may_climb.then(|| rules.clutched(board, self.spawn_piece(kind)))??;
        Some(ActivePiece::at(board, raised))
    }

    #[inline]
    pub(super) fn update_gravity(&mut self) {
        let (rules, progress) = (self.rules.borrow(), &self.progress);
        self.gravity = Array::from_fn(|_| rules.speed_at(progress.level, progress.ticks));
    }
}

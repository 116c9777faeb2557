//! Locking a piece at a target without button input, for bots and machine learning.

use core::borrow::Borrow;
use core::fmt;

use super::{Emit, Engine, Hooks};
use crate::board::Capacity;
use crate::event::{Event, Status};
use crate::factory::PieceFactory;
use crate::game::Game;
use crate::piece::{Kind, Placement, Spin};
use crate::rules::{Outcome, Rules};
use crate::sim::host::Host;

/// Why [`Engine::place`] refused a placement. The game is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaceError {
    /// The game has ended.
    GameOver,
    /// A line clear or entry delay is running. See
    /// [`Game::wait_for_piece`](crate::Game::wait_for_piece).
    NoPiece,
    /// This kind is not the piece in play, and using hold would not bring it into play.
    WrongKind(Kind),
    /// The piece would overlap the stack or leave the board.
    Blocked,
    /// The piece would not rest on anything.
    Floating,
    /// No turn could bring the piece to that position with that spin.
    ImpossibleSpin,
}

impl fmt::Display for PlaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => f.write_str("the game has ended"),
            Self::NoPiece => f.write_str("no piece is in play yet"),
            Self::WrongKind(kind) => {
                write!(f, "{kind} is not the current piece and is not available through hold")
            }
            Self::Blocked => f.write_str("the piece would overlap the stack or leave the board"),
            Self::Floating => f.write_str("the piece would be floating in mid-air"),
            Self::ImpossibleSpin => f.write_str("no rotation into that position gives that spin"),
        }
    }
}

impl core::error::Error for PlaceError {}

impl<F: PieceFactory, C: Capacity, R: Borrow<Rules>, H: Hooks<C>> Engine<F, C, R, H> {
    /// Locks a piece at a target, without button input. The piece must rest on the stack or the
    /// floor there. No drop points are scored.
    ///
    /// If the placement's kind is not the piece in play, hold is used first: see
    /// [`View::kind_from_hold`](crate::View::kind_from_hold). The engine does not check that the
    /// target is reachable. That is a move generator's job.
    ///
    /// To place a piece in any other [`Game`], send [`Input::Place`](crate::Input::Place). The game
    /// emits `Event::Locked` if it accepts the placement.
    ///
    /// A bot that drops each piece where it lands lowest:
    ///
    /// ```
    /// use tetris_core::{Engine, Game, Mode, Orientation, Rules};
    ///
    /// let mut game = Engine::new(Rules::nes().in_mode(Mode::Endless), 3)?;
    /// for _ in 0..20 {
    ///     game.wait_for_piece();
    ///     let Some(piece) = game.view().piece() else { break };
    ///     let (rules, board) = (game.rules(), game.board());
    ///     let shapes = Orientation::ALL.map(|facing| rules.shape(piece.kind(), facing));
    ///     let starts = (0..rules.width).flat_map(|x| shapes.map(|shape| shape.at(x, rules.height)));
    ///     let landings = starts.filter(|&start| board.fits(start)).map(|start| board.dropped(start));
    ///     let Some(lowest) = landings.min_by_key(|landing| landing.y()) else { break };
    ///     assert_eq!(game.place(lowest.into())?.piece, lowest);
    /// }
    /// assert_eq!(game.view().pieces(), 20);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn place(&mut self, placement: Placement) -> Result<Outcome, PlaceError> {
        self.place_and_emit(placement, &mut Event::ignore)
    }

    #[inline(never)]
    pub(super) fn place_if_valid(&mut self, placement: Placement, emit: Emit<'_>) {
        _ = self.place_and_emit(placement, emit);
    }

    fn place_and_emit(
        &mut self,
        placement: Placement,
        emit: Emit<'_>,
    ) -> Result<Outcome, PlaceError> {
        let Placement { kind, y, spin, .. } = placement;
        if !self.is_falling() {
            let playing = self.status() == Status::Playing;
            return Err(if playing { PlaceError::NoPiece } else { PlaceError::GameOver });
        }
        let needs_hold = kind != self.falling.active.piece.kind();
        if needs_hold && self.kind_from_hold() != Some(kind) {
            return Err(PlaceError::WrongKind(kind));
        }
        let piece = self.rules().piece(placement);
        if self.board().floor_if_fits(piece).ok_or(PlaceError::Blocked)? != y {
            return Err(PlaceError::Floating);
        }
        if spin != Spin::None && !self.rules().can_spin_into(self.board(), piece, spin) {
            return Err(PlaceError::ImpossibleSpin);
        }
        if needs_hold && self.swap_with_hold(self.falling.active.piece.kind(), emit).is_none() {
            return Err(PlaceError::GameOver);
        }
        let mut outcome = Outcome::new(piece);
        self.lock_piece(piece, spin, 0, Some(&mut outcome), emit);
        Ok(outcome)
    }

    /// The kind that using hold would bring into play, if the player can see it and it has room to
    /// spawn.
    fn kind_from_hold(&self) -> Option<Kind> {
        self.view().kind_from_hold().filter(|&kind| self.can_spawn(kind))
    }
}

//! Changing a game while it runs.

use core::borrow::{Borrow, BorrowMut};
use core::{fmt, mem};

use super::builder::check_held;
use super::{Engine, Falling};
use crate::board::{Board, Capacity, Stack};
use crate::error::SetupError;
use crate::factory::PieceFactory;
use crate::piece::{Kind, Piece, Spin};
use crate::rules::{BlockOut, Gravity, Rules};
use crate::sim::ActivePiece;
use crate::sim::handling::{Handling, TickHandling};
use crate::sim::host::Host;
use crate::sim::moves::Moves;

/// Why an edit of an [`Engine`] was refused. The game is unchanged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditError {
    /// No piece is in play: a delay is running, or the game has ended.
    NoPiece,
    /// The piece in play would overlap the stack or leave the board.
    Blocked,
    /// The piece's shape is not one of the rules' own.
    WrongShape,
    /// The score is above the rules' cap. The value is the cap.
    AboveCap(u64),
    /// The value is invalid, and would also be refused when setting up a game.
    Invalid(SetupError),
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPiece => f.write_str("no piece is in play"),
            Self::Blocked => {
                f.write_str("the piece in play would overlap the stack or leave the board")
            }
            Self::WrongShape => f.write_str("the piece is not from the rules' rotation table"),
            Self::AboveCap(cap) => write!(f, "the score must be at most {cap}"),
            Self::Invalid(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for EditError {}

impl From<SetupError> for EditError {
    fn from(error: SetupError) -> Self {
        Self::Invalid(error)
    }
}

/// Editing a running game. Edits emit no events. They never lock a piece, end a game or resume one
/// that has ended.
///
/// A replay records inputs, but not edits. To record a game with edits, make the edits in a wrapper
/// that implements [`Game`](crate::Game), and play the replay back through the same wrapper.
impl<F: PieceFactory, C: Capacity, R: Borrow<Rules>> Engine<F, C, R> {
    /// Replaces the locked cells with a copy of `stack`, whose width must match the rules. Any full
    /// rows in it clear when the next piece locks.
    ///
    /// ```
    /// use tetris_core::{Cell, Engine, Game, Rules};
    ///
    /// let mut game = Engine::new(Rules::guideline(), 1)?;
    /// let mut stack = game.stack().clone();
    /// stack.set(4, 9, Some(Cell::Garbage));
    /// game.set_stack(&stack)?;
    /// assert_eq!(game.view().ghost().unwrap().y(), 10);
    /// # Ok::<(), tetris_core::EditError>(())
    /// ```
    pub fn set_stack(&mut self, stack: &Stack<impl Capacity>) -> Result<(), EditError> {
        let stack = self.rules().stack(Some(stack))?;
        if self.is_falling() && stack != self.stack {
            let active = self.falling.active;
            check_place(self.rules(), stack.board(), active.piece)?;
            let floor = stack.board().dropped(active.piece).y;
            self.falling.active = ActivePiece { floor, spin: Spin::None, ..active };
        }
        self.stack = stack;
        self.settle_after_edit();
        Ok(())
    }

    /// Replaces the piece in play, and resets its timers and move count.
    ///
    /// ```
    /// use tetris_core::{Engine, Game, Kind, Rules};
    ///
    /// let mut game = Engine::new(Rules::guideline(), 1)?;
    /// game.set_piece(game.rules().spawn_piece(Kind::I))?;
    /// assert_eq!(game.view().piece().unwrap().kind(), Kind::I);
    /// # Ok::<(), tetris_core::EditError>(())
    /// ```
    pub fn set_piece(&mut self, piece: Piece) -> Result<(), EditError> {
        if !self.is_falling() {
            return Err(EditError::NoPiece);
        }
        if !self.rules().kinds().contains(piece.kind()) || self.rules().piece(piece.into()) != piece
        {
            return Err(EditError::WrongShape);
        }
        check_place(self.rules(), self.board(), piece)?;
        self.falling = Falling::new(ActivePiece::at(self.board(), piece));
        self.settle_after_edit();
        Ok(())
    }

    /// Sets or removes the held piece, and makes hold available again.
    pub fn set_held(&mut self, held: Option<Kind>) -> Result<(), EditError> {
        check_held(self.rules(), held)?;
        (self.held, self.hold_used) = (held, false);
        Ok(())
    }

    /// Sets the score, which must be within the rules' [cap](Rules::score_cap).
    pub fn set_score(&mut self, score: u64) -> Result<(), EditError> {
        check_score(self.rules(), score)?;
        self.progress.score = score;
        Ok(())
    }

    /// Sets the player's handling. Buttons that are held stay held.
    pub fn set_handling(&mut self, handling: Handling) -> Result<(), EditError> {
        handling.soft_drop.validate()?;
        self.pad.set_handling(TickHandling::new(self.rules(), &handling));
        self.falling.soft_count = 0;
        self.settle_after_edit();
        Ok(())
    }

    /// Sets the gravity. This modifies the rules, so the engine must own them. The piece in play
    /// loses its progress towards the next row.
    pub fn set_gravity(&mut self, gravity: Gravity) -> Result<(), EditError>
    where
        R: BorrowMut<Rules>,
    {
        let rules: &mut Rules = self.rules.borrow_mut();
        let before = mem::replace(&mut rules.gravity, gravity);
        rules.validate().inspect_err(|_| rules.gravity = before)?;
        self.update_gravity();
        (self.falling.fall_count, self.falling.soft_count) = (0, 0);
        self.settle_after_edit();
        Ok(())
    }

    /// Applies instant falls and shifts after an edit. Under 20G, for example, a piece must never
    /// be seen in mid-air.
    fn settle_after_edit(&mut self) {
        if self.is_falling() {
            self.apply_instant_moves(&mut |_| {});
        }
    }
}

/// Checks that a piece in play is inside the board. It may overlap the stack only if the rules
/// check for block out at the lock instead of at spawn.
pub(crate) fn check_place<C: Capacity>(
    rules: &Rules,
    board: &Board<C>,
    piece: Piece,
) -> Result<(), EditError> {
    let may_overlap = rules.top_out.block_out == BlockOut::AtLock;
    let is_allowed = if may_overlap { board.contains(piece) } else { board.fits(piece) };
    if is_allowed { Ok(()) } else { Err(EditError::Blocked) }
}

pub(crate) fn check_score(rules: &Rules, score: u64) -> Result<(), EditError> {
    let cap = rules.max_points();
    if score <= cap { Ok(()) } else { Err(EditError::AboveCap(cap)) }
}

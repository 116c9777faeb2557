//! Changing a game while it runs.

use core::borrow::Borrow;
use core::fmt;

use super::builder::check_held;
use super::{Engine, Falling, Hooks, Phase, Previews, Progress};
use crate::array::Array;
use crate::board::{Board, Capacity, Stack};
use crate::error::{SetupError, check_range};
use crate::event::{Event, Status};
use crate::factory::PieceFactory;
use crate::piece::{Kind, Piece, Spin};
use crate::rules::{BlockOut, MAX_PREVIEWS, Rules};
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
    /// The game has ended.
    GameOver,
    /// The game has not ended.
    NotOver,
    /// The game would be at its goal. To win it, use [`Engine::end`].
    GoalReached,
    /// The game would have a piece of this kind, and its rules would not.
    UnknownPiece(Kind),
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
            Self::GameOver => f.write_str("the game has ended"),
            Self::NotOver => f.write_str("the game has not ended"),
            Self::GoalReached => f.write_str("the game would be at its goal"),
            Self::UnknownPiece(kind) => write!(f, "{kind} is not a piece of the rules"),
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

/// Editing a running game. The `set_` methods emit no events. They never lock a piece or resume
/// a game that has ended. `set_previews` and `set_rules` refill the previews, which ends the game if
/// the factory deals a kind that the rules lack.
///
/// A replay records inputs, but not edits. To record a game with edits, make the edits in a wrapper
/// that implements [`Game`](crate::Game), and play the replay back through the same wrapper.
impl<F: PieceFactory, C: Capacity, R: Borrow<Rules>, H: Hooks<C>> Engine<F, C, R, H> {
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

    /// Sets the level, which must be between the rules' first and last. Under
    /// [`LevelSystem::Guideline`](crate::rules::LevelSystem), the next clear raises it to at least
    /// the level that the lines have earned.
    pub fn set_level(&mut self, level: u32) -> Result<(), EditError> {
        check_range("level", level, self.rules().levels.range())?;
        self.set_progress(Progress { level, ..self.progress })?;
        self.restart_gravity();
        Ok(())
    }

    /// Sets the count of rows cleared. The level follows at the next clear.
    pub fn set_lines(&mut self, lines: u32) -> Result<(), EditError> {
        self.set_progress(Progress { lines, ..self.progress })
    }

    fn set_progress(&mut self, progress: Progress) -> Result<(), EditError> {
        if self.status() == Status::Playing && progress.has_reached(self.rules()) {
            return Err(EditError::GoalReached);
        }
        self.progress = progress;
        Ok(())
    }

    /// Replaces the previews with up to eight pieces. All of them are shown, and the factory makes up
    /// any that the rules show besides.
    pub fn set_previews(&mut self, kinds: &[Kind]) -> Result<(), EditError> {
        let count = u32::try_from(kinds.len()).unwrap_or(u32::MAX);
        check_range("previews", count, 0..=MAX_PREVIEWS.into())?;
        check_kinds(self.rules(), kinds.iter().copied())?;
        self.previews = Previews::of(kinds.iter().copied());
        self.fill_previews_after_edit();
        Ok(())
    }

    /// Ends the game with this status, such as [`Status::Won`] or [`Status::Lost`], and emits
    /// [`Event::Ended`]. The piece in play is discarded.
    pub fn end(&mut self, status: Status, emit: &mut dyn FnMut(Event)) -> Result<(), EditError> {
        if self.status() != Status::Playing {
            return Err(EditError::GameOver);
        } else if status == Status::Playing {
            return Err(
                SetupError::conflict("status", "must not be `Playing` to end a game").into()
            );
        }
        self.finish(status, emit);
        Ok(())
    }

    /// Goes on with a game that has ended: the next piece spawns. First make room for every kind of
    /// piece with [`set_stack`](Self::set_stack), or move the goal with [`set_rules`](Self::set_rules).
    ///
    /// ```
    /// use tetris_core::{EditError, Engine, Game, Rules, Stack};
    ///
    /// let mut game = Engine::new(Rules::guideline(), 1)?;
    /// game.wait(u32::MAX);
    /// assert_eq!(game.revive(&mut |_| {}), Err(EditError::Blocked));
    /// game.set_stack(&<Stack>::new(10, 20)?)?;
    /// game.revive(&mut |_| {})?;
    /// assert!(game.view().piece().is_some());
    /// # Ok::<(), EditError>(())
    /// ```
    pub fn revive(&mut self, emit: &mut dyn FnMut(Event)) -> Result<(), EditError> {
        let rules = self.rules();
        if self.status() == Status::Playing {
            return Err(EditError::NotOver);
        } else if self.progress.has_reached(rules) {
            return Err(EditError::GoalReached);
        } else if !rules.kinds().all(|kind| self.board().fits(rules.spawn_piece(kind))) {
            return Err(EditError::Blocked);
        }
        self.pad.set_holds_on_entry(false);
        (self.phase, self.hold_used) = (Phase::Falling, false);
        self.deal(emit);
        Ok(())
    }

    /// Looks up the speed again. If it has changed, the piece in play loses its progress towards the
    /// next row.
    pub(super) fn restart_gravity(&mut self) {
        let before = self.gravity.value().copied();
        self.update_gravity();
        if before.is_none() || before != self.gravity.value().copied() {
            (self.falling.fall_count, self.falling.soft_count) = (0, 0);
        }
        self.settle_after_edit();
    }

    /// A factory that deals a kind which the rules lack ends the game, here as anywhere.
    pub(super) fn fill_previews_after_edit(&mut self) {
        if self.status() == Status::Playing
            && let Err(status) = self.fill_previews()
        {
            self.finish(status, &mut Event::ignore);
        }
    }

    /// Applies instant falls and shifts after an edit. Under 20G, for example, a piece must never
    /// be seen in mid-air.
    fn settle_after_edit(&mut self) {
        if self.is_falling() {
            self.apply_instant_moves(&mut Event::ignore);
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

pub(super) fn check_kinds(
    rules: &Rules,
    kinds: impl IntoIterator<Item = Kind>,
) -> Result<(), EditError> {
    let unknown = kinds.into_iter().find(|&kind| !rules.kinds().contains(kind));
    unknown.map_or(Ok(()), |kind| Err(EditError::UnknownPiece(kind)))
}

pub(crate) fn check_score(rules: &Rules, score: u64) -> Result<(), EditError> {
    let cap = rules.max_points();
    if score <= cap { Ok(()) } else { Err(EditError::AboveCap(cap)) }
}

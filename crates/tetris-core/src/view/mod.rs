//! The read-only view of a game that front ends draw from.

mod animation;
mod building;

use core::time::Duration;

pub(crate) use self::animation::ShownDelay;
pub use self::animation::{Delay, Timer};
use crate::board::{Capacity, Cell, Cells, Stack, rows_below};
use crate::engine::previews::Previews;
use crate::engine::progress::Progress;
use crate::error::SetupError;
use crate::event::Status;
use crate::piece::{Kind, Piece};
use crate::rules::{Ghost, Rules, Speed};
use crate::sim::host::Falling;
use crate::sim::pad::Pad;
use crate::sim::{Exchange, PieceState, Streak};
use crate::stats::{Counts, Grade, OtherPieces, Rate, Tally};

/// What to draw in one square of the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing.
    Empty,
    /// A cell of the stack.
    Locked(Cell),
    /// A cell of the piece in play.
    Falling(Kind),
    /// Where the piece in play would land.
    Ghost(Kind),
    /// Part of a full row, during the line clear delay. [`View::cleared_cell`] has its colour.
    Clearing,
}

/// Everything that the player is allowed to see of a game at one moment. A front end needs nothing
/// else to draw the game.
///
/// ```
/// use tetris_core::{Engine, Game, Rules, Tile};
///
/// let game = Engine::new(Rules::guideline(), 1)?;
/// let view = game.view();
/// for y in (0..view.height()).rev() {
///     let row = (0..view.width()).map(|x| if view.tile(x, y) == Tile::Empty { '.' } else { '#' });
///     println!("{}", row.collect::<String>());
/// }
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Debug)]
pub struct View<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) stack: &'a dyn Cells,
    pub(crate) tally: Option<&'a Counts>,
    pub(crate) other_pieces: Option<&'a OtherPieces>,
    pub(crate) progress: Progress,
    pub(crate) status: Status,
    pub(crate) piece: Option<Piece>,
    pub(crate) floor: u8,
    /// The parts of a [`PieceState`]. Few callers need it, so it is assembled only on request.
    pub(crate) steering: Option<(&'a Falling, &'a Pad, Speed)>,
    pub(crate) previews: Previews,
    pub(crate) held: Option<Kind>,
    pub(crate) can_hold: bool,
    pub(crate) clearing: u64,
    pub(crate) delay: Option<ShownDelay<'a>>,
    pub(crate) garbage_queued: u32,
    pub(crate) garbage_ready: u32,
    pub(crate) opener_rows_sent: u32,
    pub(crate) cheese_to_come: u32,
    pub(crate) ticks_until_change: Option<u32>,
}

/// The playfield, the pieces and incoming garbage.
impl<'a> View<'a> {
    /// The rules being played.
    #[inline]
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u8 {
        self.rules.width
    }

    /// The number of visible rows. Pieces can also be in the hidden rows above these.
    #[inline]
    pub fn height(&self) -> u8 {
        self.rules.height
    }

    /// What to draw at `(x, y)`. During the line clear delay, full rows show as [`Tile::Clearing`]
    /// and the rows above them have not yet fallen.
    pub fn tile(&self, x: u8, y: u8) -> Tile {
        if let Some(piece) = self.piece.filter(|piece| piece.covers(x, y)) {
            return Tile::Falling(piece.kind());
        }
        if let Some(ghost) = self.ghost().filter(|ghost| ghost.covers(x, y)) {
            return Tile::Ghost(ghost.kind());
        }
        if self.is_clearing(y) && x < self.width() {
            return Tile::Clearing;
        }
        self.cell(x, self.row_after_clear(y)).map_or(Tile::Empty, Tile::Locked)
    }

    #[inline(always)]
    fn is_clearing(&self, y: u8) -> bool {
        self.clearing.unbounded_shr(y.into()) & 1 != 0
    }

    /// Where the tiles of row `y` will be when the line clear delay ends.
    #[inline(always)]
    fn row_after_clear(&self, y: u8) -> u8 {
        let falls = y < self.height() || self.rules.hidden_cells_fall;
        let fallen = if falls { (self.clearing & rows_below(y)).count_ones() as u8 } else { 0 };
        y - fallen
    }

    /// The locked cell at `(x, y)`, if any. Unlike in [`tile`](Self::tile), full rows are removed
    /// as soon as the piece locks, even if there is a line clear delay.
    #[inline]
    pub fn cell(&self, x: u8, y: u8) -> Option<Cell> {
        self.stack.cell(x, y)
    }

    /// The locked cells of column `x`, with bit `y` for row `y`.
    #[inline]
    pub fn column(&self, x: u8) -> u64 {
        self.stack.column(x)
    }

    /// The number of rows up to and including the highest locked cell.
    pub fn stack_height(&self) -> u8 {
        self.stack.extent().1
    }

    /// A copy of the locked cells, or an error if the capacity is too small for them.
    pub fn to_stack<C: Capacity>(&self) -> Result<Stack<C>, SetupError> {
        self.rules.stack(Some(self.stack))
    }

    /// The piece in play. `None` during a line clear or entry delay, and after the game has ended.
    #[inline]
    pub fn piece(&self) -> Option<Piece> {
        self.piece
    }

    /// The piece in play with its timers, to pass to a [`PieceSimulator`](crate::PieceSimulator).
    /// `None` if no piece is in play, or if the piece was set by [`with_piece`](Self::with_piece).
    #[inline]
    pub fn piece_state(&self) -> Option<PieceState> {
        let (&falling, &pad, gravity) = self.steering?;
        Some(PieceState { falling, pad, gravity }.without_presses())
    }

    /// The ghost piece, which shows where the piece in play would land. `None` if no piece is in
    /// play or the rules hide the ghost.
    #[inline]
    pub fn ghost(&self) -> Option<Piece> {
        let shown = match self.rules.ghost {
            Ghost::Never => false,
            Ghost::Always => true,
            Ghost::BelowLevel(level) => self.level() < level,
        };
        self.piece.filter(|_| shown).map(|piece| piece.shape.at(piece.x, self.floor))
    }

    /// The next pieces in the queue, in the order they will spawn.
    #[inline]
    pub fn previews(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        self.previews.iter()
    }

    /// The piece in hold.
    #[inline]
    pub fn held(&self) -> Option<Kind> {
        self.held
    }

    /// Whether hold is available: the rules allow it, and it has not been used since the last lock.
    #[inline]
    pub fn can_hold(&self) -> bool {
        self.can_hold
    }

    /// The kind that using hold would bring into play now: the held piece or, if hold is empty, the
    /// first preview. `None` if hold cannot be used now, or if there is neither.
    #[inline]
    pub fn kind_from_hold(&self) -> Option<Kind> {
        self.held.or(self.previews().next()).filter(|_| self.can_hold && self.piece.is_some())
    }

    /// Rows of incoming garbage in the queue.
    pub fn garbage_queued(&self) -> u32 {
        self.garbage_queued
    }

    /// The queued rows that have waited long enough to rise.
    pub fn garbage_ready(&self) -> u32 {
        self.garbage_ready
    }
}

/// Progress and statistics.
impl View<'_> {
    /// Whether the game is still in progress, or why it ended.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    /// Ticks played. The count stops when the game ends and goes back on undo, so do not use it as
    /// a wall clock.
    #[inline]
    pub fn ticks(&self) -> u64 {
        self.progress.ticks
    }

    /// Time played.
    pub fn time(&self) -> Duration {
        self.rules.tick_rate.duration_of(self.ticks())
    }

    /// Ticks until the game may next change without input. A front end can sleep for this long.
    /// `None` if only an input can change the game.
    #[inline]
    pub fn ticks_until_change(&self) -> Option<u32> {
        self.ticks_until_change
    }

    /// Points scored.
    #[inline]
    pub fn score(&self) -> u64 {
        self.progress.score
    }

    /// Rows cleared.
    #[inline]
    pub fn lines(&self) -> u32 {
        self.progress.lines
    }

    /// The level, or 0 if the rules have no levels.
    #[inline]
    pub fn level(&self) -> u32 {
        self.progress.level
    }

    /// Pieces locked.
    #[inline]
    pub fn pieces(&self) -> u32 {
        self.progress.pieces
    }

    /// Rows of attack earned, before cancelling.
    pub fn attack(&self) -> u32 {
        self.progress.attack
    }

    /// The combo and back-to-back state, for working out what a lock would earn.
    pub fn streak(&self) -> Streak {
        self.progress.streak
    }

    /// Everything besides the stack that decides what the next lock sends.
    pub fn exchange(&self) -> Exchange {
        self.progress.exchange(self.garbage_queued, self.opener_rows_sent)
    }

    /// How many consecutive locks have cleared lines. This is the combo that the next clear would
    /// have.
    pub fn clears_in_a_row(&self) -> u16 {
        self.streak().clears_in_a_row()
    }

    /// Whether a tetris or a spin clear would now be back-to-back.
    pub fn back_to_back(&self) -> bool {
        self.streak().back_to_back()
    }

    /// Under [`Goal::Dig`](crate::rules::Goal) or in a cheese race, the rows of garbage on the
    /// board that are still to be cleared.
    pub fn rows_to_dig(&self) -> u8 {
        self.progress.rows_to_dig
    }

    /// In a cheese race, the rows of garbage that have not yet been added to the board.
    pub fn cheese_to_come(&self) -> u32 {
        self.cheese_to_come
    }

    /// The grade, if the rules have grades.
    pub fn grade(&self) -> Option<Grade> {
        self.rules.levels.grades.then(|| self.progress.grade())
    }

    /// Pieces locked per second (PPS).
    pub fn pieces_per_second(&self) -> Rate {
        self.per_second(self.pieces().into())
    }

    /// Rows of attack per minute (APM).
    pub fn attack_per_minute(&self) -> Rate {
        self.per_second(u128::from(self.attack()) * 60)
    }

    /// Counts of pieces and clears by kind. `None` for a [`Tiny`](crate::Tiny) engine, which does
    /// not keep them.
    pub fn tally(&self) -> Option<Tally> {
        let other_pieces = self.other_pieces.copied().unwrap_or_default();
        Some(Tally { counts: self.tally?.clone(), other_pieces })
    }

    /// How many pieces were placed with more presses than necessary. `None` unless the game keeps a
    /// [`tally`](Self::tally), uses the SRS shapes and allows turns in both directions.
    pub fn finesse_faults(&self) -> Option<u32> {
        self.tally.filter(|_| self.rules.judges_finesse()).map(|tally| tally.finesse_faults)
    }

    fn per_second(&self, count: u128) -> Rate {
        let rate = self.rules.tick_rate;
        let time = u128::from(self.ticks()) * u128::from(rate.seconds);
        Rate((count * 100 * u128::from(rate.ticks)).checked_div(time).unwrap_or(0) as u64)
    }
}

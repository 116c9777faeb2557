//! The piece in play: how it spawns, shifts, turns and falls.

use crate::board::{Board, Capacity};
use crate::count::count_up;
use crate::piece::{Piece, Spin, Turn};
use crate::rules::{BlockOut, LockReset, Rules, SoftLock};

/// A piece in play, with the move history that the rules need: its spin, the lowest row it has
/// reached, and the lock-delay resets it has used. It has no timers.
///
/// The engine, the move generator and the search for key presses all move pieces with these
/// methods, and so can a game loop of your own. Always pass the board that the piece spawned on,
/// because the piece caches its landing row.
///
/// ```
/// use tetris_core::{ActivePiece, Board, Kind, Rules, Turn};
///
/// let (rules, board) = (Rules::guideline(), <Board>::new(10, 20)?);
/// let entered = ActivePiece::enter(&rules, &board, rules.spawn_piece(Kind::I)).unwrap();
/// let upright = entered.turned(&rules, &board, Turn::Clockwise).unwrap();
/// let landed = upright.shifted(&board, 1).unwrap().fallen(u8::MAX);
/// assert_eq!((landed.piece().x(), landed.piece().y(), landed.is_resting()), (6, 0, true));
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActivePiece {
    pub(crate) piece: Piece,
    /// The row where the piece would land if dropped.
    pub(crate) floor: u8,
    pub(crate) lowest_row: u8,
    /// Shifts and turns made since the piece last fell to a new lowest row.
    pub(crate) moves_spent: u8,
    pub(crate) spin: Spin,
}

impl ActivePiece {
    /// Spawns `piece`, which usually comes from [`Rules::spawn_piece`], and drops it one row if the
    /// rules say so. Returns `None` on a block out: the piece does not fit, and the rules end the
    /// game for that at spawn.
    #[inline(always)]
    pub fn enter<C: Capacity>(rules: &Rules, board: &Board<C>, piece: Piece) -> Option<Self> {
        let floor = match board.floor_if_fits(piece) {
            Some(floor) => floor,
            None if rules.top_out.block_out == BlockOut::AtLock => board.dropped(piece).y,
            None => return None,
        };
        let y = piece.y - u8::from(rules.spawn.drop && piece.y > floor);
        Some(Self::above(Piece { y, ..piece }, floor))
    }

    /// Puts `piece` into play exactly where it is, with no moves made. No spawn rules apply.
    #[inline]
    pub fn at<C: Capacity>(board: &Board<C>, piece: Piece) -> Self {
        Self::above(piece, board.dropped(piece).y)
    }

    #[inline(always)]
    pub(crate) const fn above(piece: Piece, floor: u8) -> Self {
        Self { piece, floor, lowest_row: piece.y, moves_spent: 0, spin: Spin::None }
    }

    /// The piece's shape and position.
    #[inline]
    pub const fn piece(self) -> Piece {
        self.piece
    }

    /// The spin that the piece would score if it locked where it is.
    #[inline]
    pub const fn spin(self) -> Spin {
        self.spin
    }

    /// The lowest row that the piece has reached. Falling below this row resets
    /// [`moves_left`](Self::moves_left).
    #[inline]
    pub const fn lowest_row(self) -> u8 {
        self.lowest_row
    }

    /// How many rows the piece can fall before it lands.
    #[inline]
    pub const fn rows_to_floor(self) -> u8 {
        self.piece.y - self.floor
    }

    /// Whether the piece is resting on the stack or the floor.
    #[inline]
    pub const fn is_resting(self) -> bool {
        self.piece.y == self.floor
    }

    /// How many more shifts and turns can reset the lock delay, or `None` if the rules set no
    /// limit.
    #[inline]
    pub const fn moves_left(self, rules: &Rules) -> Option<u8> {
        match rules.lock.reset {
            LockReset::Moves(cap) if rules.lock.trigger.is_delay() => {
                Some(cap.saturating_sub(self.moves_spent))
            }
            _ => None,
        }
    }

    /// Whether the piece must lock immediately, because it is resting and has no moves left.
    #[inline]
    pub fn must_lock(self, rules: &Rules) -> bool {
        self.is_resting() && self.moves_left(rules) == Some(0)
    }

    /// Whether one step of soft drop from this position locks the piece.
    #[inline]
    pub fn locks_on_soft_drop(self, rules: &Rules) -> bool {
        match rules.drops.soft_lock {
            SoftLock::Never => false,
            SoftLock::WhenBlocked => self.is_resting(),
            SoftLock::OnContact => self.rows_to_floor() <= 1,
        }
    }

    /// The piece shifted one column, or `None` if it is blocked. Pass 1 for right and -1 for left.
    #[inline(always)]
    pub fn shifted<C: Capacity>(self, board: &Board<C>, right: i8) -> Option<Self> {
        self.stepped_aside(board, right).map(Self::with_move_spent)
    }

    /// Like [`shifted`](Self::shifted), but does not count as a move. A slide to the wall takes
    /// many of these steps and counts as one move in total.
    #[inline(always)]
    pub(crate) fn stepped_aside<C: Capacity>(self, board: &Board<C>, right: i8) -> Option<Self> {
        let piece = self.piece.moved(right, 0);
        Some(Self { piece, floor: board.floor_if_fits(piece)?, spin: Spin::None, ..self })
    }

    #[inline(always)]
    fn with_move_spent(mut self) -> Self {
        count_up!(self.moves_spent);
        self
    }

    /// The piece after a turn, including any wall kick, or `None` if the turn fails.
    #[inline(always)]
    pub fn turned<C: Capacity>(self, rules: &Rules, board: &Board<C>, turn: Turn) -> Option<Self> {
        let (piece, spin, floor) = rules.turn_and_find_floor(board, self.piece, turn)?;
        // With no moves left, refuse upward kicks. They could keep a piece from ever landing.
        if self.kick_to(piece).1 > 0 && self.moves_left(rules) == Some(0) {
            return None;
        }
        Some(self.after_turn(piece, floor, spin))
    }

    #[inline(always)]
    pub(super) fn after_turn(self, piece: Piece, floor: u8, spin: Spin) -> Self {
        Self { piece, floor, lowest_row: self.lowest_row.min(piece.y), spin, ..self }
            .with_move_spent()
    }

    /// How far right and up the turn that produced `turned` kicked the piece. This compares turning
    /// boxes, because the cells can move in a turn without any kick.
    #[inline(always)]
    pub(crate) fn kick_to(self, turned: Piece) -> (i8, i8) {
        let column = |piece: Piece| piece.x.wrapping_sub(piece.shape.left());
        let row = |piece: Piece| piece.y.wrapping_sub(piece.shape.bottom());
        let right = column(turned).wrapping_sub(column(self.piece));
        (right.cast_signed(), row(turned).wrapping_sub(row(self.piece)).cast_signed())
    }

    /// The piece after falling `rows` rows, or fewer if it lands first.
    #[inline(always)]
    #[must_use]
    pub fn fallen(mut self, rows: u8) -> Self {
        let rows = rows.min(self.rows_to_floor());
        if rows > 0 {
            self.piece.y -= rows;
            self.spin = Spin::None;
            if self.piece.y < self.lowest_row {
                (self.lowest_row, self.moves_spent) = (self.piece.y, 0);
            }
        }
        self
    }
}

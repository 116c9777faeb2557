//! The piece in play: where it enters, and what each move does to it.

use crate::rules::{BlockOut, LockReset, LockTrigger, SoftLock};
use crate::{Board, Capacity, Piece, Rules, Spin, Turn};

/// A piece in play, with what the rules remember about its moves. It has no timers.
///
/// The engine, the move generator and the key finder all steer with these steps, and so can a game
/// loop of your own. Give every step the board that the piece entered on.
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
    /// The row on which it would come to rest.
    pub(crate) floor: u8,
    pub(crate) lowest_row: u8,
    /// Shifts and turns since it last fell to a new lowest row.
    pub(crate) moves_spent: u8,
    pub(crate) spin: Spin,
}

impl ActivePiece {
    /// A piece that enters here, usually at [`Rules::spawn_piece`], after any immediate drop.
    /// `None` if it is blocked and that ends the game.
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

    /// A piece that is already here, and has made no move.
    #[inline]
    pub fn at<C: Capacity>(board: &Board<C>, piece: Piece) -> Self {
        Self::above(piece, board.dropped(piece).y)
    }

    #[inline(always)]
    pub(crate) const fn above(piece: Piece, floor: u8) -> Self {
        Self { piece, floor, lowest_row: piece.y, moves_spent: 0, spin: Spin::None }
    }

    /// Its shape and place.
    #[inline]
    pub const fn piece(self) -> Piece {
        self.piece
    }

    /// The spin that it would score if it locked where it is.
    #[inline]
    pub const fn spin(self) -> Spin {
        self.spin
    }

    /// The lowest row that it has reached. Falling below that restores its moves.
    #[inline]
    pub const fn lowest_row(self) -> u8 {
        self.lowest_row
    }

    /// How far it can fall.
    #[inline]
    pub const fn rows_to_floor(self) -> u8 {
        self.piece.y - self.floor
    }

    /// Whether it lies on the stack or the floor.
    #[inline]
    pub const fn is_resting(self) -> bool {
        self.piece.y == self.floor
    }

    /// The shifts and turns that it has left, if the rules cap them.
    #[inline]
    pub const fn moves_left(self, rules: &Rules) -> Option<u8> {
        match (rules.lock.reset, rules.lock.trigger) {
            (LockReset::Moves(cap), LockTrigger::Delay(_)) => {
                Some(cap.saturating_sub(self.moves_spent))
            }
            _ => None,
        }
    }

    /// Whether it locks at once, because it rests with no moves left.
    #[inline]
    pub fn must_lock(self, rules: &Rules) -> bool {
        self.is_resting() && self.moves_left(rules) == Some(0)
    }

    /// Whether one step of soft drop from here locks it.
    #[inline]
    pub fn locks_on_soft_drop(self, rules: &Rules) -> bool {
        match rules.drops.soft_lock {
            SoftLock::Never => false,
            SoftLock::WhenBlocked => self.is_resting(),
            SoftLock::OnContact => self.rows_to_floor() <= 1,
        }
    }

    /// The piece after a shift by 1 to the right or -1 to the left, unless that is blocked.
    #[inline(always)]
    pub fn shifted<C: Capacity>(self, board: &Board<C>, right: i8) -> Option<Self> {
        self.stepped_aside(board, right).map(Self::with_move_spent)
    }

    /// A shift that spends no move, since a whole slide to the wall spends only one.
    #[inline(always)]
    pub(crate) fn stepped_aside<C: Capacity>(self, board: &Board<C>, right: i8) -> Option<Self> {
        let piece = self.piece.moved(right, 0);
        Some(Self { piece, floor: board.floor_if_fits(piece)?, spin: Spin::None, ..self })
    }

    #[inline(always)]
    pub(crate) fn with_move_spent(self) -> Self {
        Self { moves_spent: self.moves_spent.saturating_add(1), ..self }
    }

    /// The piece after a turn and any kick, unless the turn is refused.
    #[inline(always)]
    pub fn turned<C: Capacity>(self, rules: &Rules, board: &Board<C>, turn: Turn) -> Option<Self> {
        let (piece, spin, floor) = rules.turn_and_find_floor(board, self.piece, turn)?;
        // Otherwise a piece could be kicked upwards for ever without coming to rest.
        if self.is_lifted_to(piece) && self.moves_left(rules) == Some(0) {
            return None;
        }
        let lowest_row = self.lowest_row.min(piece.y);
        Some(Self { piece, floor, lowest_row, spin, ..self }.with_move_spent())
    }

    /// Whether the turning box of `turned` is higher than this piece's.
    #[inline(always)]
    pub(crate) fn is_lifted_to(self, turned: Piece) -> bool {
        let box_row = |piece: Piece| i16::from(piece.y) - i16::from(piece.shape.bottom());
        box_row(turned) > box_row(self.piece)
    }

    /// The piece after it falls this many rows, or as many as it can.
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

//! Rules for the playfield: where pieces spawn, and topping out.

use super::Rules;
use crate::board::{Board, Capacity, Cells, Size, Stack};
use crate::error::{SetupError, check_range};
use crate::piece::{Kind, Orientation, Piece};

/// Where pieces spawn. The position is relative to the centre and top of the visible rows, and is
/// clamped to lie inside the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Spawn {
    /// The height at which pieces spawn.
    pub row: SpawnRow,
    /// How many rows above that height they spawn.
    pub rows_up: u8,
    /// The offset to the right of centre, in half cells. A position between two columns is rounded
    /// to the left.
    pub half_cells_right: i8,
    /// Whether a new piece falls one row at once, if it can.
    pub drop: bool,
    /// The clutch: after a line clear, a piece that would block out spawns at the first height above
    /// at which it fits.
    pub clutch: bool,
}

/// How a new piece is aligned with the top of the visible rows. The part that is aligned, either
/// the cells or the turning box, is also the part that is centred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum SpawnRow {
    /// The piece's lowest cells are just above the visible rows.
    CellsAbove,
    /// The piece's highest cells are in the top visible row.
    CellsInside,
    /// The bottom of the turning box is just above the visible rows.
    BoxAbove,
    /// The top of the turning box is in the top visible row.
    BoxInside,
}

/// How the game is lost. Garbage that pushes cells past the ceiling always ends the game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TopOut {
    /// When an overlap with the stack ends the game.
    pub block_out: BlockOut,
    /// When a piece that locks too high ends the game.
    pub lock_out: LockOut,
}

/// When a piece that overlaps the stack ends the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum BlockOut {
    /// As soon as the piece spawns.
    AtSpawn,
    /// Only when the piece locks, so the player can first move it clear of the stack.
    AtLock,
}

/// When a piece that locks too high ends the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum LockOut {
    /// Never.
    Never,
    /// The whole piece locks above the visible rows.
    WhollyAbove,
    /// After line clears, a cell of the piece remains above the visible rows.
    PartlyAbove,
    /// After line clears, a cell of the piece remains in or above the top visible row.
    TopRow,
    /// A cell of the piece locks above the visible rows. No row clears then.
    BeforeClears,
}

impl Rules {
    /// Returns a piece of this kind at its spawn position, before the one-row fall of
    /// [`Spawn::drop`].
    ///
    /// ```
    /// use tetris_core::{Kind, Rules};
    ///
    /// let piece = Rules::guideline().spawn_piece(Kind::O);
    /// assert_eq!((piece.x(), piece.y()), (4, 20));
    /// ```
    #[inline]
    pub fn spawn_piece(&self, kind: Kind) -> Piece {
        let shape = self.shape(kind, Orientation::North);
        let (width, height) = (i32::from(shape.width()), i32::from(shape.height()));
        let (size, bottom) = (i32::from(shape.box_size()), i32::from(shape.bottom()));
        let (span, inset, above_top) = match self.spawn.row {
            SpawnRow::CellsAbove => (width, 0, 0),
            SpawnRow::CellsInside => (width, 0, -height),
            SpawnRow::BoxAbove => (size, shape.left(), bottom),
            SpawnRow::BoxInside => (size, shape.left(), bottom - size),
        };
        let margin = (i32::from(self.width) - span + i32::from(self.spawn.half_cells_right)) >> 1;
        let (right, up) =
            self.rotation.shapes.own().map_or((0, 0), |set| set.spawns[kind as usize]);
        let x = (margin + i32::from(inset) + i32::from(right))
            .min(i32::from(self.width) - width)
            .max(0);
        let y = i32::from(self.height) + above_top + i32::from(self.spawn.rows_up) + i32::from(up);
        let y = y.min(i32::from(self.rows()) - height).max(0);
        shape.at(x as u8, y as u8)
    }

    /// Where the [clutch](Spawn::clutch) puts a piece that is blocked at its spawn position, just
    /// after a line clear. `None` if the rules have no clutch, or there is no room.
    #[inline]
    pub fn clutched<C: Capacity>(&self, board: &Board<C>, piece: Piece) -> Option<Piece> {
        let heights = self.spawn.clutch.then_some(piece.y..board.ceiling())?;
        heights.map(|y| piece.shape.at(piece.x, y)).find(|&raised| board.fits(raised))
    }

    /// A stack with the size and ceiling of these rules. It holds a copy of `start`, or is
    /// empty if `start` is `None`.
    #[inline(always)]
    pub(crate) fn stack<C: Capacity>(
        &self,
        start: Option<&dyn Cells>,
    ) -> Result<Stack<C>, SetupError> {
        let mut stack = Stack::empty(self.size_for::<C>(start)?);
        start.into_iter().for_each(|cells| stack.copy_cells(cells));
        Ok(stack)
    }

    /// The size of the board, if the capacity has room for it and it has room for `start`.
    #[inline(always)]
    pub(crate) fn size_for<C: Capacity>(
        &self,
        start: Option<&dyn Cells>,
    ) -> Result<Size, SetupError> {
        let size = Board::<C>::checked_size(self.width, self.height, self.ceiling)?;
        if let Some((width, rows)) = start.map(Cells::extent) {
            check_range("board width", width, self.width.into()..=self.width.into())?;
            check_range("board rows", rows, 0..=size.ceiling.into())?;
        }
        Ok(size)
    }

    /// The total height of the board, including hidden rows.
    #[inline]
    pub(crate) fn rows(&self) -> u8 {
        self.ceiling.above(self.height)
    }

    /// Whether locking `piece` ends the game by lock-out. `cleared` has bit `y` set for each row
    /// `y` that the lock cleared.
    #[inline(always)]
    pub fn locks_out(&self, piece: Piece, cleared: u64) -> bool {
        match self.top_out.lock_out {
            LockOut::Never => false,
            LockOut::WhollyAbove => piece.y >= self.height,
            LockOut::PartlyAbove => self.keeps_a_cell_from(self.height, piece, cleared),
            LockOut::TopRow => {
                self.keeps_a_cell_from(self.height.saturating_sub(1), piece, cleared)
            }
            LockOut::BeforeClears => self.locks_out_before_clears(piece),
        }
    }

    #[inline(always)]
    fn locks_out_before_clears(&self, piece: Piece) -> bool {
        self.top_out.lock_out == LockOut::BeforeClears
            && piece.y.saturating_add(piece.shape.height()) > self.height
    }

    /// The mask of the rows that clear once `piece` is in `stack`.
    #[inline(always)]
    pub(crate) fn rows_to_clear<C: Capacity>(&self, stack: &Stack<C>, piece: Piece) -> u64 {
        let rows = stack.rows_to_clear(self.hidden_cells_fall);
        if rows != 0 && self.locks_out_before_clears(piece) { 0 } else { rows }
    }

    /// Whether a cell of `piece` is in or above `first_fatal_row` once the `cleared` rows have gone.
    #[inline]
    fn keeps_a_cell_from(&self, first_fatal_row: u8, piece: Piece, mut cleared: u64) -> bool {
        let (top, mut cleared_below) = (piece.y.saturating_add(piece.shape.height()), 0);
        top > first_fatal_row
            && (0..top).any(|y| {
                let is_cleared = cleared & 1 != 0;
                (cleared, cleared_below) = (cleared >> 1, cleared_below + u8::from(is_cleared));
                let fell =
                    if y < self.height || self.hidden_cells_fall { cleared_below } else { 0 };
                // A piece whose cells are not joined can have a row without any.
                let has_cells = piece.shape.row(y.wrapping_sub(piece.y).into()) != 0;
                has_cells && !is_cleared && y - fell >= first_fatal_row
            })
    }
}

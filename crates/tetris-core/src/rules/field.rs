//! Rules on how pieces enter the field, and how the field overflows.

use crate::{Board, Full, Kind, Orientation, Piece, Rules};

/// What is above the visible rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Ceiling {
    /// Twenty hidden rows, or as many as make 64 in all.
    Open,
    /// A wall.
    Solid,
}

/// Which of the seeded [factories](crate::factory) deals the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum RandomizerKind {
    /// [`Uniform`](crate::factory::Uniform).
    Uniform,
    /// [`SevenBag`](crate::factory::SevenBag).
    SevenBag,
    /// [`History`](crate::factory::History).
    History,
    /// [`Nes`](crate::factory::Nes).
    Nes,
}

/// When the landing place of the piece is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Ghost {
    /// Never.
    Never,
    /// Always.
    Always,
    /// Until this level is reached.
    BelowLevel(u32),
}

/// Where pieces enter. The place follows the centre and the top, and always lies inside the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Spawn {
    /// The height at which they enter.
    pub row: SpawnRow,
    /// How far right of the centre, in half cells. A half left over is rounded to the left.
    pub half_cells_right: i8,
    /// Whether a new piece falls one row at once, if it can.
    pub drop: bool,
}

/// What is lined up with the top of the visible rows, and centred, when a piece enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum SpawnRow {
    /// The cells, just above the top.
    CellsAbove,
    /// The cells, just below the top.
    CellsInside,
    /// The turning box, just above the top.
    BoxAbove,
    /// The turning box, just below the top.
    BoxInside,
}

/// How the game is lost. Garbage that pushes cells past the ceiling always loses it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct TopOut {
    /// When an overlap with the stack ends the game.
    pub block_out: BlockOut,
    /// When a high lock ends the game.
    pub lock_out: LockOut,
}

/// When a piece that overlaps the stack ends the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum BlockOut {
    /// As it enters.
    AtSpawn,
    /// As it locks, so that it can be steered clear first.
    AtLock,
}

/// When a piece that locks high ends the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum LockOut {
    /// Never.
    Never,
    /// All its cells lock above the top.
    WhollyAbove,
    /// After rows clear, one of its cells is above the top.
    PartlyAbove,
    /// After rows clear, one of its cells is in the top row or above.
    TopRow,
}

impl Rules {
    /// A piece of this kind where it enters, before any immediate drop.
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
        let x = (margin + i32::from(inset)).min(i32::from(self.width) - width).max(0);
        let y = (i32::from(self.height) + above_top).min(i32::from(self.rows()) - height).max(0);
        shape.at(x as u8, y as u8)
    }

    /// The rows of the board, hidden ones included.
    #[inline]
    pub(crate) fn rows(&self) -> u8 {
        match self.ceiling {
            Ceiling::Open => Board::<Full>::open_ceiling(self.height),
            Ceiling::Solid => self.height,
        }
    }

    /// Whether a piece that locked here, and cleared these rows (bit `y` for row `y`), ends the game.
    #[inline]
    pub fn locks_out(&self, piece: Piece, cleared: u64) -> bool {
        let first_fatal_row = match self.top_out.lock_out {
            LockOut::Never => return false,
            LockOut::WhollyAbove => return piece.y >= self.height,
            LockOut::PartlyAbove => self.height,
            LockOut::TopRow => self.height.saturating_sub(1),
        };
        (piece.y..piece.y.saturating_add(piece.shape.height()).min(64)).any(|y| {
            let stays = y >= self.height && !self.hidden_cells_fall;
            let fell = if stays { 0 } else { (cleared & ((1 << y) - 1)).count_ones() as u8 };
            cleared >> y & 1 == 0 && y - fell >= first_fatal_row
        })
    }
}

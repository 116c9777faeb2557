//! A board as one byte for each cell, row by row from the top.

use std::array;

use tetris_core::{Board, Capacity, Piece};

/// How many rows above the top of the board an observation includes. Pieces can spawn there.
pub(super) const ROWS_ABOVE: u8 = 4;

/// A cache of a board's cells as bytes. Most steps lock one piece or none, so the whole board
/// seldom has to be redrawn.
#[derive(Clone, Debug)]
pub(super) struct Picture<C: Capacity> {
    /// The board that `cells` shows, once one has been drawn.
    board: Option<Board<C>>,
    cells: Vec<u8>,
}

impl<C: Capacity> Default for Picture<C> {
    fn default() -> Self {
        Self { board: None, cells: Vec::new() }
    }
}

impl<C: Capacity> Picture<C> {
    /// Adds a locked piece to the cache. Missing a piece is safe: it only causes a redraw.
    #[inline]
    pub fn add(&mut self, piece: Piece) {
        let Some(board) = &mut self.board else { return };
        board.lock(piece);
        for index in piece.cells().into_iter().filter_map(|cell| index_of(board, cell)) {
            self.cells[index] = 1;
        }
    }

    /// Copies the cells of `board` into `cells`, redrawing first if the cache shows a different
    /// board.
    #[inline]
    pub fn copy_to(&mut self, cells: &mut [u8], board: &Board<C>) {
        if self.board.as_ref() != Some(board) {
            self.cells.resize(cells.len(), 0);
            draw(&mut self.cells, board);
            self.board = Some(board.clone());
        }
        cells.copy_from_slice(&self.cells);
    }
}

/// Writes 1 for each filled cell and 0 for each empty one.
///
/// This works on blocks of 8 by 8 cells. A `u64` holds one byte from each of eight columns, so one
/// shift and one mask turn it into the eight cells of a row.
pub(super) fn draw<C: Capacity>(cells: &mut [u8], board: &Board<C>) {
    let width = usize::from(board.width());
    let rows = usize::from(board.height() + ROWS_ABOVE);
    let rows_in_use = rows.min(board.stack_height().into());
    cells.fill(0);
    for left in (0..width).step_by(8) {
        // The last block overlaps the one before it, so that it ends at the right wall.
        let left = left.min(width.saturating_sub(8));
        let columns: [u64; 8] = array::from_fn(|x| board.column((left + x).min(width - 1) as u8));
        for bottom in (0..rows_in_use).step_by(8) {
            let mut block = u64::from_le_bytes(columns.map(|column| (column >> bottom) as u8));
            for y in bottom..rows.min(bottom + 8) {
                let row = (block & u64::from_le_bytes([1; 8])).to_le_bytes();
                let start = (rows - 1 - y) * width + left;
                if width >= 8 {
                    cells[start..][..8].copy_from_slice(&row);
                } else {
                    cells[start..][..width].copy_from_slice(&row[..width]);
                }
                block >>= 1;
            }
        }
    }
}

/// The index of a cell in a board's array, or `None` if the cell is too high to be shown.
#[inline]
pub(super) fn index_of<C: Capacity>(board: &Board<C>, (x, y): (u8, u8)) -> Option<usize> {
    let rows_above = (board.height() + ROWS_ABOVE).checked_sub(y + 1)?;
    Some(usize::from(rows_above) * usize::from(board.width()) + usize::from(x))
}

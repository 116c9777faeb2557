//! A board as one byte for each cell, row by row from the top.

use std::array;

use tetris_core::{Board, Capacity, Piece};

/// The rows of an observation above the top of the board, where pieces can enter.
pub(super) const ROWS_ABOVE: u8 = 4;

/// A board with its cells already drawn. Most steps add one piece or none, so drawing the whole
/// board again is seldom needed.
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
    /// Adds a piece that has locked. Leaving one out is safe, and only slower.
    #[inline]
    pub fn add(&mut self, piece: Piece) {
        let Some(board) = &mut self.board else { return };
        board.lock(piece);
        for index in piece.cells().into_iter().filter_map(|cell| index_of(board, cell)) {
            self.cells[index] = 1;
        }
    }

    /// Writes the cells of `board`, which are drawn again if the picture shows another board.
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
/// It works on blocks of 8 by 8 cells. A word takes one byte from each of eight columns, so one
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

/// Where a cell is in a board's array, unless it is too high to be shown.
#[inline]
pub(super) fn index_of<C: Capacity>(board: &Board<C>, (x, y): (u8, u8)) -> Option<usize> {
    let rows_above = (board.height() + ROWS_ABOVE).checked_sub(y + 1)?;
    Some(usize::from(rows_above) * usize::from(board.width()) + usize::from(x))
}

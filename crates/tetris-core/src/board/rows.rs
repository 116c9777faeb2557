//! The small layout of a board, with one byte per row. It avoids almost all 64-bit arithmetic,
//! which is slow and takes a lot of code on a microcontroller.

use super::grid::{Grid, Size};
use crate::piece::Piece;

/// Up to 16 visible rows, plus 20 hidden rows.
const ROWS: usize = 36;

/// The rows from the floor up, with bit `x` for column `x`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rows([u8; ROWS]);

impl Rows {
    /// Whether a piece would cover a filled cell if its lowest cells were in row `y`.
    fn overlaps(&self, piece: Piece, y: u8) -> bool {
        let rows = self.0.get(usize::from(y)..).unwrap_or_default();
        let mut rows = rows.iter().take(piece.shape.height().into()).enumerate();
        rows.any(|(up, row)| row & piece.shape.row(up) << piece.x != 0)
    }
}

fn full_row(size: Size) -> u8 {
    u8::MAX >> (8 - size.width)
}

/// A mask with bit `y` set for each row `y` that passes `test`.
fn rows_where(rows: &[u8; ROWS], test: impl Fn(u8) -> bool) -> u64 {
    let mut set = [0; 8];
    for (y, _) in rows.iter().enumerate().filter(|&(_, &row)| test(row)) {
        set[y / 8] |= 1 << (y % 8);
    }
    u64::from_le_bytes(set)
}

impl Grid for Rows {
    type RowSet = [u8; 5];

    #[inline]
    fn pack_rows(rows: u64) -> [u8; 5] {
        let [a, b, c, d, e, ..] = rows.to_le_bytes();
        [a, b, c, d, e]
    }

    #[inline]
    fn unpack_rows([a, b, c, d, e]: [u8; 5]) -> u64 {
        u64::from_le_bytes([a, b, c, d, e, 0, 0, 0])
    }

    #[inline]
    fn empty(_width: u8) -> Self {
        Self([0; ROWS])
    }

    fn column(&self, x: u8) -> u64 {
        let cell = 1 << x;
        rows_where(&self.0, |row| row & cell != 0)
    }

    #[inline]
    fn is_filled(&self, x: u8, y: u8) -> bool {
        self.0.get(usize::from(y)).is_some_and(|row| row >> x & 1 != 0)
    }

    fn set(&mut self, x: u8, y: u8, filled: bool) {
        let row = &mut self.0[usize::from(y)];
        *row = *row & !(1 << x) | u8::from(filled) << x;
    }

    fn fill_column(&mut self, x: u8, rows: u64) {
        (0..ROWS as u8).for_each(|y| self.set(x, y, rows >> y & 1 != 0));
    }

    #[inline]
    fn is_empty(&self, size: Size) -> bool {
        self.stack_height(size) == 0
    }

    fn stack_height(&self, _size: Size) -> u8 {
        self.0.iter().rposition(|&row| row != 0).map_or(0, |highest| highest as u8 + 1)
    }

    #[inline(never)]
    fn fits(&self, size: Size, piece: Piece) -> bool {
        size.contains(piece) && !self.overlaps(piece, piece.y)
    }

    #[inline(never)]
    fn floor(&self, size: Size, piece: Piece) -> u8 {
        if !size.contains(piece) {
            return piece.y;
        }
        let mut y = piece.y;
        while y > 0 && !self.overlaps(piece, y - 1) {
            y -= 1;
        }
        y
    }

    fn lock(&mut self, piece: Piece) {
        for (up, row) in self.0.iter_mut().skip(piece.y.into()).enumerate() {
            *row |= piece.shape.row(up) << piece.x;
        }
    }

    fn full_rows(&self, size: Size) -> u64 {
        let full = full_row(size);
        rows_where(&self.0, |row| row == full)
    }

    fn remove_rows_below(&mut self, _size: Size, rows: u64, top: u8) {
        let (removed, mut kept) = (rows.to_le_bytes(), 0);
        for y in 0..usize::from(top).min(ROWS) {
            let row = core::mem::take(&mut self.0[y]);
            if removed[y / 8] >> (y % 8) & 1 == 0 {
                self.0[kept] = row;
                kept += 1;
            }
        }
    }

    fn lift(&mut self, size: Size, rows: u8, hole: Option<u8>) {
        let new_row = hole.map_or(0, |hole| full_row(size) & !(1 << hole));
        for y in (0..usize::from(size.ceiling).min(ROWS)).rev() {
            self.0[y] = y.checked_sub(rows.into()).map_or(new_row, |below| self.0[below]);
        }
    }
}

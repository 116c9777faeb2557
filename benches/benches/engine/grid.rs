//! The baseline: a grid of bools, written the obvious way.

use tetris_core::{Board, Piece, Standard};

#[derive(Clone)]
pub struct Grid([[bool; 10]; 24]);

impl Grid {
    pub const EMPTY: Grid = Grid([[false; 10]; 24]);

    pub fn of(board: &Board<Standard>) -> Self {
        Self(std::array::from_fn(|y| std::array::from_fn(|x| board.is_filled(x as u8, y as u8))))
    }

    pub fn fits(&self, piece: Piece) -> bool {
        let cell = |(x, y): (u8, u8)| self.0.get(usize::from(y))?.get(usize::from(x));
        piece.cells().into_iter().all(|at| cell(at) == Some(&false))
    }

    pub fn drop_and_lock(&mut self, mut piece: Piece) {
        while self.fits(piece.moved(0, -1)) {
            piece = piece.moved(0, -1);
        }
        for (x, y) in piece.cells() {
            self.0[usize::from(y)][usize::from(x)] = true;
        }
    }

    /// Returns the mask of the rows cleared.
    pub fn clear_full_rows(&mut self) -> u64 {
        let (mut cleared, mut kept) = (0, 0);
        for y in 0..self.0.len() {
            if self.0[y] == [true; 10] {
                cleared |= 1 << y;
            } else {
                self.0[kept] = self.0[y];
                kept += 1;
            }
        }
        self.0[kept..].fill([false; 10]);
        cleared
    }
}

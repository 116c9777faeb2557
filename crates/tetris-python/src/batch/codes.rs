//! The numbers that stand for pieces and cells in arrays.

use tetris_core::{Cell, Kind, Kinds};

/// 0 is an empty cell. The rules' kinds count from 1, in order, and garbage comes after them. So
/// with the tetrominoes, 1 to 7 are IJLOSTZ and 8 is garbage.
#[derive(Clone, Debug)]
pub struct Codes {
    pieces: [u8; Kind::COUNT],
    garbage: u8,
}

impl Codes {
    /// The codes for a set of kinds. Any other kind counts as garbage.
    pub fn new(kinds: Kinds) -> Self {
        let garbage = kinds.len() as u8 + 1;
        let mut pieces = [garbage; Kind::COUNT];
        kinds.zip(1..).for_each(|(kind, code)| pieces[kind as usize] = code);
        Self { pieces, garbage }
    }

    /// The code of a filled cell.
    #[inline]
    pub fn of(&self, cell: Cell) -> u8 {
        cell.kind().map_or(self.garbage, |kind| self.pieces[kind as usize])
    }
}

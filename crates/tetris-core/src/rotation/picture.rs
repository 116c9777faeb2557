//! Reading and checking the text picture of one piece in one orientation.

use core::fmt::{self, Write};

use super::Shape;
use crate::piece::{Kind, Orientation};

/// The side length of the largest turning box.
const MAX_ROWS: usize = 5;

/// An error message about a picture. It is printed after the piece's name.
pub(crate) type Fault = &'static str;

pub(crate) const WRONG_COUNT: Fault = "a piece must have 1, 2 or 4 pictures";

/// The filled cells of a square turning box, not yet checked to form a tetromino.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    size: usize,
    /// Bit `row * MAX_ROWS + column` for each cell, counting rows from the top.
    cells: u32,
}

impl Picture {
    /// Counts the pictures in `rows`, which are drawn side by side, one space apart.
    pub const fn count_side_by_side(rows: &[&str]) -> Result<usize, Fault> {
        let size = rows.len();
        if size < 2 || size > MAX_ROWS {
            return Err("a picture must have 2 to 5 rows");
        }
        let count = (rows[0].len() + 1) / (size + 1);
        let mut row = 0;
        while row < size {
            if rows[row].len() + 1 != count * (size + 1) {
                return Err("pictures must be square, and one space apart");
            }
            row += 1;
        }
        if matches!(count, 1 | 2 | 4) { Ok(count) } else { Err(WRONG_COUNT) }
    }

    /// Reads one of the pictures that [`count_side_by_side`](Self::count_side_by_side) counted.
    pub const fn from_side_by_side(rows: &[&str], index: usize) -> Result<Self, Fault> {
        let size = rows.len();
        let (start, mut cells, mut row) = (index * (size + 1), 0, 0);
        while row < size {
            let (before, rest) = rows[row].as_bytes().split_at(start);
            if !matches!(before.last(), None | Some(b' ')) {
                return Err("pictures must be one space apart");
            }
            match read_row(rest.split_at(size).0) {
                Ok(bits) => cells |= bits << (row * MAX_ROWS),
                Err(fault) => return Err(fault),
            }
            row += 1;
        }
        Ok(Self { size, cells })
    }

    /// Parses rows separated by `/`, top row first, such as `.##/##./...`.
    #[cfg(feature = "owned-tables")]
    pub fn parse(text: &str) -> Result<Self, Fault> {
        let size = text.split('/').count();
        if !(2..=MAX_ROWS).contains(&size) {
            return Err("a picture must have 2 to 5 rows, separated by /");
        }
        let mut cells = 0;
        for (row, letters) in text.split('/').map(str::trim).enumerate() {
            if letters.chars().count() != size {
                return Err("a picture must be square, with as many columns as rows");
            }
            cells |= read_row(letters.as_bytes())? << (row * MAX_ROWS);
        }
        Ok(Self { size, cells })
    }

    /// The picture of a shape.
    pub const fn of(shape: &Shape) -> Self {
        let (size, mut cells, mut index) = (shape.box_size() as usize, 0, 0);
        while index < 4 {
            let (x, y) = shape.cells()[index];
            let row = size - 1 - (y + shape.bottom()) as usize;
            cells |= 1 << (row * MAX_ROWS + (x + shape.left()) as usize);
            index += 1;
        }
        Self { size, cells }
    }

    pub const fn is_same_as(self, other: Self) -> bool {
        self.size == other.size && self.cells == other.cells
    }

    /// Rotates the whole box 90° clockwise.
    pub const fn turned(self) -> Self {
        let (mut cells, mut left) = (0, self.cells);
        while left != 0 {
            let bit = left.trailing_zeros() as usize;
            let (row, column) = (bit / MAX_ROWS, bit % MAX_ROWS);
            cells |= 1 << (column * MAX_ROWS + self.size - 1 - row);
            left &= left - 1;
        }
        Self { cells, ..self }
    }

    /// Converts the picture to a shape. Fails unless it shows a piece of this kind.
    pub const fn shape(self, kind: Kind, orientation: Orientation) -> Result<Shape, Fault> {
        const SHOWS: [Fault; 7] = [
            "the cells form an I",
            "the cells form a J",
            "the cells form an L",
            "the cells form an O",
            "the cells form an S",
            "the cells form a T",
            "the cells form a Z",
        ];
        if self.cells.count_ones() != 4 {
            return Err("a picture must have exactly four cells");
        }
        let (form, mut index) = (top_left(self.cells), 0);
        while index < 28 && FORMS[index / 4][index % 4] != form {
            index += 1;
        }
        if index == 28 {
            Err("the four cells must be joined side to side")
        } else if index / 4 != kind as usize {
            Err(SHOWS[index / 4])
        } else {
            Ok(Shape::new(kind, orientation, self.positions(), self.size as u8))
        }
    }

    /// The four cells as `(x, y)` from the bottom left, top row first.
    const fn positions(self) -> [(u8, u8); 4] {
        let (mut positions, mut left, mut index) = ([(0, 0); 4], self.cells, 0);
        while index < 4 {
            let bit = left.trailing_zeros() as usize;
            positions[index] = ((bit % MAX_ROWS) as u8, (self.size - 1 - bit / MAX_ROWS) as u8);
            left &= left - 1;
            index += 1;
        }
        positions
    }

    /// Draws `kind` after `form` quarter turns, offset by `right` and `down` from the top left of a
    /// box of this size. Returns `None` if the cells leave the box, or if an earlier `form` has the
    /// same cells.
    #[cfg(feature = "owned-tables")]
    pub const fn placed(
        kind: Kind,
        form: usize,
        size: usize,
        right: usize,
        down: usize,
    ) -> Option<Self> {
        let forms = FORMS[kind as usize];
        let is_repeat = (form > 0 && forms[form] == forms[form - 1])
            || (form > 1 && forms[form] == forms[form - 2]);
        let (mut left, mut fits) = (forms[form], true);
        while left != 0 {
            let bit = left.trailing_zeros() as usize;
            fits &= bit % MAX_ROWS + right < size && bit / MAX_ROWS + down < size;
            left &= left - 1;
        }
        if is_repeat || !fits {
            return None;
        }
        Some(Self { size, cells: forms[form] << (down * MAX_ROWS + right) })
    }
}

/// Writes the rows top first, separated by `/`.
impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.size {
            f.write_str(if row == 0 { "" } else { "/" })?;
            for column in 0..self.size {
                let is_cell = self.cells >> (row * MAX_ROWS + column) & 1 != 0;
                f.write_char(if is_cell { '#' } else { '.' })?;
            }
        }
        Ok(())
    }
}

/// Parses one row of a picture into a mask, with bit `x` set if column `x` is filled.
const fn read_row(letters: &[u8]) -> Result<u32, Fault> {
    let (mut bits, mut column) = (0, 0);
    while column < letters.len() {
        match letters[column] {
            b'#' => bits |= 1 << column,
            b'.' => {}
            _ => return Err("a picture must be drawn with # for a cell and . for none"),
        }
        column += 1;
    }
    Ok(bits)
}

/// Shifts `cells` to the top left corner. At least one cell must be set.
const fn top_left(mut cells: u32) -> u32 {
    const TOP_ROW: u32 = 0b11111;
    const LEFT_COLUMN: u32 = 0b00001_00001_00001_00001_00001;
    while cells & TOP_ROW == 0 {
        cells >>= MAX_ROWS;
    }
    while cells & LEFT_COLUMN == 0 {
        cells >>= 1;
    }
    cells
}

/// Each kind's cells after 0 to 3 quarter turns, in the top left corner.
const FORMS: [[u32; 4]; 7] = {
    let flat = [
        ["####", "...."],
        ["#...", "###."],
        ["..#.", "###."],
        ["##..", "##.."],
        [".##.", "##.."],
        [".#..", "###."],
        ["##..", ".##."],
    ];
    let (mut forms, mut kind) = ([[0; 4]; 7], 0);
    while kind < 7 {
        let rows = [flat[kind][0], flat[kind][1], "....", "...."];
        let Ok(mut picture) = Picture::from_side_by_side(&rows, 0) else { unreachable!() };
        let mut turns = 0;
        while turns < 4 {
            forms[kind][turns] = top_left(picture.cells);
            picture = picture.turned();
            turns += 1;
        }
        kind += 1;
    }
    forms
};

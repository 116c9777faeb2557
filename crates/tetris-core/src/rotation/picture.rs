//! Reading and checking the text picture of one piece in one orientation.

use core::fmt::{self, Write};

use crate::piece::Kind;

/// The side length of the largest turning box.
pub(crate) const MAX_SIZE: usize = 5;
/// The most cells in a piece.
pub(crate) const MAX_CELLS: usize = 8;

/// An error message about a picture. It is printed after the piece's name.
pub(crate) type Fault = &'static str;

const WRONG_COUNT: Fault = "a piece must have 1, 2 or 4 pictures";

/// The filled cells of a square turning box, not yet checked to form a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Picture {
    pub size: usize,
    /// Bit `row * MAX_SIZE + column` for each cell, counting rows from the top.
    cells: u32,
}

impl Picture {
    pub const fn empty(size: usize) -> Self {
        Self { size, cells: 0 }
    }

    /// Row `y`, counting from the bottom, with bit `x` for column `x`.
    pub const fn row(self, y: usize) -> u8 {
        (self.cells >> ((self.size - 1 - y) * MAX_SIZE)) as u8 & 0b11111
    }

    pub const fn with_row(self, y: usize, row: u8) -> Self {
        Self { cells: self.cells | (row as u32) << ((self.size - 1 - y) * MAX_SIZE), ..self }
    }

    /// Counts the pictures in `rows`, which are drawn side by side, one space apart.
    pub const fn count_side_by_side(rows: &[&str]) -> Result<usize, Fault> {
        let size = rows.len();
        if size < 2 || size > MAX_SIZE {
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
        Self::check_count(count)
    }

    /// Checks how many pictures one piece has.
    pub const fn check_count(count: usize) -> Result<usize, Fault> {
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
            match read_row(rest, size) {
                Ok(bits) => cells |= bits << (row * MAX_SIZE),
                Err(fault) => return Err(fault),
            }
            row += 1;
        }
        Ok(Self { size, cells })
    }

    /// Parses rows separated by `/`, top row first, such as `.##/##./...`.
    pub const fn parse(text: &str) -> Result<Self, Fault> {
        let (mut rows, mut size, mut rest) = ([b"".as_slice(); MAX_SIZE], 0, text.as_bytes());
        loop {
            let mut length = 0;
            while length < rest.len() && rest[length] != b'/' {
                length += 1;
            }
            if size == MAX_SIZE {
                return Err("a picture can have at most 5 rows, separated by /");
            }
            let (row, after) = rest.split_at(length);
            (rows[size], size) = (row.trim_ascii(), size + 1);
            let [_, later_rows @ ..] = after else { break };
            rest = later_rows;
        }
        if size == 1 && rows[0].is_empty() {
            return Ok(Self::empty(1));
        }
        let (mut cells, mut row) = (0, 0);
        while row < size {
            match read_row(rows[row], rows[row].len()) {
                Ok(bits) if rows[row].len() == size => cells |= bits << (row * MAX_SIZE),
                Ok(_) => return Err("a picture must be square, with as many columns as rows"),
                Err(fault) => return Err(fault),
            }
            row += 1;
        }
        Ok(Self { size, cells })
    }

    pub const fn is_same_as(self, other: Self) -> bool {
        self.size == other.size && self.cells == other.cells
    }

    /// Rotates the whole box 90° clockwise.
    pub const fn turned(self) -> Self {
        let (mut cells, mut left) = (0, self.cells);
        while left != 0 {
            let bit = left.trailing_zeros() as usize;
            let (row, column) = (bit / MAX_SIZE, bit % MAX_SIZE);
            cells |= 1 << (column * MAX_SIZE + self.size - 1 - row);
            left &= left - 1;
        }
        Self { cells, ..self }
    }

    /// This picture and its three turns, clockwise.
    pub const fn with_turns(self) -> [Self; 4] {
        [self, self.turned(), self.turned().turned(), self.turned().turned().turned()]
    }

    /// Whether some turn of `other` has the same cells, wherever they are in the box.
    pub const fn is_a_turn_of(self, other: Self) -> bool {
        let (form, [a, b, c, d]) = (self.form(), other.with_turns());
        form == a.form() || form == b.form() || form == c.form() || form == d.form()
    }

    /// The cells, moved to the top left corner.
    const fn form(self) -> u32 {
        const TOP_ROW: u32 = 0b11111;
        const LEFT_COLUMN: u32 = 0b00001_00001_00001_00001_00001;
        let mut cells = self.cells;
        while cells != 0 && cells & TOP_ROW == 0 {
            cells >>= MAX_SIZE;
        }
        while cells != 0 && cells & LEFT_COLUMN == 0 {
            cells >>= 1;
        }
        cells
    }

    /// Checks that the picture can be a piece.
    pub const fn check_piece(self) -> Result<(), Fault> {
        match self.cells.count_ones() as usize {
            0 => Err("the picture is empty; draw 1 to 8 cells with #"),
            1..=MAX_CELLS => Ok(()),
            _ => Err("a picture can have at most 8 cells"),
        }
    }

    /// Whether the picture shows the tetromino that `kind` is the letter of.
    pub const fn shows(self, kind: Kind) -> bool {
        let (form, index) = (self.form(), kind as usize);
        index < FORMS.len() && {
            let [a, b, c, d] = FORMS[index];
            form == a || form == b || form == c || form == d
        }
    }

    /// Checks that the picture shows the tetromino that `kind` is the letter of.
    pub const fn check_tetromino(self, kind: Kind) -> Result<(), Fault> {
        const SHOWS: [Fault; 7] = [
            "the cells form an I",
            "the cells form a J",
            "the cells form an L",
            "the cells form an O",
            "the cells form an S",
            "the cells form a T",
            "the cells form a Z",
        ];
        if self.shows(kind) {
            return Ok(());
        } else if self.cells.count_ones() != 4 {
            return Err("a picture must have exactly four cells");
        }
        let mut index = 0;
        while index < 7 && !self.shows(Kind::ALL[index]) {
            index += 1;
        }
        Err(if index < 7 { SHOWS[index] } else { "the four cells must be joined side to side" })
    }

    /// Draws a tetromino after `form` quarter turns, offset by `right` and `down` from the top left
    /// of a box of this size. Returns `None` if the cells leave the box, or if an earlier `form` has
    /// the same cells.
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
            fits &= bit % MAX_SIZE + right < size && bit / MAX_SIZE + down < size;
            left &= left - 1;
        }
        if is_repeat || !fits {
            return None;
        }
        Some(Self { size, cells: forms[form] << (down * MAX_SIZE + right) })
    }
}

/// Writes the rows top first, separated by `/`.
impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in (0..self.size).rev() {
            (0..self.size).try_for_each(|x| {
                f.write_char(if self.row(y) >> x & 1 != 0 { '#' } else { '.' })
            })?;
            f.write_str(if y == 0 { "" } else { "/" })?;
        }
        Ok(())
    }
}

/// Parses the first `length` letters of a row into a mask, with bit `x` set if column `x` is filled.
const fn read_row(letters: &[u8], length: usize) -> Result<u32, Fault> {
    let (mut bits, mut column) = (0, 0);
    while column < length {
        match letters[column] {
            b'#' => bits |= 1u32.unbounded_shl(column as u32),
            b'.' => {}
            _ => return Err("a picture must be drawn with # for a cell and . for none"),
        }
        column += 1;
    }
    Ok(bits)
}

/// Each tetromino's [form](Picture::form) after 0 to 3 quarter turns.
const FORMS: [[u32; 4]; 7] = {
    let drawn = [
        "####/..../..../....",
        "#../###/...",
        "..#/###/...",
        "##/##",
        ".##/##./...",
        ".#./###/...",
        "##./.##/...",
    ];
    let (mut forms, mut kind) = ([[0; 4]; 7], 0);
    while kind < 7 {
        let Ok(picture) = Picture::parse(drawn[kind]) else { unreachable!() };
        let [a, b, c, d] = picture.with_turns();
        (forms[kind], kind) = ([a.form(), b.form(), c.form(), d.form()], kind + 1);
    }
    forms
};

//! Parsing and printing boards as text. The top row comes first and the bottom row last.

use core::fmt::{self, Write};
use core::str::FromStr;

use super::{Board, Capacity, Cell, Stack};
use crate::error::{SetupError, check_range};
use crate::piece::Kinds;

/// An error from parsing a board. If one line is at fault, the message gives its number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseBoardError(Fault);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Fault {
    Size(SetupError),
    TooManyRows { rows: usize, ceiling: u8 },
    WrongWidth { line: usize, cells: usize, width: u8 },
    NotACell { line: usize, letter: char, kinds: Kinds },
}

impl ParseBoardError {
    /// The number of the line at fault, counting from 1. `None` if the error is not about one line.
    pub fn line(&self) -> Option<usize> {
        match self.0 {
            Fault::WrongWidth { line, .. } | Fault::NotACell { line, .. } => Some(line),
            Fault::Size(_) | Fault::TooManyRows { .. } => None,
        }
    }
}

impl fmt::Display for ParseBoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Fault::Size(ref error) => error.fmt(f),
            Fault::TooManyRows { rows, ceiling } => {
                write!(f, "there are {rows} rows, but the board holds at most {ceiling}")
            }
            Fault::WrongWidth { line, cells, width } => {
                write!(f, "line {line}: the row has {cells} cells, but the board is {width} wide")
            }
            Fault::NotACell { line, letter, kinds } => write!(
                f,
                "line {line}: {letter:?} is not a cell; use . for empty, X for garbage or one of {kinds}"
            ),
        }
    }
}

impl core::error::Error for ParseBoardError {}

/// The rows of the text, trimmed and paired with their line numbers. Leading and trailing blank
/// lines are skipped.
fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let text = text.trim_start_matches('\u{feff}').trim_end();
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(str::trim)).skip_while(|(_, row)| row.is_empty())
}

fn read_cell(line: usize, letter: char, kinds: Kinds) -> Result<Option<Cell>, Fault> {
    match letter {
        '.' | '_' | '-' | '0' => Ok(None),
        'X' | 'x' | 'G' | 'g' | '#' | '1' => Ok(Some(Cell::Garbage)),
        _ => match kinds.by_letter(letter) {
            Some(kind) => Ok(Some(Cell::Piece(kind))),
            None => Err(Fault::NotACell { line, letter, kinds }),
        },
    }
}

fn read<C: Capacity>(text: &str, width: u8, height: u8, kinds: Kinds) -> Result<Stack<C>, Fault> {
    let mut stack = Stack::new(width, height).map_err(Fault::Size)?;
    let (count, ceiling) = (rows(text).count(), stack.board().ceiling());
    for (y, (line, row)) in (0..count).rev().zip(rows(text)) {
        let mut cells = 0;
        for letter in row.chars() {
            let cell = read_cell(line, letter, kinds)?;
            if let (Ok(x), Ok(y)) = (u8::try_from(cells), u8::try_from(y)) {
                stack.set(x, y, cell);
            }
            cells += 1;
        }
        if cells != usize::from(width) {
            return Err(Fault::WrongWidth { line, cells, width });
        }
    }
    if count > ceiling.into() {
        return Err(Fault::TooManyRows { rows: count, ceiling });
    }
    Ok(stack)
}

impl<C: Capacity> Stack<C> {
    /// Parses a stack of the given size. The last line of the text is the bottom row, and any rows
    /// above the first line are empty.
    ///
    /// `.`, `_`, `-` and `0` are empty cells. `X`, `G`, `#` and `1` are garbage. A tetromino's letter
    /// is a cell of its colour.
    ///
    /// The parser ignores letter case, the style of line endings, a byte order mark, blank lines
    /// before and after the rows, and spaces around each row.
    pub fn parse(text: &str, width: u8, height: u8) -> Result<Self, ParseBoardError> {
        Self::parse_with(text, width, height, Kinds::TETROMINOES)
    }

    /// Like [`parse`](Self::parse), with the letters of these kinds, such as
    /// [`rules.kinds()`](crate::Rules::kinds), in place of the tetrominoes'.
    pub fn parse_with(
        text: &str,
        width: u8,
        height: u8,
        kinds: Kinds,
    ) -> Result<Self, ParseBoardError> {
        read(text, width, height, kinds).map_err(ParseBoardError)
    }
}

impl<C: Capacity> Board<C> {
    /// Like [`Stack::parse`], but discards the colours.
    pub fn parse(text: &str, width: u8, height: u8) -> Result<Self, ParseBoardError> {
        Stack::parse(text, width, height).map(|stack| stack.board().clone())
    }
}

/// Like [`Stack::parse`], but takes the size from the text. The width is that of the first row, and
/// the height is the number of rows (at least 4).
impl<C: Capacity> FromStr for Stack<C> {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let width = rows(text).next().map_or(0, |(_, row)| row.chars().count());
        let height = rows(text).count().clamp(4, C::HEIGHT.into());
        let width = u32::try_from(width).unwrap_or(u32::MAX);
        check_range("width", width, 4..=C::WIDTH.into())
            .map_err(|error| ParseBoardError(Fault::Size(error)))?;
        Self::parse(text, width as u8, height as u8)
    }
}

/// Parses the same text as [`Stack`], but discards the colours.
impl<C: Capacity> FromStr for Board<C> {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse::<Stack<C>>().map(|stack| stack.board().clone())
    }
}

pub(super) fn write_rows(
    f: &mut fmt::Formatter<'_>,
    width: u8,
    rows: u8,
    cell: impl Fn(u8, u8) -> Option<Cell>,
) -> fmt::Result {
    for y in (0..rows).rev() {
        for x in 0..width {
            f.write_char(cell(x, y).map_or('.', Cell::letter))?;
        }
        f.write_char('\n')?;
    }
    Ok(())
}

/// Writes one line per visible row, plus the hidden rows up to the highest filled cell.
impl<C: Capacity> fmt::Display for Stack<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.board();
        write_rows(f, board.size.width, board.size.height.max(board.stack_height()), |x, y| {
            self.cell(x, y)
        })
    }
}

/// Writes the same format as [`Stack`], with `X` for every filled cell.
impl<C: Capacity> fmt::Display for Board<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Stack::from(self.clone()).fmt(f)
    }
}

impl<C: Capacity> fmt::Debug for Stack<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl<C: Capacity> fmt::Debug for Board<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

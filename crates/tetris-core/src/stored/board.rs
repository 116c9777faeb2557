//! Serde support for [`Stack`] and [`Board`]. Both are stored as their size and their rows as text,
//! top row first.

use core::fmt::{self, Write};

use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize, Serializer};

use super::{read_text, write_each};
use crate::board::{Board, Capacity, Cell, Stack};
use crate::list::List;
use crate::piece::Kinds;
use crate::rules::Ceiling;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Stack", deny_unknown_fields)]
struct Stored<Rows> {
    width: u8,
    height: u8,
    ceiling: Ceiling,
    /// From the highest filled cell down to the floor.
    rows: Rows,
}

impl<C: Capacity> Serialize for Stack<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (width, height) = (self.board().width(), self.board().height());
        let ceiling = if self.board().ceiling() == height { Ceiling::Solid } else { Ceiling::Open };
        Stored { width, height, ceiling, rows: RowsOf(self) }.serialize(serializer)
    }
}

impl<'de, C: Capacity> Deserialize<'de> for Stack<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::<List<Row, 64>> { width, height, ceiling, rows } =
            Stored::deserialize(deserializer)?;
        let mut stack = Stack::new(width, height).map_err(D::Error::custom)?;
        stack.set_ceiling(ceiling);
        if rows.len() > stack.board().ceiling().into() {
            return Err(D::Error::custom("the stack has more rows than fit under its ceiling"));
        }
        for (y, row) in (0..).zip(rows.iter().rev()) {
            if row.0.len() != width.into() {
                return Err(D::Error::custom("each row must have as many cells as the width"));
            }
            (0..).zip(row.0.iter()).for_each(|(x, &cell)| stack.set(x, y, cell));
        }
        Ok(stack)
    }
}

/// Serializes as a [`Stack`] in which every filled cell is garbage.
impl<C: Capacity> Serialize for Board<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stack::from(self.clone()).serialize(serializer)
    }
}

/// Deserializes from a stored [`Board`] or [`Stack`].
impl<'de, C: Capacity> Deserialize<'de> for Board<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stack::deserialize(deserializer).map(|stack| stack.board().clone())
    }
}

struct RowsOf<'a, C: Capacity>(&'a Stack<C>);

impl<C: Capacity> Serialize for RowsOf<'_, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = self.0.board();
        let row = |y| Row((0..board.width()).map(|x| self.0.cell(x, y)).collect());
        write_each(serializer, (0..board.stack_height()).rev().map(row))
    }
}

#[derive(Clone, Copy, Default)]
struct Row(List<Option<Cell>, 64>);

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|cell| f.write_char(cell.map_or('.', Cell::letter)))
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Row {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_text(deserializer, |text| {
            let mut cells = List::default();
            for letter in text.chars() {
                let kind = Kinds::EVERY.by_letter(letter).filter(|kind| kind.letter() == letter);
                let cell = match letter {
                    '.' => None,
                    'X' => Some(Cell::Garbage),
                    _ => Some(Cell::Piece(
                        kind.ok_or("a cell must be ., X or a piece's capital letter")?,
                    )),
                };
                if !cells.extend(&[cell]) {
                    return Err("a row can have at most 64 cells");
                }
            }
            Ok(Row(cells))
        })
    }
}

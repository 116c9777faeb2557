//! Serde support for [`Stack`] and [`Board`]. Both are stored as their size and their rows as text,
//! top row first.
//!
//! If a row has any links or tags, three hex digits for each cell follow a space: 1 for a link to the
//! right plus 2 for one upwards, and then the tag.

use core::fmt::{self, Write};

use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize, Serializer};

use super::{read_text, write_each};
use crate::board::{Board, Capacity, Cell, Detail, Stack};
use crate::list::List;
use crate::piece::{Kind, Kinds};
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
        Stored::<List<Row, 64>>::deserialize(deserializer).and_then(|stored| stored.to_stack())
    }
}

impl Stored<List<Row, 64>> {
    #[inline(never)]
    fn to_stack<C: Capacity, E: Error>(&self) -> Result<Stack<C>, E> {
        let size = Board::<C>::checked_size(self.width, self.height, self.ceiling);
        let mut stack = Stack::empty(size.map_err(E::custom)?);
        if self.rows.len() > stack.board().ceiling().into() {
            return Err(E::custom("the stack has more rows than fit under its ceiling"));
        }
        let rows = (0..).zip(self.rows.iter().rev());
        for (y, row) in rows.clone() {
            if row.0.len() != self.width.into() {
                return Err(E::custom("each row must have as many cells as the width"));
            }
            (0..).zip(row.0).for_each(|(x, cell)| stack.set(x, y, cell.cell()));
        }
        for (y, row) in rows.filter(|(_, row)| row.has_details()) {
            (0..).zip(row.0).for_each(|(x, cell)| stack.set_detail(x, y, cell.detail()));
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
        let cell = |x, y| PackedCell::new(self.0.cell(x, y), self.0.detail(x, y));
        let row = |y| Row((0..board.width()).map(|x| cell(x, y)).collect());
        write_each(serializer, (0..board.stack_height()).rev().map(row))
    }
}

/// A cell in two bytes, because an unoptimised deserializer keeps many copies of all 4,096 on the stack.
#[derive(Clone, Copy, Default)]
struct PackedCell {
    /// Two bits for the links, under 0 if empty, 63 for garbage or the kind's code.
    links_and_code: u8,
    tag: u8,
}

impl PackedCell {
    const GARBAGE: u8 = 63;

    fn new(cell: Option<Cell>, Detail { right, up, tag }: Detail) -> Self {
        let code = cell.map_or(0, |cell| cell.kind().map_or(Self::GARBAGE, Kind::code));
        Self { links_and_code: code << 2 | u8::from(up) << 1 | u8::from(right), tag }
    }

    fn cell(self) -> Option<Cell> {
        match self.links_and_code >> 2 {
            Self::GARBAGE => Some(Cell::Garbage),
            code => Kind::from_code(code.into()).map(Cell::Piece),
        }
    }

    fn detail(self) -> Detail {
        let Self { links_and_code: links, tag } = self;
        Detail { right: links & 1 != 0, up: links & 2 != 0, tag }
    }
}

#[derive(Clone, Copy, Default)]
struct Row(List<PackedCell, 64>);

impl Row {
    fn has_details(&self) -> bool {
        self.0.iter().any(|cell| cell.detail() != Detail::default())
    }

    fn read_details(&mut self, digits: &str) -> Option<()> {
        (digits.len() == 3 * self.0.len()).then_some(())?;
        for (index, cell) in self.0.iter_mut().enumerate() {
            let number = u16::from_str_radix(digits.get(3 * index..3 * index + 3)?, 16).ok()?;
            let [links @ 0..4, tag] = number.to_be_bytes() else { return None };
            *cell = PackedCell { links_and_code: cell.links_and_code | links, tag };
        }
        Some(())
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|cell| f.write_char(cell.cell().map_or('.', Cell::letter)))?;
        if self.has_details() {
            f.write_char(' ')?;
            for PackedCell { links_and_code, tag } in self.0 {
                write!(f, "{}{tag:02x}", links_and_code & 3)?;
            }
        }
        Ok(())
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
            let (letters, details) =
                text.split_once(' ').map_or((text, None), |(a, b)| (a, Some(b)));
            let mut row = Row::default();
            for letter in letters.chars() {
                let kind = Kinds::EVERY.by_letter(letter).filter(|kind| kind.letter() == letter);
                let cell = match letter {
                    '.' => None,
                    'X' => Some(Cell::Garbage),
                    _ => Some(Cell::Piece(
                        kind.ok_or("a cell must be ., X or a piece's capital letter")?,
                    )),
                };
                if !row.0.extend(&[PackedCell::new(cell, Detail::default())]) {
                    return Err("a row can have at most 64 cells");
                }
            }
            match details.map(|digits| row.read_details(digits)) {
                Some(None) => Err("a row's links and tags must be three hex digits for each cell"),
                _ => Ok(row),
            }
        })
    }
}

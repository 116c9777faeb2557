//! The field as rows of cells.

use tetris_core::Cell;

/// A column from the left and a row from the floor, either of which may be off the field.
pub type Point = (i32, i32);

#[derive(Clone, Debug)]
pub struct Grid {
    width: i32,
    /// From the floor to the ceiling.
    pub rows: Vec<Vec<Option<Cell>>>,
}

impl Grid {
    pub fn new(width: u8, ceiling: u8) -> Self {
        Self { width: width.into(), rows: vec![vec![None; width.into()]; ceiling.into()] }
    }

    pub fn ceiling(&self) -> i32 {
        self.rows.len() as i32
    }

    pub fn contains(&self, (x, y): Point) -> bool {
        (0..self.width).contains(&x) && (0..self.ceiling()).contains(&y)
    }

    pub fn is_free(&self, (x, y): Point) -> bool {
        self.contains((x, y)) && self.rows[y as usize][x as usize].is_none()
    }

    pub fn set(&mut self, (x, y): Point, cell: Option<Cell>) {
        if self.contains((x, y)) {
            self.rows[y as usize][x as usize] = cell;
        }
    }

    pub fn stack_height(&self) -> usize {
        self.rows.iter().rposition(|row| row.iter().any(Option::is_some)).map_or(0, |y| y + 1)
    }

    /// Clears the full rows, and returns their indices. Rows at or above `first_still_row` neither
    /// clear nor fall.
    pub fn clear_full_rows(&mut self, first_still_row: usize) -> Vec<usize> {
        let is_full = |&y: &usize| self.rows[y].iter().all(Option::is_some);
        let full: Vec<_> = (0..first_still_row).filter(is_full).collect();
        for &y in full.iter().rev() {
            self.rows.remove(y);
            self.rows.insert(first_still_row - 1, vec![None; self.width as usize]);
        }
        full
    }

    /// Pushes one garbage row in from below, and returns whether every cell stayed under the
    /// ceiling.
    pub fn raise(&mut self, hole: u8) -> bool {
        let hole = i32::from(hole).min(self.width - 1);
        self.rows
            .insert(0, (0..self.width).map(|x| (x != hole).then_some(Cell::Garbage)).collect());
        self.rows.pop().unwrap().iter().all(Option::is_none)
    }
}

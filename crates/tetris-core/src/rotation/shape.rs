//! One entry of a rotation table, and the compile-time reader of its picture.

use crate::{Kind, Orientation, Piece};

/// One kind in one orientation: its masks, cells and bounding box.
///
/// Cells and masks count from the bottom left of the bounding box. The bounding box lies in a
/// square *turning box*, which stays still when the piece turns without a kick.
#[derive(Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Shape {
    kind: Kind,
    orientation: Orientation,
    pub(crate) columns: [u8; 4],
    rows: [u8; 4],
    pub(crate) cells: [(u8, u8); 4],
    width: u8,
    height: u8,
    left: u8,
    bottom: u8,
    box_size: u8,
}

impl Shape {
    /// Which of the seven it is.
    #[inline]
    pub const fn kind(&self) -> Kind {
        self.kind
    }

    /// Which way it faces.
    #[inline]
    pub const fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// A mask for each column from the left, with bit `y` for row `y`.
    #[inline]
    pub const fn columns(&self) -> [u8; 4] {
        self.columns
    }

    /// A mask for each row from the bottom, with bit `x` for column `x`.
    #[inline]
    pub const fn rows(&self) -> [u8; 4] {
        self.rows
    }

    /// The cells as `(x, y)`, top row first and left to right.
    #[inline]
    pub const fn cells(&self) -> [(u8, u8); 4] {
        self.cells
    }

    /// The width of the bounding box.
    #[inline]
    pub const fn width(&self) -> u8 {
        self.width
    }

    /// The height of the bounding box.
    #[inline]
    pub const fn height(&self) -> u8 {
        self.height
    }

    /// The empty columns of the turning box to the left of the cells.
    #[inline]
    pub const fn left(&self) -> u8 {
        self.left
    }

    /// The empty rows of the turning box below the cells.
    #[inline]
    pub const fn bottom(&self) -> u8 {
        self.bottom
    }

    /// The side of the turning box.
    #[inline]
    pub const fn box_size(&self) -> u8 {
        self.box_size
    }

    /// This shape with its leftmost cells in column `x` and its lowest in row `y`.
    #[inline]
    pub const fn at(&'static self, x: u8, y: u8) -> Piece {
        Piece { shape: self, x, y }
    }

    /// Reads an orientation from square pictures drawn side by side, one space apart. One or two
    /// pictures repeat to make four. A bad picture panics, which in a `const` fails the build.
    pub(super) const fn read(kind: Kind, orientation: Orientation, lines: &[&str]) -> Shape {
        let size = lines.len();
        assert!(size >= 2 && size <= 5, "a picture has 2 to 5 rows");
        let pictures = (lines[0].len() + 1) / (size + 1);
        assert!(matches!(pictures, 1 | 2 | 4), "a piece has 1, 2 or 4 pictures");
        let start = orientation as usize % pictures * (size + 1);

        let mut cells = [(0, 0); 4];
        let mut found = 0;
        let mut index = 0;
        while index < size * size {
            let (row, column) = (index / size, index % size);
            let line = lines[row].as_bytes();
            assert!(line.len() + 1 == pictures * (size + 1), "pictures are square");
            assert!(start == 0 || line[start - 1] == b' ', "a space parts the pictures");
            match line[start + column] {
                b'.' => {}
                b'#' => {
                    assert!(found < 4, "a piece has four cells");
                    cells[found] = (column as u8, (size - 1 - row) as u8);
                    found += 1;
                }
                _ => panic!("pictures are drawn with # and ."),
            }
            index += 1;
        }
        assert!(found == 4, "a piece has four cells");
        assert!(are_joined(cells), "the four cells are joined");
        Self::bound(kind, orientation, cells, size as u8)
    }

    /// Draws the bounding box around cells of the turning box.
    const fn bound(
        kind: Kind,
        orientation: Orientation,
        mut cells: [(u8, u8); 4],
        box_size: u8,
    ) -> Shape {
        let (mut used_columns, mut used_rows) = (0u8, 0u8);
        let mut index = 0;
        while index < 4 {
            used_columns |= 1 << cells[index].0;
            used_rows |= 1 << cells[index].1;
            index += 1;
        }
        let (left, bottom) =
            (used_columns.trailing_zeros() as u8, used_rows.trailing_zeros() as u8);
        let (width, height) = (used_columns.count_ones() as u8, used_rows.count_ones() as u8);

        let (mut columns, mut rows) = ([0; 4], [0; 4]);
        let mut index = 0;
        while index < 4 {
            let (x, y) = (cells[index].0 - left, cells[index].1 - bottom);
            cells[index] = (x, y);
            columns[x as usize] |= 1 << y;
            rows[y as usize] |= 1 << x;
            index += 1;
        }
        Shape { kind, orientation, columns, rows, cells, width, height, left, bottom, box_size }
    }
}

/// A grid has no triangles, so four cells are joined exactly when they share three sides or more.
const fn are_joined(cells: [(u8, u8); 4]) -> bool {
    let mut shared_sides = 0;
    let mut pair = 0;
    while pair < 16 {
        let (a, b) = (cells[pair / 4], cells[pair % 4]);
        if pair / 4 < pair % 4 && a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1 {
            shared_sides += 1;
        }
        pair += 1;
    }
    shared_sides >= 3
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(lines: &[&str]) -> Shape {
        Shape::read(Kind::T, Orientation::North, lines)
    }

    #[test]
    #[should_panic(expected = "joined")]
    fn cells_that_touch_only_at_a_corner_are_refused() {
        read(&["##.", "..#", "..#"]);
    }

    #[test]
    #[should_panic(expected = "four cells")]
    fn five_cells_are_refused() {
        read(&["###", "##.", "..."]);
    }

    #[test]
    #[should_panic(expected = "four cells")]
    fn three_cells_are_refused() {
        read(&["###", "...", "..."]);
    }

    #[test]
    #[should_panic(expected = "square")]
    fn a_ragged_picture_is_refused() {
        read(&["###", ".#", "..."]);
    }
}

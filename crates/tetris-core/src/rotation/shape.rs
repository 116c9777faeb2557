//! One entry of a rotation table.

use crate::piece::{Kind, Orientation, Piece};

/// One kind of piece in one orientation: its bit masks, cells and bounding box.
///
/// Coordinates start at the bottom left of the bounding box. The bounding box lies inside a square
/// *turning box*, which stays in place when the piece rotates without a kick.
#[derive(Debug, PartialEq, Eq, Hash)]
#[cfg_attr(not(target_os = "none"), repr(align(4)))]
pub struct Shape {
    kind: Kind,
    orientation: Orientation,
    pub(crate) columns: [u8; 4],
    pub(crate) rows: [u8; 4],
    /// Left out on microcontrollers, which compute the cells from `rows`, because an AVR keeps its
    /// tables in RAM.
    #[cfg(not(target_os = "none"))]
    cells: [(BoxColumn, u8); 4],
    width: u8,
    height: u8,
    left: u8,
    bottom: u8,
    box_size: u8,
}

/// A column of a bounding box. As an enum, it indexes an array of four without a bounds check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BoxColumn {
    First,
    Second,
    Third,
    Fourth,
}

impl BoxColumn {
    const ALL: [Self; 4] = [Self::First, Self::Second, Self::Third, Self::Fourth];
}

impl Shape {
    /// Which of the seven tetrominoes this is.
    #[inline]
    pub const fn kind(&self) -> Kind {
        self.kind
    }

    /// Which way the shape faces.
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
        let [a, b, c, d] = self.indexed_cells();
        [(a.0 as u8, a.1), (b.0 as u8, b.1), (c.0 as u8, c.1), (d.0 as u8, d.1)]
    }

    /// Like [`cells`](Self::cells), but the columns can index an array without a bounds check.
    #[inline(always)]
    pub(crate) const fn indexed_cells(&self) -> [(BoxColumn, u8); 4] {
        core::cfg_select! {
            target_os = "none" => cells_of(self.rows),
            _ => self.cells,
        }
    }

    /// One of [`indexed_cells`](Self::indexed_cells). In a hot loop, loading the cells one by one
    /// takes fewer instructions than copying all four and then unpacking them.
    #[inline(always)]
    pub(crate) const fn indexed_cell(&self, index: usize) -> (BoxColumn, u8) {
        core::cfg_select! {
            target_os = "none" => self.indexed_cells()[index],
            _ => self.cells[index],
        }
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

    /// The side length of the turning box.
    #[inline]
    pub const fn box_size(&self) -> u8 {
        self.box_size
    }

    /// Returns a piece of this shape, with its leftmost cells in column `x` and its lowest cells in
    /// row `y`.
    #[inline]
    pub const fn at(&'static self, x: u8, y: u8) -> Piece {
        Piece { shape: self, x, y }
    }

    /// A dummy value that fills a table until its real entries are computed.
    pub(super) const PLACEHOLDER: Shape =
        Shape::new(Kind::O, Orientation::North, [(0, 1), (1, 1), (0, 0), (1, 0)], 2);

    /// The shape of four joined cells, given as `(x, y)` in the turning box.
    pub(super) const fn new(
        kind: Kind,
        orientation: Orientation,
        in_box: [(u8, u8); 4],
        box_size: u8,
    ) -> Shape {
        let (mut used_columns, mut used_rows) = (0u8, 0u8);
        let mut index = 0;
        while index < 4 {
            used_columns |= 1 << in_box[index].0;
            used_rows |= 1 << in_box[index].1;
            index += 1;
        }
        let (left, bottom) =
            (used_columns.trailing_zeros() as u8, used_rows.trailing_zeros() as u8);
        let (width, height) = (used_columns.count_ones() as u8, used_rows.count_ones() as u8);

        let (mut columns, mut rows) = ([0; 4], [0; 4]);
        let mut index = 0;
        while index < 4 {
            let (x, y) = (in_box[index].0 - left, in_box[index].1 - bottom);
            columns[x as usize] |= 1 << y;
            rows[y as usize] |= 1 << x;
            index += 1;
        }
        Shape {
            kind,
            orientation,
            columns,
            rows,
            #[cfg(not(target_os = "none"))]
            cells: cells_of(rows),
            width,
            height,
            left,
            bottom,
            box_size,
        }
    }
}

/// The four cells of these row masks, top row first and left to right.
const fn cells_of(mut rows: [u8; 4]) -> [(BoxColumn, u8); 4] {
    let (mut cells, mut index, mut y) = ([(BoxColumn::First, 0); 4], 0, 3);
    while index < 4 {
        while rows[y] == 0 {
            y -= 1;
        }
        cells[index] = (BoxColumn::ALL[rows[y].trailing_zeros() as usize], y as u8);
        rows[y] &= rows[y] - 1;
        index += 1;
    }
    cells
}

//! The precomputed masks and measures of one picture.

use super::picture::{MAX_SIZE, Picture};

/// Five bit masks: one for each column of a shape, or one for each row.
pub(crate) type Masks = [u8; MAX_SIZE];

/// Whether a geometry holds rows, as the small layout of a board does. Otherwise it holds columns,
/// and two more forms of a tetromino for the fast path. A microcontroller has no room for them.
pub(super) const HOLDS_ROWS: bool = cfg!(target_os = "none");

pub(super) const NO_TETROMINO: u8 = u8::MAX;

/// The methods of [`Shape`](super::Shape) explain these fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Geometry {
    /// A tetromino's cells, top row first and left to right.
    #[cfg(not(target_os = "none"))]
    pub four_cells: [(BoxColumn, u8); 4],
    /// A tetromino's columns, as wide as a board's, in pairs for vector instructions.
    #[cfg(not(target_os = "none"))]
    pub four_columns: [[u64; 2]; 2],
    /// The rows or the columns: see [`HOLDS_ROWS`].
    pub masks: Masks,
    pub width: u8,
    pub height: u8,
    /// The height of a tetromino, and [`NO_TETROMINO`] for any other shape. That is above every
    /// ceiling, so the fast path's test against the ceiling also turns other shapes away, for free.
    pub tetromino_height: u8,
    pub left: u8,
    pub bottom: u8,
    pub box_size: u8,
}

/// A column of a tetromino. As an enum, it indexes an array of four without a bounds check.
#[cfg(not(target_os = "none"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BoxColumn {
    First,
    Second,
    Third,
    Fourth,
}

impl Geometry {
    /// A box of one square, with no cell in it.
    pub const BLANK: Self = Self {
        #[cfg(not(target_os = "none"))]
        four_cells: [(BoxColumn::First, 0); 4],
        #[cfg(not(target_os = "none"))]
        four_columns: [[0; 2]; 2],
        masks: [0; MAX_SIZE],
        width: 1,
        height: 1,
        tetromino_height: NO_TETROMINO,
        left: 0,
        bottom: 0,
        box_size: 1,
    };

    /// The geometry of a picture that has at least one cell.
    pub const fn of(picture: Picture, is_tetromino: bool) -> Self {
        let (mut rows, mut used_columns, mut used_rows, mut y) = ([0; MAX_SIZE], 0u8, 0u8, 0);
        while y < picture.size {
            used_columns |= picture.row(y);
            used_rows |= ((picture.row(y) != 0) as u8) << y;
            y += 1;
        }
        let (left, bottom) =
            (used_columns.trailing_zeros() as u8, used_rows.trailing_zeros() as u8);
        let (width, height) =
            (used_columns.ilog2() as u8 + 1 - left, used_rows.ilog2() as u8 + 1 - bottom);
        let mut y = 0;
        while y < height as usize {
            (rows[y], y) = (picture.row(y + bottom as usize) >> left, y + 1);
        }
        Self {
            #[cfg(not(target_os = "none"))]
            four_cells: if is_tetromino { four_cells(rows) } else { Self::BLANK.four_cells },
            #[cfg(not(target_os = "none"))]
            four_columns: {
                let [a, b, c, d, _] = transposed(rows);
                [[a as u64, b as u64], [c as u64, d as u64]]
            },
            masks: if HOLDS_ROWS { rows } else { transposed(rows) },
            width,
            height,
            tetromino_height: if is_tetromino { height } else { NO_TETROMINO },
            left,
            bottom,
            box_size: picture.size as u8,
        }
    }

    /// The picture of this box, with these cells.
    pub const fn picture(&self, masks: Masks) -> Picture {
        let rows = if HOLDS_ROWS { masks } else { transposed(masks) };
        let (mut picture, mut y) = (Picture::empty(self.box_size as usize), 0);
        while y < self.height as usize {
            (picture, y) =
                (picture.with_row(y + self.bottom as usize, rows[y] << self.left), y + 1);
        }
        picture
    }
}

/// The masks in one word, five bits each, the first in the lowest bits.
#[inline]
pub(super) const fn pack([a, b, c, d, e]: Masks) -> u32 {
    a as u32 | (b as u32) << 5 | (c as u32) << 10 | (d as u32) << 15 | (e as u32) << 20
}

/// Turns columns into rows, or rows into columns.
#[inline]
pub(super) const fn transposed(masks: Masks) -> Masks {
    // Each product spreads a mask's five bits over five bytes.
    let (mut bytes, mut index) = (0u64, 0);
    while index < MAX_SIZE {
        bytes |= ((masks[index] as u64 * 0x1020_4081) & 0x01_0101_0101) << index;
        index += 1;
    }
    let [a, b, c, d, e, ..] = bytes.to_le_bytes();
    [a, b, c, d, e]
}

#[cfg(not(target_os = "none"))]
const fn four_cells(mut rows: Masks) -> [(BoxColumn, u8); 4] {
    use BoxColumn::{First, Fourth, Second, Third};
    let (mut cells, mut index, mut y) = ([(First, 0); 4], 0, 3);
    while index < 4 {
        while rows[y] == 0 {
            y -= 1;
        }
        cells[index] = ([First, Second, Third, Fourth][rows[y].trailing_zeros() as usize], y as u8);
        rows[y] &= rows[y] - 1;
        index += 1;
    }
    cells
}

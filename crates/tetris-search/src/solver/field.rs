//! The cells that a search may fill, and every way in which one piece can fill four of them.
//!
//! Everything uses the starting board's coordinates, so rows never move. A cleared row stays as a
//! full row, and a later piece may straddle it, with cells both above and below.

use tetris_core::rotation::Shape;
use tetris_core::{Board, Kind, Orientation, Rules};

use super::error::MAX_ROWS;
use crate::bits::ones;

/// A set of the cells that may be filled, one bit each. Cells are numbered column by column from the
/// bottom left.
pub(super) type Cells = u128;
/// A bit for each row.
pub(super) type Rows = u32;
/// An index into [`Field::tiles`].
pub(super) type TileId = u32;

/// One piece in one position: four cells that it could fill.
#[derive(Clone, Debug)]
pub(super) struct Tile {
    pub cells: Cells,
    /// The numbers of the same four cells, in ascending order.
    pub numbers: [u8; 4],
    /// The piece's shape, in the first orientation that has these cells.
    pub shape: Shape,
    pub x: u8,
    pub rows: Rows,
    /// The rows that the tile straddles. They must be cleared before the tile can be placed.
    pub gaps: Rows,
}

impl Tile {
    pub fn kind(&self) -> Kind {
        self.shape.kind()
    }
}

#[derive(Debug)]
pub(super) struct Field {
    pub board: Board,
    pub lines: u8,
    /// The `(x, y)` of each cell, by its number.
    pub places: Vec<(u8, u8)>,
    /// The number of each cell that may be filled, by column and then by row.
    numbers: Vec<[Option<u8>; MAX_ROWS as usize]>,
    pub cells_of_row: Vec<Cells>,
    /// The rows that have an empty cell which no piece may fill, or that may not clear.
    pub lasting_rows: Rows,
    /// For each cell, the cells to its left and right, above it and below it.
    pub neighbours: Vec<Cells>,
    /// Every possible tile, sorted by its lowest cell number.
    pub tiles: Vec<Tile>,
    pub tiles_of_kind: [Vec<TileId>; 7],
}

impl Field {
    /// Pieces may fill the empty cells below row `lines` that are `wanted`, of which there must be at
    /// most 128. A row that starts full is treated as already cleared. Others clear only if `clears`.
    pub fn new(
        rules: &Rules,
        board: Board,
        lines: u8,
        wanted: &dyn Fn(u8, u8) -> bool,
        clears: bool,
    ) -> Self {
        let all_places = (0..board.width()).flat_map(|x| (0..lines).map(move |y| (x, y)));
        let (places, unwanted): (Vec<_>, Vec<_>) =
            all_places.filter(|&(x, y)| !board.is_filled(x, y)).partition(|&(x, y)| wanted(x, y));
        let lasting = unwanted.iter().chain(places.iter().filter(|_| !clears));
        let lasting_rows = lasting.fold(0, |rows, &(_, y)| rows | 1 << y);
        let mut numbers = vec![[None; MAX_ROWS as usize]; board.width().into()];
        let mut cells_of_row = vec![0; lines.into()];
        for (number, &(x, y)) in (0..).zip(&places) {
            numbers[usize::from(x)][usize::from(y)] = Some(number);
            cells_of_row[usize::from(y)] |= 1 << number;
        }
        let (neighbours, tiles, tiles_of_kind) = Default::default();
        let mut field = Self {
            board,
            lines,
            places,
            numbers,
            cells_of_row,
            lasting_rows,
            neighbours,
            tiles,
            tiles_of_kind,
        };

        let around = |&(x, y): &(u8, u8)| {
            let sides = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
            sides.into_iter().map(|(x, y)| field.cell(x, y)).sum()
        };
        field.neighbours = field.places.iter().map(around).collect();
        let row_sets = field.row_sets();
        Kind::ALL.into_iter().for_each(|kind| field.add_tiles(rules, kind, &row_sets));
        field.tiles.sort_by_key(|tile| tile.numbers[0]);
        field.keep_tiles(|_, _| true);
        field
    }

    /// Removes the tiles that `is_kept` refuses. It also gets the `(x, y)` of the tile's cells.
    pub fn keep_tiles(&mut self, is_kept: impl Fn(&Tile, [(u8, u8); 4]) -> bool) {
        let places = |tile: &Tile| tile.numbers.map(|number| self.places[usize::from(number)]);
        self.tiles.retain(|tile| is_kept(tile, places(tile)));
        self.tiles_of_kind = Default::default();
        for (id, tile) in (0..).zip(&self.tiles) {
            self.tiles_of_kind[tile.kind() as usize].push(id);
        }
    }

    /// For each height of piece from 1 to 4, the sets of rows that it can be in, in ascending order.
    /// The rows between them must be able to clear.
    fn row_sets(&self) -> [Vec<Rows>; 4] {
        let has_cells = |&y: &u32| self.cells_of_row[y as usize] != 0;
        let mut sets: [Vec<Rows>; 4] = Default::default();
        sets[0].extend((0..self.lines.into()).filter(has_cells).map(|y| 1 << y));
        for height in 1..4 {
            let taller = sets[height - 1].iter().flat_map(|&rows| {
                let above = rows.ilog2() + 1;
                let last = (above + (self.lasting_rows >> above).trailing_zeros())
                    .min(u32::from(self.lines) - 1);
                (above..=last).filter(has_cells).map(move |y| rows | 1 << y)
            });
            sets[height] = taller.collect();
            sets[height].sort_unstable();
        }
        sets
    }

    fn add_tiles(&mut self, rules: &Rules, kind: Kind, row_sets: &[Vec<Rows>; 4]) {
        let shapes = Orientation::ALL.map(|orientation| rules.shape(kind, orientation));
        for (index, shape) in shapes.into_iter().enumerate() {
            if shapes[..index].iter().any(|earlier| earlier.columns() == shape.columns()) {
                continue;
            }
            for &rows in &row_sets[usize::from(shape.height()) - 1] {
                let columns = 0..=self.board.width() - shape.width();
                let tiles = Vec::from_iter(columns.filter_map(|x| self.tile_at(shape, x, rows)));
                self.tiles.extend(tiles);
            }
        }
    }

    fn tile_at(&self, shape: Shape, x: u8, rows: Rows) -> Option<Tile> {
        let mut numbers = [0; 4];
        for (number, (right, up)) in numbers.iter_mut().zip(shape.cells()) {
            let y = ones(rows.into()).nth(up.into())?;
            *number = self.numbers[usize::from(x + right)][y]?;
        }
        numbers.sort_unstable();
        let span = (2 << rows.ilog2()) - (1 << rows.trailing_zeros());
        let cells = numbers.iter().map(|number| 1 << number).sum();
        Some(Tile { cells, numbers, shape, x, rows, gaps: span & !rows })
    }

    #[inline]
    pub fn tile(&self, id: TileId) -> &Tile {
        &self.tiles[id as usize]
    }

    /// The bit of the cell at `(x, y)`, or 0 if it is not one that may be filled.
    #[inline]
    pub fn cell(&self, x: u8, y: u8) -> Cells {
        let number =
            self.numbers.get(usize::from(x)).and_then(|column| *column.get(usize::from(y))?);
        number.map_or(0, |number| 1 << number)
    }

    pub fn all_cells(&self) -> Cells {
        self.cells_of_row.iter().sum()
    }

    /// The rows that have not been cleared, when the cells in `empty` are unfilled.
    #[inline]
    pub fn open_rows(&self, empty: Cells) -> Rows {
        let unfilled =
            self.cells_of_row.iter().rfold(0, |rows, row| rows << 1 | Rows::from(row & empty != 0));
        unfilled | self.lasting_rows
    }

    /// Whether filling these cells would complete a row of the board.
    pub fn fills_a_row(&self, cells: Cells) -> bool {
        (0..).zip(&self.cells_of_row).any(|(y, &row)| {
            let is_there = |x| self.board.is_filled(x, y) || self.cell(x, y) != 0;
            row != 0 && row & !cells == 0 && (0..self.board.width()).all(is_there)
        })
    }

    /// The `(x, y)` of a tile's cells.
    #[inline]
    pub fn places_of(&self, tile: &Tile) -> [(u8, u8); 4] {
        tile.numbers.map(|number| self.places[usize::from(number)])
    }

    /// The board that a player would see, with the cleared rows gone.
    pub fn board_with(&self, empty: Cells) -> Board {
        let mut board = self.board.clone();
        let filled = cell_numbers(self.all_cells() & !empty).map(|number| self.places[number]);
        filled.for_each(|(x, y)| board.set(x, y, true));
        board.clear_full_rows();
        board
    }

    /// Whether the stack forms a wall with a number of empty cells on one side that is not a
    /// multiple of four. No piece can ever cross such a wall, whichever rows clear, so the board is
    /// unsolvable.
    pub fn has_unfillable_side(&self, empty: Cells) -> bool {
        let (mut cells_so_far, mut previous_rows) = (0, 0);
        (0..self.board.width()).any(|x| {
            let rows: Rows =
                (0..self.lines).map(|y| Rows::from(self.cell(x, y) & empty != 0) << y).sum();
            let is_unfillable = rows & previous_rows == 0 && cells_so_far % 4 != 0;
            (cells_so_far, previous_rows) = (cells_so_far + rows.count_ones(), rows);
            is_unfillable
        })
    }
}

/// The numbers of the cells in a set, from the lowest.
#[inline]
pub(super) fn cell_numbers(cells: Cells) -> impl Iterator<Item = usize> {
    ones(cells as u64).chain(ones((cells >> 64) as u64).map(|number| number + 64))
}

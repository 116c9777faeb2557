//! Decides whether a tile can be placed next: it must rest on something, and the player must be
//! able to move the piece there.

use rustc_hash::FxHashMap;
use tetris_core::{Piece, Placement};

use super::field::{Cells, Field, Rows, Tile, TileId};
use super::memory::MAX_REACHABLE_TILES;
use super::puzzle::Puzzle;
use crate::bits::ones;

/// The rough time to generate the moves on one board, in units of about 20 ns.
const COST_OF_A_SEARCH: u64 = 40;

/// What is under and over a tile, once some rows have cleared.
#[derive(Clone, Copy, Debug, Default)]
struct Surroundings {
    /// The uncleared rows for which the other fields were computed.
    open_rows: Rows,
    /// Whether the tile rests on the floor, or on a filled cell of the starting board.
    is_grounded: bool,
    /// Whether a filled cell of the starting board is anywhere above the tile.
    is_roofed: bool,
    below: Cells,
    above: Cells,
}

impl Surroundings {
    fn of(field: &Field, tile: &Tile, open_rows: Rows) -> Self {
        let mut found = Self { open_rows, ..Self::default() };
        for (x, y) in tile.numbers.map(|number| field.places[usize::from(number)]) {
            let row_below = (open_rows & ((1 << y) - 1)).checked_ilog2();
            let below = row_below.map_or(0, |row| field.cell(x, row as u8));
            found.is_grounded |= below == 0;
            found.below |= below & !tile.cells;
            for above in ones((open_rows >> y << y).into()).map(|row| field.cell(x, row as u8)) {
                found.is_roofed |= above == 0;
                found.above |= above;
            }
        }
        found
    }

    fn is_open_above(&self, empty: Cells) -> bool {
        !self.is_roofed && self.above & !empty == 0
    }
}

/// Checks whether tiles can be placed, and caches the answers. Each thread has its own.
#[derive(Debug)]
pub(super) struct Placer<'a> {
    pub puzzle: &'a Puzzle,
    /// For each tile, the surroundings that were last computed.
    surroundings: Vec<Surroundings>,
    /// The key has the empty cells as bytes, because a `u128`'s alignment would double its size.
    reachable: FxHashMap<([u8; 16], TileId), bool>,
    /// Counts this thread's steps of work, which decide when a time slice ends.
    pub work: u64,
}

impl<'a> Placer<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let surroundings = vec![Surroundings::default(); puzzle.field.tiles.len()];
        Self { puzzle, surroundings, reachable: FxHashMap::default(), work: 0 }
    }

    #[inline]
    fn surroundings(&mut self, id: TileId, open_rows: Rows) -> &Surroundings {
        let (field, known) = (&self.puzzle.field, &mut self.surroundings[id as usize]);
        if known.open_rows != open_rows {
            *known = Surroundings::of(field, field.tile(id), open_rows);
        }
        known
    }

    /// Whether a tile straddles no uncleared row and would not fall. All its cells must be empty.
    #[inline]
    pub fn rests(&mut self, id: TileId, empty: Cells, open_rows: Rows) -> bool {
        self.puzzle.field.tile(id).gaps & open_rows == 0 && {
            let around = self.surroundings(id, open_rows);
            around.is_grounded || around.below & !empty != 0
        }
    }

    /// Whether a new piece can be moved to a tile that [rests](Self::rests).
    pub fn can_reach(&mut self, id: TileId, empty: Cells) -> bool {
        let (puzzle, tile) = (self.puzzle, self.puzzle.field.tile(id));
        let drops_straight =
            self.surroundings(id, puzzle.field.open_rows(empty)).is_open_above(empty);
        if drops_straight && puzzle.can_get_above(tile) {
            return true;
        } else if !drops_straight && puzzle.options.is_hard_drop_only {
            return false;
        }
        if self.reachable.len() >= MAX_REACHABLE_TILES {
            self.reachable.clear();
        }
        *self.reachable.entry((empty.to_le_bytes(), id)).or_insert_with(|| {
            self.work += COST_OF_A_SEARCH;
            search_for(puzzle, id, empty).is_some()
        })
    }
}

/// The tile as a piece on the board that the player sees, where cleared rows are gone.
fn piece_of(field: &Field, id: TileId, empty: Cells) -> Piece {
    let tile = field.tile(id);
    let rows_below = field.open_rows(empty) & ((1 << tile.rows.trailing_zeros()) - 1);
    tile.shape.at(tile.x, rows_below.count_ones() as u8)
}

/// A tile's placement, if the move generator can reach it and locking there does not top out.
fn search_for(puzzle: &Puzzle, id: TileId, empty: Cells) -> Option<Placement> {
    let (piece, mut board) = (piece_of(&puzzle.field, id, empty), puzzle.field.board_with(empty));
    let (wanted, mut found) = (Placement::from(piece), None);
    puzzle.generator.for_each_move(std::slice::from_ref(&board), piece.kind(), |_, each| {
        if each.with_spin(wanted.spin) == wanted {
            found.get_or_insert(each);
        }
    });
    board.lock(piece);
    found.filter(|_| !puzzle.options.rules.locks_out(piece, board.full_rows()))
}

/// The placement of a tile that can be reached. If only a spin gets there, it has that spin.
pub(super) fn placement(puzzle: &Puzzle, id: TileId, empty: Cells) -> Placement {
    let field = &puzzle.field;
    let is_open =
        Surroundings::of(field, field.tile(id), field.open_rows(empty)).is_open_above(empty);
    let found = if is_open && puzzle.can_get_above(field.tile(id)) {
        None
    } else {
        search_for(puzzle, id, empty)
    };
    found.unwrap_or_else(|| piece_of(field, id, empty).into())
}

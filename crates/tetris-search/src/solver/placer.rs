//! Decides whether a tile can be placed next: it must rest on something, and the player must be
//! able to move the piece there.

use rustc_hash::FxHashMap;
use tetris_core::{Board, Piece, Placement, Spin};

use super::field::{Cells, Field, Rows, Tile, TileId};
use super::memory::MAX_REACHABLE_TILES;
use super::puzzle::Puzzle;
use crate::MoveGenerator;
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
        for (x, y) in field.places_of(tile) {
            let row_below = (open_rows & ((1 << y) - 1)).checked_ilog2().map(|row| row as u8);
            found.is_grounded |= row_below.is_none_or(|row| field.board.is_filled(x, row));
            found.below |= row_below.map_or(0, |row| field.cell(x, row)) & !tile.cells;
            let rows_above = u64::from(open_rows >> y << y);
            found.is_roofed |= field.board.column(x) & rows_above != 0;
            ones(rows_above).for_each(|row| found.above |= field.cell(x, row as u8));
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
    /// The steps of work that this thread has done and not yet told its `Meter`.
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

    /// The cells that would hold a tile up, if they were filled.
    pub fn supports(&mut self, id: TileId, open_rows: Rows) -> Cells {
        self.surroundings(id, open_rows).below
    }

    /// The best spin by which a new piece can be moved to a tile. `None` if it cannot get there.
    pub fn best_spin(&mut self, id: TileId, empty: Cells) -> Option<Spin> {
        self.work += COST_OF_A_SEARCH;
        let ways = ways_to_tile(self.puzzle.spin_judge(), &self.puzzle.field, id, empty);
        ways.map(|[_, best]| best.spin)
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
            ways_to_tile(&puzzle.generator, &puzzle.field, id, empty).is_some()
        })
    }
}

/// The tile as a piece on the board that the player sees, where cleared rows are gone.
pub(super) fn piece_of(field: &Field, id: TileId, empty: Cells) -> Piece {
    let tile = field.tile(id);
    let rows_below = field.open_rows(empty) & ((1 << tile.rows.trailing_zeros()) - 1);
    tile.shape.at(tile.x, rows_below.count_ones() as u8)
}

fn ways_to_tile(
    generator: &MoveGenerator,
    field: &Field,
    id: TileId,
    empty: Cells,
) -> Option<[Placement; 2]> {
    ways_to(generator, field.board_with(empty), piece_of(field, id, empty))
}

/// The placements of a piece's cells with the least spin and with the best. `None` if the generator
/// cannot reach them, or locking there tops out.
pub(super) fn ways_to(
    generator: &MoveGenerator,
    mut board: Board,
    piece: Piece,
) -> Option<[Placement; 2]> {
    let (wanted, mut found) = (Placement::from(piece), None);
    generator.for_each_move(std::slice::from_ref(&board), piece.kind(), |_, each| {
        if each.with_spin(wanted.spin) == wanted {
            found.get_or_insert([each; 2])[1] = each;
        }
    });
    board.lock(piece);
    found.filter(|_| !generator.rules().locks_out(piece, board.full_rows()))
}

/// The placement of a tile that can be reached. If only a spin gets there, it has that spin.
pub(super) fn placement(puzzle: &Puzzle, id: TileId, empty: Cells) -> Placement {
    let field = &puzzle.field;
    let is_open =
        Surroundings::of(field, field.tile(id), field.open_rows(empty)).is_open_above(empty);
    let found = if is_open && puzzle.can_get_above(field.tile(id)) {
        None
    } else {
        ways_to_tile(&puzzle.generator, field, id, empty).map(|[plainest, _]| plainest)
    };
    found.unwrap_or_else(|| piece_of(field, id, empty).into())
}

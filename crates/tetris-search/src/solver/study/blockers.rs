//! The empty cells that would matter to a spin or a kick, if they were filled.

use tetris_core::{Board, Orientation, Piece, Turn};

use crate::bits::ones;
use crate::solver::field::{Cells, Field, TileId};
use crate::solver::placer::piece_of;
use crate::solver::puzzle::Puzzle;

/// Every kick that a system without a list can make.
const COMPUTED_KICKS: [(i8, i8); 9] =
    [(1, 0), (-1, 0), (2, 0), (-2, 0), (3, 0), (-3, 0), (0, 1), (0, 2), (0, 3)];

/// The bit of a cell of the board that the player sees, or 0 if it is not one of the field's.
fn cell_seen_at(field: &Field, open_rows: u32, (x, y): (u8, u8)) -> Cells {
    ones(open_rows.into()).nth(y.into()).map_or(0, |row| field.cell(x, row as u8))
}

/// The corners of a T: how many the walls, the floor or the board block, and the cells of the others.
pub(super) fn corners(field: &Field, id: TileId, empty: Cells) -> (u32, Cells) {
    let (cells, board) = (piece_of(field, id, empty).cells(), field.board_with(empty));
    let neighbours = |(x, y): (u8, u8)| {
        cells.iter().filter(|other| other.0.abs_diff(x) + other.1.abs_diff(y) == 1).count()
    };
    let (x, y) = cells.iter().copied().max_by_key(|&cell| neighbours(cell)).unwrap_or_default();
    let (mut blocked, mut free) = (0, 0);
    for (right, up) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
        let (x, y) = (x.wrapping_add_signed(right), y.wrapping_add_signed(up));
        blocked += u32::from(x >= board.width() || y >= board.ceiling() || board.is_filled(x, y));
        free |= cell_seen_at(field, field.open_rows(empty), (x, y));
    }
    (blocked, free)
}

/// For a tile that cannot be reached, the cells that could block an earlier test of some kick, so
/// that a later test leads towards the tile.
///
/// It works backwards from the tile, as if a turn could use any of its tests. If even so it never
/// gets to open air, no filled cell can help. With `must_spin`, the last move is a turn.
pub(super) fn blockers(puzzle: &Puzzle, id: TileId, empty: Cells, must_spin: bool) -> Cells {
    let (field, rules) = (&puzzle.field, &puzzle.options.rules);
    let (board, piece, open_rows) =
        (field.board_with(empty), piece_of(field, id, empty), field.open_rows(empty));
    let shapes = Orientation::ALL.map(|facing| rules.shape(piece.kind(), facing));
    let same_cells = shapes.into_iter().filter(|shape| shape.columns() == piece.shape().columns());
    let mut positions = Vec::from_iter(same_cells.map(|shape| shape.at(piece.x(), piece.y())));
    let (goals, mut cells, mut has_way_out, mut next) = (positions.len(), 0, false, 0);
    while let Some(&position) = positions.get(next) {
        let (is_last_move, mut sources) = (next < goals, Vec::new());
        next += 1;
        if !(is_last_move && must_spin) {
            if is_under_open_air(&board, position) {
                has_way_out = true;
                continue;
            }
            sources.extend([(-1, 0), (1, 0), (0, 1)].map(|(right, up)| position.moved(right, up)));
        }
        for (turn, back) in [
            (Turn::Clockwise, Turn::Anticlockwise),
            (Turn::Anticlockwise, Turn::Clockwise),
            (Turn::Half, Turn::Half),
        ] {
            let unturned =
                Some(rules.turn_in_place(position, back)).filter(|_| rules.rotation.allows(turn));
            let Some(unturned) = unturned else { continue };
            let kicks = rules
                .kick_list(piece.kind(), unturned.orientation(), turn)
                .unwrap_or(&COMPUTED_KICKS);
            let tests = || [(0, 0)].iter().chain(kicks);
            for (index, &(right, up)) in tests().enumerate() {
                let back = |piece: Piece| piece.moved(right.wrapping_neg(), up.wrapping_neg());
                if board.fits(back(unturned)) {
                    sources.push(back(unturned));
                    let earlier =
                        tests().take(index).map(|&(right, up)| back(position).moved(right, up));
                    let places =
                        earlier.filter(|&test| board.fits(test)).flat_map(|test| test.cells());
                    places.for_each(|place| cells |= cell_seen_at(field, open_rows, place));
                }
            }
        }
        for source in sources {
            if board.fits(source) && !positions.contains(&source) {
                positions.push(source);
            }
        }
    }
    if has_way_out { cells } else { 0 }
}

/// Whether no filled cell is above the piece.
pub(super) fn is_under_open_air(board: &Board, piece: Piece) -> bool {
    piece.cells().iter().all(|&(x, y)| board.column(x).unbounded_shr(y.into()) == 0)
}

//! Long games for the benchmarks to play. A small greedy bot works out each game in advance.

use tetris_core::factory::SevenBag;
use tetris_core::rotation::SRS;
use tetris_core::{Board, Button, Kind, Orientation, Piece, PieceFactory, Standard};

/// An empty board of 10 by 20.
pub fn empty_board() -> Board<Standard> {
    Board::new(10, 20).unwrap()
}

/// Plays `pieces` pieces from a 7-bag, each dropped straight down, and returns where each landed.
pub fn game(seed: u64, pieces: usize) -> Vec<Piece> {
    let (mut board, mut bag) = (empty_board(), SevenBag::new(seed));
    let choose = |_| {
        let kind = bag.next_piece().unwrap();
        let shapes = Orientation::ALL.map(|orientation| SRS.shape(kind, orientation));
        let starts =
            shapes.into_iter().flat_map(|shape| (0..=10 - shape.width()).map(|x| shape.at(x, 20)));
        let best = starts
            .map(|start| board.dropped(start))
            .min_by_key(|&piece| cost(&board, piece))
            .unwrap();
        board.lock(best);
        board.clear_full_rows();
        best
    };
    (0..pieces).map(choose).collect()
}

/// The bot's cost for a placement, from landing height, holes and row transitions.
fn cost(board: &Board<Standard>, piece: Piece) -> u32 {
    let mut board = board.clone();
    board.lock(piece);
    board.clear_full_rows();
    let column = |x| if x < 10 { board.column(x) } else { (1 << 20) - 1 };
    let holes: u32 = (0..10).map(|x| column(x).count_zeros() - column(x).leading_zeros()).sum();
    let edges: u32 = (0..=10).map(|x| (column(x) ^ column((x + 10) % 11)).count_ones()).sum();
    2 * u32::from(piece.y()) + u32::from(piece.shape().height()) + 12 * holes + 2 * edges
}

/// A piece at its guideline spawn position, turned to `orientation`.
pub fn turned_at_spawn(kind: Kind, orientation: Orientation) -> Piece {
    let shape = SRS.shape(kind, orientation);
    shape.at((10 - shape.box_size()) / 2 + shape.left(), 18 + shape.bottom())
}

/// The taps that move a guideline piece from its spawn position to `piece`, ending in a hard drop.
pub fn keys_for(piece: Piece) -> Vec<Button> {
    let mut keys = match piece.orientation() {
        Orientation::West => vec![Button::Anticlockwise],
        orientation => vec![Button::Clockwise; orientation as usize],
    };
    let x = turned_at_spawn(piece.kind(), piece.orientation()).x();
    let side = if piece.x() < x { Button::Left } else { Button::Right };
    keys.extend(vec![side; piece.x().abs_diff(x).into()]);
    keys.push(Button::HardDrop);
    keys
}

/// Returns `small` in a trial run of the benchmarks, with `--test`, and `full` otherwise.
pub fn sized<T>(full: T, small: T) -> T {
    if std::env::args().any(|word| word == "--test") { small } else { full }
}

//! Long games for every contender to play, worked out once by a small greedy bot.

use tetris_core::factory::SevenBag;
use tetris_core::rotation::SRS;
use tetris_core::{Board, Button, Kind, Orientation, Piece, PieceFactory, Standard};

/// Ten by twenty.
pub fn empty_board() -> Board<Standard> {
    Board::new(10, 20).unwrap()
}

/// Where each piece of a 7-bag lands, dropped straight down.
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

/// Landing height, holes, and edges between filled and empty cells.
fn cost(board: &Board<Standard>, piece: Piece) -> u32 {
    let mut board = board.clone();
    board.lock(piece);
    board.clear_full_rows();
    let column = |x| if x < 10 { board.column(x) } else { (1 << 20) - 1 };
    let holes: u32 = (0..10).map(|x| column(x).count_zeros() - column(x).leading_zeros()).sum();
    let edges: u32 = (0..=10).map(|x| (column(x) ^ column((x + 10) % 11)).count_ones()).sum();
    2 * u32::from(piece.y()) + u32::from(piece.shape().height()) + 12 * holes + 2 * edges
}

/// A guideline piece that has entered and turned.
pub fn turned_at_spawn(kind: Kind, orientation: Orientation) -> Piece {
    let shape = SRS.shape(kind, orientation);
    shape.at((10 - shape.box_size()) / 2 + shape.left(), 18 + shape.bottom())
}

/// The taps that take a guideline piece there.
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

/// `full`, or `small` when the benchmarks are only being tried, with `--test`.
pub fn sized<T>(full: T, small: T) -> T {
    if std::env::args().any(|word| word == "--test") { small } else { full }
}

//! Long games for the benchmarks to play. A small greedy bot works out each game in advance.

use tetris_core::{Board, Button, Orientation, Piece, PieceFactory, Randomizer, Rules, Standard};

/// An empty board of 10 by 20.
pub fn empty_board() -> Board<Standard> {
    Board::new(10, 20).unwrap()
}

/// Plays `pieces` pieces under the guideline rules, and returns where each landed.
pub fn game(seed: u64, pieces: usize) -> Vec<Piece> {
    // Over a million pieces, the stack comes near the top a few times and recovers.
    let landed = game_up_to(20, &Rules::guideline(), seed, pieces);
    assert_eq!(landed.len(), pieces, "the stack grew too high");
    landed
}

/// Plays up to `pieces` pieces, each dropped straight down, and returns where each landed. It stops
/// early if the stack nears the top.
pub fn game_under(rules: &Rules, seed: u64, pieces: usize) -> Vec<Piece> {
    game_up_to(rules.height - 5, rules, seed, pieces)
}

/// Stops once the stack is higher than `tallest`.
fn game_up_to(tallest: u8, rules: &Rules, seed: u64, pieces: usize) -> Vec<Piece> {
    let mut board = <Board>::new(rules.width, rules.height).unwrap();
    let mut bag = Randomizer::for_rules(rules, seed);
    let choose = |_| {
        let kind = bag.next_piece().filter(|_| board.stack_height() <= tallest)?;
        let shapes = Orientation::ALL.map(|orientation| rules.shape(kind, orientation));
        let starts = shapes.into_iter().flat_map(|shape| {
            (0..=rules.width - shape.width()).map(move |x| shape.at(x, rules.height))
        });
        let best =
            starts.map(|start| board.dropped(start)).min_by_key(|&piece| cost(&board, piece))?;
        board.lock(best);
        board.clear_full_rows();
        Some(best)
    };
    (0..pieces).map_while(choose).collect()
}

/// The bot's cost for a placement, from landing height, holes and row transitions.
fn cost(board: &Board, piece: Piece) -> u32 {
    let (mut board, width) = (board.clone(), board.width());
    board.lock(piece);
    board.clear_full_rows();
    let column = |x| if x < width { board.column(x) } else { (1 << board.height()) - 1 };
    let edge = |x| (column(x) ^ column((x + width) % (width + 1))).count_ones();
    let edges: u32 = (0..=width).map(edge).sum();
    2 * u32::from(piece.y()) + u32::from(piece.shape().height()) + 12 * board.holes() + 2 * edges
}

/// The taps that move a piece from its spawn position to `piece`, ending in a hard drop.
pub fn keys_for(rules: &Rules, piece: Piece) -> Vec<Button> {
    let mut keys = match piece.orientation() {
        Orientation::West => vec![Button::Anticlockwise],
        orientation => vec![Button::Clockwise; orientation as usize],
    };
    let spawned = rules.spawn_piece(piece.kind());
    let x = spawned.x() - spawned.shape().left() + piece.shape().left();
    let side = if piece.x() < x { Button::Left } else { Button::Right };
    keys.extend(vec![side; piece.x().abs_diff(x).into()]);
    keys.push(Button::HardDrop);
    keys
}

/// Returns `small` in a trial run of the benchmarks, with `--test`, and `full` otherwise.
pub fn sized<T>(full: T, small: T) -> T {
    if std::env::args().any(|word| word == "--test") { small } else { full }
}

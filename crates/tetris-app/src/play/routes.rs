//! The key presses that take a piece to its place, in the words that a player is shown.

use std::iter::successors;

use tetris_core::Button::{Anticlockwise, Clockwise, HalfTurn, Left, Right, SoftDrop};
use tetris_core::{ActivePiece, Board, Piece, Spin, Stack, Turn, View};
use tetris_search::Key::{self, Slide, Tap};
use tetris_search::MoveGenerator;

/// The keys that finesse counts. Half turns are left out, as the engine counts one as two.
const FINESSE: [Key; 6] =
    [Slide(Left), Slide(Right), Tap(Left), Tap(Right), Tap(Clockwise), Tap(Anticlockwise)];

/// A route in words, ending with the hard drop. A repeated key is written as in `down x3`.
pub(crate) fn in_words(route: &[Key]) -> Vec<String> {
    let label = |key| match key {
        Slide(Left) => "to left wall",
        Slide(Right) => "to right wall",
        Slide(_) => "soft drop",
        Tap(Left) => "left",
        Tap(Right) => "right",
        Tap(Clockwise) => "turn right",
        Tap(Anticlockwise) => "turn left",
        Tap(HalfTurn) => "half turn",
        _ => "down",
    };
    let words = route.chunk_by(|a, b| a == b).map(|run| match run.len() {
        1 => label(run[0]).to_owned(),
        times => format!("{} x{times}", label(run[0])),
    });
    words.chain(["drop".to_owned()]).collect()
}

/// Whether a hard drop takes a piece to `goal`. `Spin::None` accepts any spin.
fn drops_on(piece: ActivePiece, goal: Piece, spin: Spin) -> bool {
    let landed = piece.fallen(u8::MAX);
    landed.piece().cells() == goal.cells() && [Spin::None, landed.spin()].contains(&spin)
}

/// The fewest keys after which a new piece drops on `goal`, as finesse counts them.
pub(crate) fn finesse_keys(
    generator: &MoveGenerator,
    board: &Board,
    goal: Piece,
) -> Option<Vec<Key>> {
    let rules = generator.rules();
    let start = ActivePiece::enter(rules, board, rules.spawn_piece(goal.kind()))?;
    generator.fewest_keys(board, start, &FINESSE, |piece, _| drops_on(piece, goal, Spin::None))
}

/// The keys that lock a piece at `goal`, if that takes a tuck, a kick or a spin. Empty if the piece
/// can simply be turned, moved and dropped, since the outline then says everything.
///
/// The route starts where the piece in play is, if it can. `Spin::None` accepts any spin.
pub(crate) fn keys_for_hint(view: &View<'_>, goal: Piece, spin: Spin) -> Vec<String> {
    let (Ok(generator), Ok::<Stack, _>(stack)) =
        (MoveGenerator::new(view.rules()), view.to_stack())
    else {
        return Vec::new();
    };
    let (rules, board) = (view.rules(), stack.board());
    let route = |start, keys: &[Key]| {
        generator.fewest_keys(board, start, keys, |piece, _| drops_on(piece, goal, spin))
    };
    let new_piece = ActivePiece::enter(rules, board, rules.spawn_piece(goal.kind()));
    let turned = successors(new_piece, |piece| piece.turned(rules, board, Turn::Clockwise));
    if turned.take(4).any(|start| route(start, &[Tap(Left), Tap(Right)]).is_some()) {
        return Vec::new();
    }
    let in_play = view.piece().filter(|piece| piece.kind() == goal.kind());
    let mut starts =
        in_play.map(|piece| ActivePiece::at(board, piece)).into_iter().chain(new_piece);
    // Stopping a soft drop part of the way down is hard, so that is the last resort.
    let easy = [&FINESSE[..], &[Tap(HalfTurn), Slide(SoftDrop)]].concat();
    let all = [&easy[..], &[Tap(SoftDrop)]].concat();
    let found = starts.find_map(|start| route(start, &easy).or_else(|| route(start, &all)));
    found.map(|route| in_words(&route)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use tetris_core::factory::Sequence;
    use tetris_core::{Button, Engine, Game, Kind, Mode, Rules};

    use super::*;

    /// The engine judges finesse by a formula of its own.
    #[test]
    fn the_engine_finds_no_fault_in_any_way_and_one_with_two_presses_more() {
        let (rules, board) =
            (Rules::guideline().in_mode(Mode::Practice), Board::new(10, 20).unwrap());
        let generator = MoveGenerator::new(&rules).unwrap();
        let all = Kind::ALL.into_iter().flat_map(|kind| generator.moves(&board, kind));
        let all = Vec::from_iter(all.filter(|each| each.spin == Spin::None));
        assert_eq!(all.len(), 162);
        for place in all.into_iter().map(|each| rules.piece(each)) {
            let keys = finesse_keys(&generator, &board, place).unwrap();
            for waste in [&[][..], &[Button::Left, Button::Right]] {
                let mut game =
                    Engine::builder(&rules).factory(Sequence::new([place.kind()])).build().unwrap();
                waste.iter().for_each(|&button| game.tap(button));
                keys.iter().for_each(|key| key.apply(&mut game, &mut |_| {}));
                game.tap(Button::HardDrop);
                assert!(place.cells().iter().all(|&(x, y)| game.board().is_filled(x, y)));
                assert_eq!(
                    game.view().finesse_faults(),
                    Some((!waste.is_empty()).into()),
                    "{keys:?}"
                );
            }
        }
    }
}

//! Finds the fewest key presses that reach each placement on an empty board.

use std::collections::HashSet;

use tetris_core::{ActivePiece, Board, Kind, Piece, Rules, Turn};

/// The labels of a sequence of presses, and where a hard drop then lands the piece.
pub(super) type Way = (Vec<&'static str>, Piece);

/// DAS to the wall counts as one press. Half turns are left out, as the engine counts one as two.
const PRESSES: [&str; 6] =
    ["to left wall", "to right wall", "left", "right", "turn right", "turn left"];

/// One shortest route to each placement, found by breadth-first search.
pub(super) fn ways(rules: &Rules, board: &Board, kind: Kind) -> Vec<Way> {
    let shifted = |piece: ActivePiece, right| piece.shifted(board, right);
    let at_wall = |piece, right| {
        std::iter::successors(shifted(piece, right), |&next| shifted(next, right)).skip(1).last()
    };
    let start = ActivePiece::enter(rules, board, rules.spawn_piece(kind));
    let (mut tree, mut seen) =
        (Vec::from_iter(start.map(|piece| (Vec::new(), piece))), HashSet::new());
    for parent in 0.. {
        let Some((keys, piece)) = tree.get(parent).cloned() else { break };
        let turned = |turn| piece.turned(rules, board, turn);
        let moves = [
            at_wall(piece, -1),
            at_wall(piece, 1),
            shifted(piece, -1),
            shifted(piece, 1),
            turned(Turn::Clockwise),
            turned(Turn::Anticlockwise),
        ];
        for (key, next) in PRESSES.into_iter().zip(moves) {
            let next = next.filter(|next| seen.insert(next.piece()));
            tree.extend(next.map(|next| ([&keys[..], &[key]].concat(), next)));
        }
    }
    let mut places = HashSet::new();
    let ways = tree.into_iter().map(|(keys, piece)| (keys, piece.fallen(u8::MAX).piece()));
    ways.filter(|(_, piece)| places.insert(piece.cells())).collect()
}

#[cfg(test)]
mod tests {
    use tetris_core::factory::Sequence;
    use tetris_core::{Button, Engine, Game, Input, Mode};

    use super::*;

    /// The engine judges finesse by a formula of its own.
    #[test]
    fn the_engine_finds_no_fault_in_any_way_and_one_with_two_presses_more() {
        let (rules, board) =
            (Rules::guideline().in_mode(Mode::Practice), Board::new(10, 20).unwrap());
        let all = Vec::from_iter(Kind::ALL.into_iter().flat_map(|kind| ways(&rules, &board, kind)));
        assert_eq!(all.len(), 162);
        for (keys, place) in all {
            let inputs = [
                Input::Slide(Button::Left),
                Input::Slide(Button::Right),
                Input::Tap(Button::Left),
                Input::Tap(Button::Right),
                Input::Tap(Button::Clockwise),
                Input::Tap(Button::Anticlockwise),
            ];
            for waste in [&[][..], &[Button::Left, Button::Right]] {
                let mut game =
                    Engine::builder(&rules).factory(Sequence::new([place.kind()])).build().unwrap();
                waste.iter().for_each(|&button| game.tap(button));
                let input = |key| inputs[PRESSES.iter().position(|known| known == key).unwrap()];
                keys.iter().for_each(|key| game.input(input(key), &mut |_| {}));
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

//! Finds the fewest key presses that reach each placement on an empty board.

use std::collections::HashSet;

use tetris_core::{ActivePiece, Board, Kind, Piece, Rules};

use crate::play::routes::{Press, routes};

/// One shortest route to each placement, and where a hard drop then lands the piece.
pub(super) fn ways(rules: &Rules, board: &Board, kind: Kind) -> Vec<(Vec<Press>, Piece)> {
    let start = ActivePiece::enter(rules, board, rules.spawn_piece(kind));
    let routes = start.into_iter().flat_map(|start| routes(rules, board, start, &Press::FINESSE));
    let mut places = HashSet::new();
    let ways = routes.map(|(keys, piece)| (keys, piece.fallen(u8::MAX).piece()));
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
                let input =
                    |key| inputs[Press::FINESSE.iter().position(|known| known == key).unwrap()];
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

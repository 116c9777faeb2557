//! The building blocks for a custom game loop, and the related set-up options.

use tetris_core::factory::{self, SevenBag};
use tetris_core::rotation::SRS;
use tetris_core::{
    Board, Button, Cell, EditError, Engine, Full, Game, Garbage, Kind, Orientation, PieceFactory,
    Rules, Stack, Standard, Tiny,
};

#[test]
fn a_stack_locks_clears_and_rises_with_its_colours() {
    let mut stack: Stack = "J.....\nJJ..LL".parse().unwrap();
    stack.lock(SRS.shape(Kind::O, Orientation::North).at(2, 0));
    stack.lock(SRS.shape(Kind::I, Orientation::North).at(3, 2));
    assert_eq!(stack.clear_full_rows(), 0b1);
    assert!(stack.add_garbage(Garbage::new(1, 2)));
    assert_eq!(stack.to_string(), "......\n......\nJ.OO..\nXX.XXX\n", "the I is past the wall");
    assert_eq!((stack.board().row(1), stack.board().holes()), (0b1101, 1));
    assert!(!stack.add_garbage(Garbage::new(u16::MAX, 0)));
}

#[test]
fn a_stack_moves_between_capacities_that_have_room() {
    let stack: Stack = "T....I\nTT.XXI".parse().unwrap();
    assert_eq!(stack.to_capacity::<Standard>().unwrap().to_capacity::<Full>().unwrap(), stack);
    assert_eq!(stack.to_capacity::<Tiny>().unwrap().cell(0, 0), Some(Cell::Garbage));
    let error = <Board>::new(10, 20).unwrap().to_capacity::<Tiny>().unwrap_err();
    assert_eq!(error.to_string(), "width is 10, but must be 4 to 8");
}

#[test]
fn boxes_are_games_and_factories() {
    fn drop_one(mut game: impl Game) -> Option<Kind> {
        game.tap(Button::HardDrop);
        game.view().piece().map(|piece| piece.kind())
    }
    let factory: Box<dyn PieceFactory> = Box::new(factory::from_iter([Kind::S, Kind::Z]));
    let game: Box<dyn Game> =
        Box::new(Engine::builder(Rules::guideline()).factory(factory).build().unwrap());
    assert_eq!(drop_one(game), Some(Kind::Z));
}

#[test]
fn a_starting_hold_is_swapped_in_and_needs_rules_with_hold() {
    let mut game = Engine::builder(Rules::guideline()).held(Kind::I).build().unwrap();
    let previews: Vec<Kind> = game.view().previews().collect();
    game.tap(Button::Hold);
    assert_eq!(game.view().piece().unwrap().kind(), Kind::I);
    assert!(game.view().previews().eq(previews));
    let error = Engine::builder(Rules::nes()).held(Kind::I).build().unwrap_err();
    assert_eq!(error.to_string(), "held cannot be set when the rules disable hold");
}

#[test]
fn a_refused_edit_says_why() {
    let mut game = Engine::builder(Rules::nes()).factory(SevenBag::new(0)).build().unwrap();
    assert_eq!(
        game.set_piece(SRS.shape(Kind::T, Orientation::North).at(3, 5)),
        Err(EditError::WrongShape)
    );
    assert_eq!(
        game.set_piece(game.rules().spawn_piece(Kind::T).moved(9, 0)),
        Err(EditError::Blocked)
    );
    assert_eq!(game.set_score(1_000_000), Err(EditError::AboveCap(999_999)));
    let error = game.set_stack(&<Stack>::new(8, 20).unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "board width is 8, but must be 10");
    game.wait(u32::MAX);
    assert_eq!(game.set_piece(game.rules().spawn_piece(Kind::T)), Err(EditError::NoPiece));
}

//! Editing a running game: a rejected edit changes nothing, and an accepted one leaves the game
//! valid.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use tetris_core::rules::{Fall, Gravity};
use tetris_core::{Cell, EditError, Engine, Game, Handling, Kind, Placement, Rules};

use crate::generate::{cell, handling, kind, placement, play, rules, setups, steps};
use crate::runner::check;

#[derive(Clone, Debug)]
enum Edit {
    Cells(Vec<(u8, u8, Option<Cell>)>),
    Piece(Placement),
    Held(Option<Kind>),
    Score(u64),
    Gravity(Box<Gravity>),
    Handling(Handling),
}

fn edit() -> impl Strategy<Value = Edit> {
    let constant =
        (0..3u16, 0..30u16).prop_map(|(rows, ticks)| Gravity::Constant(Fall { rows, ticks }));
    let named = select(vec![
        Gravity::None,
        Gravity::Instant,
        Gravity::Nes,
        Gravity::Tgm,
        Rules::nes_pal().gravity,
    ]);
    prop_oneof![
        vec((0..12u8, 0..24u8, prop::option::of(cell())), 0..20).prop_map(Edit::Cells),
        placement().prop_map(Edit::Piece),
        prop::option::of(kind()).prop_map(Edit::Held),
        prop_oneof![0..2000u64, Just(u64::MAX)].prop_map(Edit::Score),
        prop_oneof![constant, named].prop_map(Box::new).prop_map(Edit::Gravity),
        handling().prop_map(Edit::Handling),
    ]
}

fn apply(game: &mut Engine, edit: Edit) -> Result<(), EditError> {
    match edit {
        Edit::Cells(cells) => {
            let mut stack = game.stack().clone();
            cells.into_iter().for_each(|(x, y, cell)| stack.set(x, y, cell));
            game.set_stack(&stack).inspect(|()| assert_eq!(game.stack(), &stack))
        }
        Edit::Piece(placement) => game.set_piece(game.rules().piece(placement)),
        Edit::Held(held) => game.set_held(held).inspect(|()| assert_eq!(game.view().held(), held)),
        Edit::Score(score) => {
            game.set_score(score).inspect(|()| assert_eq!(game.view().score(), score))
        }
        Edit::Gravity(gravity) => game.set_gravity(*gravity),
        Edit::Handling(handling) => game.set_handling(handling),
    }
}

#[test]
fn edits_leave_a_game_that_plays_on_and_that_a_snapshot_accepts() {
    check(400, (setups(rules()), steps(5000), vec(edit(), 1..40)), |(setup, steps, edits)| {
        let mut game = setup.seeded();
        let snapshot = |game: &Engine| postcard::to_extend(game, Vec::new()).unwrap();
        for (step, edit) in steps.into_iter().zip(edits) {
            let (before, status) = (snapshot(&game), game.view().status());
            if apply(&mut game, edit).is_err() {
                prop_assert_eq!(snapshot(&game), before);
            }
            prop_assert_eq!(game.view().status(), status);
            // Restoring recomputes the piece's landing row and the speed, so a stale cached value
            // would show up as a difference.
            let mut restored: Engine = postcard::from_bytes(&snapshot(&game)).unwrap();
            prop_assert_eq!(restored.view().ghost(), game.view().ghost());
            for act in step.acts(&game) {
                prop_assert_eq!(play(&mut game, act), play(&mut restored, act));
            }
        }
        Ok(())
    });
}

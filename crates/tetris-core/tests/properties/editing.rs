//! Editing a running game: a rejected edit changes nothing, and an accepted one leaves the game
//! valid.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use tetris_core::rules::{Fall, Gravity};
use tetris_core::{Cell, EditError, Engine, Game, Handling, Kind, Placement, Rules, Status};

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
    Rules(Box<Rules>),
    Level(u32),
    Lines(u32),
    Previews(Vec<Kind>),
    End,
    Revive,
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
        prop_oneof![
            2 => handling().prop_map(Edit::Handling),
            4 => rules().prop_map(Box::new).prop_map(Edit::Rules),
            2 => prop_oneof![0..30u32, 990..1001u32, Just(u32::MAX)].prop_map(Edit::Level),
            2 => prop_oneof![0..200u32, Just(u32::MAX)].prop_map(Edit::Lines),
            2 => vec(kind(), 0..10).prop_map(Edit::Previews),
            1 => Just(Edit::End),
        ],
        Just(Edit::Revive),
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
        Edit::Rules(mut rules) => {
            (rules.width, rules.tick_rate) = (game.rules().width, game.rules().tick_rate);
            game.set_rules(*rules.clone()).inspect(|()| assert_eq!(game.rules(), &*rules))
        }
        Edit::Level(level) => {
            game.set_level(level).inspect(|()| assert_eq!(game.view().level(), level))
        }
        Edit::Lines(lines) => {
            game.set_lines(lines).inspect(|()| assert_eq!(game.view().lines(), lines))
        }
        Edit::Previews(kinds) => game
            .set_previews(&kinds)
            .inspect(|()| assert!(Vec::from_iter(game.view().previews()).starts_with(&kinds))),
        Edit::End => game.end(Status::Lost, &mut |_| {}).inspect(|()| assert!(game.is_over())),
        Edit::Revive => {
            game.revive(&mut |_| {}).inspect(|()| assert!(game.view().piece().is_some()))
        }
    }
}

#[test]
fn edits_leave_a_game_that_plays_on_and_that_a_snapshot_accepts() {
    check(800, (setups(rules()), steps(5000), vec(edit(), 1..40)), |(setup, steps, edits)| {
        let mut game = setup.seeded();
        let snapshot = |game: &Engine| postcard::to_extend(game, Vec::new()).unwrap();
        for (step, edit) in steps.into_iter().zip(edits) {
            let (before, may_end_or_revive) =
                (game.clone(), matches!(edit, Edit::End | Edit::Revive));
            if apply(&mut game, edit).is_err() {
                prop_assert_eq!(&game, &before);
            }
            prop_assert!(may_end_or_revive || game.view().status() == before.view().status());
            // Restoring recomputes the piece's landing row and the speed, so a stale cached value
            // would show up as a difference.
            let mut restored: Engine = postcard::from_bytes(&snapshot(&game)).unwrap();
            prop_assert_eq!(&restored, &game);
            for act in step.acts(&game) {
                prop_assert_eq!(play(&mut game, act), play(&mut restored, act));
            }
        }
        Ok(())
    });
}

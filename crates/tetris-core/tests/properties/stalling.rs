//! With a limit on lock-delay resets, no sequence of inputs keeps a piece in play for ever.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use tetris_core::rules::{Fall, Goal, Gravity, LockReset, LockTrigger};
use tetris_core::{Button, Game, Input};

use crate::generate::{Act, play, rules, setups};
use crate::runner::check;

/// The most rows by which one rotation, including its kick, can raise a piece's lowest cell.
const HIGHEST_LIFT: u64 = 6;

/// A short round of moves and waits, to be played again and again.
fn round() -> impl Strategy<Value = Vec<Act>> {
    use Button::*;
    let button = || select(&[Left, Right, Clockwise, Anticlockwise, HalfTurn, Hold]);
    let act = prop_oneof![
        6 => button().prop_map(|button| Act::Input(Input::Tap(button))),
        1 => button().prop_map(|button| Act::Input(Input::Press(button))),
        1 => button().prop_map(|button| Act::Input(Input::Release(button))),
        2 => (1..4u32).prop_map(Act::Wait),
    ];
    vec(act, 1..10)
}

#[test]
fn a_piece_locks_within_a_delay_and_a_fall_for_each_move_on_each_row() {
    let cases = (setups(rules()), 1..=15u8, 1..=30u16, 1..=20u16, round());
    check(1000, cases, |(mut setup, moves, delay, ticks_a_row, round)| {
        let rules = &mut setup.rules;
        (rules.lock.reset, rules.lock.trigger) =
            (LockReset::Moves(moves), LockTrigger::Delay(delay));
        rules.gravity = Gravity::Constant(Fall { rows: 1, ticks: ticks_a_row });
        (rules.goal, rules.delays.first_fall) = (Goal::None, 0);
        let mut game = setup.seeded();

        let each_move = u64::from(delay) + (HIGHEST_LIFT + 1) * u64::from(ticks_a_row);
        let each_piece = u64::from(game.board().ceiling()) * (u64::from(moves) + 1) * each_move;
        // Hold brings a second piece, but only once.
        let bound = 2 * each_piece;
        for &act in round.iter().chain(&[Act::Wait(1)]).cycle() {
            play(&mut game, act);
            if game.view().pieces() > 0 || game.is_over() {
                break;
            }
            prop_assert!(game.view().ticks() <= bound, "still in play after {bound} ticks");
        }
        Ok(())
    });
}

//! Regression tests: corner cases in which the engine must follow the manual.

use tetris_core::factory::Sequence;
use tetris_core::rules::{AutoShift, EntryDelay, Goal, LockTrigger, Reading, SoftDrop};
use tetris_core::{Button, Engine, Game, Handling, Kind, Rules, SoftDropSpeed, Status};

fn game_of_os(rules: Rules, handling: Handling, count: usize) -> impl Game {
    let pieces = Sequence::new(vec![Kind::O; count]);
    Engine::builder(rules).handling(handling).factory(pieces).build().unwrap()
}

fn tap_down_until_lock(game: &mut impl Game) {
    while game.view().pieces() == 0 {
        game.tap(Button::SoftDrop);
    }
}

#[test]
fn an_auto_shift_breaks_the_soft_drop_that_the_nes_scores() {
    let mut game = game_of_os(Rules::nes(), Handling::default(), 1);
    game.press(Button::Left);
    game.wait(1);
    (0..10).for_each(|_| game.tap(Button::SoftDrop));
    game.wait(16);
    assert_eq!(game.view().piece().map(|piece| (piece.x(), piece.y())), Some((2, 8)));
    tap_down_until_lock(&mut game);
    assert_eq!(game.view().score(), 8);
}

#[test]
fn a_release_breaks_that_soft_drop_under_the_arcade_reading_too() {
    let mut rules = Rules::nes();
    (rules.controls.reading, rules.drops.soft) = (Reading::Arcade, SoftDrop::Every(1));
    let mut game = game_of_os(rules, Handling::default(), 1);
    game.press(Button::SoftDrop);
    game.wait(10);
    game.release(Button::SoftDrop);
    game.wait(1);
    tap_down_until_lock(&mut game);
    assert_eq!(game.view().score(), 8);
}

#[test]
fn a_console_has_one_auto_shift_counter_whatever_the_handling() {
    let column_after_a_press_between_pieces = |keep_charge| {
        let (mut rules, mut handling) = (Rules::nes(), Handling::default());
        (rules.controls.auto_shift, handling.keep_charge) = (AutoShift::Player, keep_charge);
        let mut game = game_of_os(rules, handling, 2);
        game.press(Button::Left);
        game.wait(10);
        game.release(Button::Left);
        tap_down_until_lock(&mut game);
        game.press(Button::Right);
        game.wait_for_piece();
        game.wait(1);
        game.view().piece().unwrap().x()
    };
    assert_eq!([true, false].map(column_after_a_press_between_pieces), [5, 5]);
}

#[test]
fn an_instant_soft_drop_that_is_already_released_counts_as_held_for_its_tick() {
    let (mut rules, mut handling) = (Rules::guideline(), Handling::default());
    (rules.controls.reading, handling.soft_drop) = (Reading::Arcade, SoftDropSpeed::Instant);
    let mut game = game_of_os(rules, handling, 2);
    for button in [Button::SoftDrop, Button::Hold] {
        game.press(button);
        game.release(button);
    }
    game.wait(1);
    assert_eq!(game.view().piece().unwrap().y(), 0);
}

#[test]
fn a_game_that_lasts_to_its_last_tick_is_won() {
    let mut rules = Rules::guideline();
    (rules.goal, rules.delays.entry) = (Goal::Seconds(1), EntryDelay::Ticks(1000));
    let mut game = game_of_os(rules, Handling::default(), 1);
    game.tap(Button::HardDrop);
    game.wait(1000);
    assert_eq!(game.view().status(), Status::Won);
}

#[test]
fn a_button_that_does_nothing_leaves_the_soft_drop_of_a_resting_piece_unbroken() {
    let mut rules = Rules::nes();
    (rules.levels.start, rules.lock.trigger) = (29, LockTrigger::Manual);
    let mut game = game_of_os(rules, Handling::default(), 1);
    (0..18).for_each(|_| game.tap(Button::SoftDrop));
    game.press(Button::HalfTurn);
    game.wait(1);
    tap_down_until_lock(&mut game);
    assert_eq!(game.view().score(), 18);
}

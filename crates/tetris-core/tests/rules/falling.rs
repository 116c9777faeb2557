//! Guideline gravity, drops, the lock delay and its cap on moves.

use tetris_core::Orientation::{East, North, South};
use tetris_core::rules::{Fall, Gravity, LockReset};
use tetris_core::{Game, Handling, SoftDropSpeed};

use crate::support::*;

/// An upright T in this slot kicks upwards when it rotates, and can then fall back in.
const SLOT: &str = "XXXX..XXXX
                    XXXX..XXXX";

#[test]
fn each_level_falls_at_the_speed_of_the_formula() {
    for level in 1..=18 {
        let seconds = (0.8 - 0.007 * f64::from(level - 1)).powi(level as i32 - 1);
        let micros = (seconds * 1e6).round() as u32;
        let due = Vec::from_iter((1..=59).map(|row| (row * micros).div_ceil(1000)));
        let mut game = game(&at_level(&sized(GUIDELINE, 10, 60), level), "", "I");
        let row_times = (0..59).rev().map(|y| {
            game.ticks_until(|view| view.piece().unwrap().y() <= y);
            game.view().ticks() as u32
        });
        assert_eq!(Vec::from_iter(row_times), due, "level {level}");
    }
}

#[test]
fn from_level_19_a_piece_is_always_on_the_ground() {
    for level in [19, 20, 116, 999] {
        let mut game = game(&at_level(GUIDELINE, level), "XXXX......", "T");
        assert_eq!(game.at(), (3, 1));
        assert_eq!(game.run("right").at(), (4, 0));
    }
}

#[test]
fn a_new_level_brings_its_gravity() {
    let mut game = game(&narrow(GUIDELINE), "", &"I".repeat(11));
    for _ in 0..10 {
        game.put(North, 0);
    }
    assert_eq!(game.fall_frames(1000), [792]);
}

#[test]
fn a_held_soft_drop_is_twenty_times_gravity_and_does_not_lock() {
    let mut game = play(GUIDELINE, "", "TT", "+soft");
    assert_eq!((game.at(), game.fall_frames(150)), ((3, 18), vec![49, 99, 149]));
    game.ticks_until(|view| view.piece().unwrap().y() == 0);
    assert_eq!(game.ticks_to_lock(), 500);
}

#[test]
fn an_instant_soft_drop_lands_at_the_press() {
    let mut handling = Handling::default();
    handling.soft_drop = SoftDropSpeed::Instant;
    let mut game = game_with(handling, GUIDELINE, "", "TT");
    assert_eq!(game.run("+soft").at(), (3, 0));
    assert_eq!((game.view().score(), game.ticks_to_lock()), (19, 500));
}

#[test]
fn the_lock_comes_exactly_one_delay_after_touchdown_at_any_speed() {
    let one_g = Gravity::Constant(Fall { rows: 60, ticks: 1000 });
    let a_row_a_tick = Gravity::Constant(Fall { rows: 1, ticks: 1 });
    for gravity in [Gravity::Guideline, one_g, a_row_a_tick, Gravity::Instant] {
        let mut game = game(&changed(GUIDELINE, |rules| rules.gravity = gravity), "", "TT");
        game.ticks_until(|view| view.piece().unwrap().y() == 0);
        assert_eq!(game.ticks_to_lock(), 500, "{gravity:?}");
    }
}

#[test]
fn leaving_a_ledge_starts_a_fresh_fall_interval() {
    let mut game = play(GUIDELINE, "XXXX......", "T", "700 soft*18 300 right");
    assert_eq!(game.fall_frames(1000), [999]);
}

#[test]
fn shifts_and_sideways_kicks_in_the_air_leave_the_fall_timer_alone() {
    let mut game = play(GUIDELINE, "", "T", "300 cw left*4 300 ccw");
    assert_eq!(game.pose(), (North, 0, 19));
    assert_eq!(game.fall_frames(400), [399]);
}

#[test]
fn leftover_gravity_never_undoes_an_upward_kick() {
    for phase in 0..1000 {
        let mut game = play(GUIDELINE, &rows(SLOT, 2), "T", &format!("cw soft*16 {phase}"));
        assert_eq!(game.pose(), (East, 4, 2));
        assert_eq!(game.run("cw 999").pose(), (South, 3, 4), "phase {phase}");
        assert_eq!(game.run("1").pose(), (South, 3, 3), "phase {phase}");
    }
}

#[test]
fn a_shift_or_a_turn_restarts_the_delay() {
    for button in ["left", "right", "cw", "ccw"] {
        let script = format!("soft*19 499 {button}");
        assert_eq!(play(GUIDELINE, "", "TT", &script).ticks_to_lock(), 500, "{button}");
    }
}

#[test]
fn a_failed_input_neither_restarts_the_delay_nor_spends_a_move() {
    assert_eq!(play(GUIDELINE, "", "TT", "left*3 soft*19 499 left soft flip").ticks_to_lock(), 1);
    assert_eq!(play(GUIDELINE, "", "TT", "left*3 soft*19 left*30 right").ticks_to_lock(), 500);
}

#[test]
fn the_fifteenth_move_locks_a_resting_piece_at_once() {
    let mut game = play(GUIDELINE, "", "TT", "soft*19");
    assert_eq!(game.run(&"499 left 499 right ".repeat(7)).view().pieces(), 0);
    assert_eq!(game.run("left").view().pieces(), 1);
    game.assert_stack(
        "...T......
         ..TTT.....",
    );
}

#[test]
fn a_new_lowest_row_restores_the_moves() {
    let fourteen = "right left ".repeat(7);
    let script = format!("left soft*18 {fourteen} right soft {fourteen}");
    let mut game = play(GUIDELINE, "XXX.......", "TT", &script);
    assert_eq!(game.view().pieces(), 0);
    assert_eq!(game.run("right").view().pieces(), 1);
}

#[test]
fn kicking_up_and_falling_back_restores_nothing() {
    let mut game = play(GUIDELINE, SLOT, "TT", "cw soft*18");
    assert_eq!(game.run(&"cw soft ccw soft ".repeat(7)).pose(), (East, 4, 0));
    assert_eq!(game.run("cw").pose(), (South, 3, 2));
    assert_eq!(game.run("soft").view().pieces(), 1);
}

#[test]
fn no_stream_of_inputs_stalls_a_piece_under_the_cap() {
    // On each of 20 rows: 15 moves, each followed by a rest and a fall of two rows, and one fall.
    const BOUND: u64 = 20 * (15 * (500 + 2 * 1000) + 1000);
    let streams = ["left right", "cw", "ccw", "cw ccw", "flip", "left cw", "cw soft ccw right"];
    for board in ["", SLOT, "XXX....XXX", ".XXXXXXXX."] {
        for queue in ["I", "J", "L", "O", "S", "T", "Z"] {
            for (stream, pause) in streams.iter().flat_map(|stream| [(stream, 7), (stream, 499)]) {
                let mut game = play(SRS_PLUS, board, queue, "soft*16");
                for word in stream.split(' ').cycle() {
                    if game.run(word).run(&pause.to_string()).engine.is_over() {
                        break;
                    }
                    assert!(
                        game.view().ticks() < BOUND,
                        "{queue}: {stream} every {pause}\n{board}"
                    );
                }
            }
        }
    }
}

#[test]
fn without_a_cap_moves_restart_the_delay_for_ever() {
    let rules = changed(GUIDELINE, |rules| rules.lock.reset = LockReset::AnyMove);
    let script = format!("soft*19 {}", "499 left 499 right ".repeat(300));
    assert_eq!(play(&rules, "", "TT", &script).ticks_to_lock(), 500);
}

#[test]
fn the_classic_delay_ignores_moves_and_pauses_in_the_air() {
    let rules = changed(GUIDELINE, |rules| rules.lock.reset = LockReset::Fall);
    let mut game = play(&rules, "XXXX......", "TT", "soft*18 300 right 900 left");
    assert_eq!(game.ticks_to_lock(), 200);
}

//! Which events a game reports, and in what order.

use tetris_core::Event::{
    Ended, Fell, GarbageRose, HardDropped, Held, LevelReached, Locked, Shifted, Spawned, Turned,
};
use tetris_core::rules::Goal;
use tetris_core::{Kind, Status};

use crate::support::*;

#[test]
fn each_move_is_reported_as_it_happens() {
    let game = play(GUIDELINE, "", "TIO", "left cw soft 1000 hold hard");
    let held = [Shifted, Turned, Fell(1), Fell(1), Held(Kind::T), Spawned(Kind::I)];
    let dropped = [HardDropped(19), Locked(game.outcome()), Spawned(Kind::O)];
    assert_eq!(game.events, [&held[..], &dropped].concat());
}

#[test]
fn a_move_that_fails_is_not_reported() {
    let mut game = play(GUIDELINE, "", "IT", "hold left*3 soft*19");
    assert_eq!(game.run("left soft flip hold +left 400").events, []);
}

#[test]
fn garbage_rises_between_the_lock_and_the_next_piece() {
    let game = play(GUIDELINE, "", "TI", "garbage:2:0 garbage:1:5 333 hard");
    let expected = [HardDropped(19), Locked(game.outcome()), GarbageRose(3), Spawned(Kind::I)];
    assert_eq!(game.events, expected);
}

#[test]
fn a_new_level_follows_the_lock_and_comes_before_the_end() {
    let rules = changed(&narrow(GUIDELINE), |rules| rules.goal = Goal::Lines(10));
    let mut game = play(&rules, "", &"I".repeat(11), "hard*9");
    game.run("hard");
    let expected = [HardDropped(19), Locked(game.outcome()), LevelReached(2), Ended(Status::Won)];
    assert_eq!(game.events, expected);
}

#[test]
fn at_20g_a_piece_raises_the_level_then_enters_and_then_falls() {
    let game = play(&at_level(TGM, 500), "", "IO", "60");
    let expected = [Locked(game.outcome()), LevelReached(501), Spawned(Kind::O), Fell(17)];
    assert_eq!(game.events, expected);
}

#[test]
fn a_piece_that_cannot_enter_is_not_reported_and_the_end_is_reported_once() {
    let game = play(GUIDELINE, &tower(GUIDELINE, 4, 19), "TT", "hard hard 5000");
    assert_eq!(game.events, [HardDropped(0), Locked(game.outcome()), Ended(Status::BlockOut)]);
}

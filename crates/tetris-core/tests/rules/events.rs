//! Which events a game reports, and in what order.

use tetris_core::Event::{
    Blocked, Ended, Fell, GarbageCancelled, GarbageQueued, GarbageRose, HardDropped, Held, Landed,
    LevelReached, Locked, Shifted, Spawned, Turned,
};
use tetris_core::rules::Goal;
use tetris_core::{Button, Event, Kind, Status, Turn};

use crate::support::*;

#[test]
fn each_move_is_reported_as_it_happens() {
    let game = play(GUIDELINE, "", "TIO", "left cw soft 1000 hold hard");
    let held = [
        Shifted(-1),
        Turned { turn: Turn::Clockwise, kick: (0, 0) },
        Fell(1),
        Fell(1),
        Held(Kind::T),
        Spawned(Kind::I),
    ];
    let dropped = [HardDropped(19), Locked(game.outcome()), Spawned(Kind::O)];
    assert_eq!(game.events, [&held[..], &dropped].concat());
}

#[test]
fn a_blocked_move_is_reported_once_and_one_that_the_rules_lack_never() {
    let mut game = play(GUIDELINE, "", "IT", "hold left*3 soft*19");
    let expected = [Button::Left, Button::Hold, Button::Left].map(Blocked);
    assert_eq!(game.run("left soft flip hold +left 400").events, expected);
    let shaft = rows("XXXXX.XXXX", 12);
    assert_eq!(
        play(GUIDELINE, &shaft, "I", "cw soft*19").run("ccw").events,
        [Blocked(Button::Anticlockwise)]
    );
}

#[test]
fn a_turn_reports_its_kick() {
    let mut game = play(GUIDELINE, "", "T", "cw left*4");
    assert_eq!(game.run("ccw").events, [Turned { turn: Turn::Anticlockwise, kick: (1, 0) }]);
}

#[test]
fn a_piece_lands_by_falling_or_by_moving_onto_a_ledge() {
    let mut game = play(GUIDELINE, "XXX.......", "T", "soft*18");
    assert_eq!(
        game.run("left left right right soft").events,
        [Shifted(-1), Landed, Shifted(-1), Shifted(1), Shifted(1), Fell(1), Landed]
    );
}

#[test]
fn garbage_is_reported_as_it_is_queued_and_cancelled() {
    let mut game = play(GUIDELINE, &well(4), "IT", "garbage:0:1 garbage:6:1");
    assert_eq!(game.events, [GarbageQueued(6)]);
    game.run("cw right*4").run("hard");
    assert_eq!(game.events[1..], [Locked(game.outcome()), GarbageCancelled(4), Spawned(Kind::T)]);
}

#[test]
fn events_that_a_release_stored_without_a_direction_still_open() {
    let expected = vec![
        Shifted(0),
        Turned { turn: Turn::Clockwise, kick: (0, 0) },
        Fell(2),
        Ended(Status::Won),
    ];
    let text = r#"["shifted", "turned", {"fell": 2}, {"ended": "won"}]"#;
    assert_eq!(serde_json::from_str::<Vec<Event>>(text).unwrap(), expected);
    assert_eq!(postcard::from_bytes(&[4, 1, 2, 3, 2, 10, 1]), Ok(expected));
}

#[test]
fn garbage_rises_between_the_lock_and_the_next_piece() {
    let game = play(GUIDELINE, "", "TI", "garbage:2:0 garbage:1:5 333 hard");
    let expected = [HardDropped(19), Locked(game.outcome()), GarbageRose(3), Spawned(Kind::I)];
    assert_eq!(game.events[2..], expected);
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
    let expected = [Locked(game.outcome()), LevelReached(501), Spawned(Kind::O), Fell(17), Landed];
    assert_eq!(game.events, expected);
}

#[test]
fn a_piece_that_cannot_enter_is_not_reported_and_the_end_is_reported_once() {
    let game = play(GUIDELINE, &tower(GUIDELINE, 4, 19), "TT", "hard hard 5000");
    assert_eq!(game.events, [HardDropped(0), Locked(game.outcome()), Ended(Status::BlockOut)]);
}

//! Changing the rules, the counters and the queue of a running game, and ending and reviving it.

use tetris_core::Orientation::East;
use tetris_core::rules::{Goal, RandomizerKind};
use tetris_core::{EditError, Engine, Event, Game, Kind, Rules, Status};

use crate::support::*;

#[test]
fn a_level_that_is_set_brings_its_speed_and_outlasts_a_clear() {
    let mut game = play(GUIDELINE, &well(1), "IT", "900");
    game.engine.set_level(5).unwrap();
    assert_eq!(game.view().ticks_until_change(), Some(356));
    assert_eq!((game.put(East, 9).points, game.view().level()), (500, 5));
    assert_eq!(
        game.engine.set_level(0).unwrap_err().to_string(),
        "level is 0, but must be at least 1"
    );
}

#[test]
fn lines_that_are_set_count_at_the_next_clear_but_cannot_win() {
    let mut game = game(GUIDELINE, &well(1), "IT");
    assert_eq!(game.engine.set_lines(150), Err(EditError::GoalReached));
    game.engine.set_lines(29).unwrap();
    game.put(East, 9);
    assert_eq!((game.view().lines(), game.view().level()), (30, 4));
}

#[test]
fn previews_that_are_set_come_first_and_the_factory_makes_up_the_rest() {
    let mut game = game(GUIDELINE, "", "TTTTTTOLJS");
    game.engine.set_previews(&kinds("IZ")).unwrap();
    assert_eq!(Vec::from_iter(game.view().previews()), kinds("IZOLJ"));
    assert_eq!(game.engine.set_previews(&[Kind::P]), Err(EditError::UnknownPiece(Kind::P)));
    assert_eq!(
        game.engine.set_previews(&[Kind::I; 9]).unwrap_err().to_string(),
        "previews is 9, but must be 0 to 8"
    );
}

#[test]
fn new_rules_act_at_once_or_say_why_they_cannot() {
    let mut game = play(GUIDELINE, "", "TIO", "soft*10 hold soft*12");
    let refusal = |game: &mut Play, change: fn(&mut Rules)| {
        game.engine.set_rules(changed(GUIDELINE, change)).unwrap_err().to_string()
    };
    assert_eq!(refusal(&mut game, |rules| rules.width = 12), "board width is 10, but must be 12");
    assert_eq!(
        refusal(&mut game, |rules| rules.hold = false),
        "held cannot be set when the rules disable hold"
    );
    assert_eq!(
        refusal(&mut game, |rules| rules.goal = Goal::Dig(3)),
        "goal cannot become digging during a game"
    );
    assert_eq!(
        refusal(&mut game, |rules| rules.tick_rate.ticks = 60),
        "tick_rate cannot change during a game"
    );
    game.engine
        .set_rules(changed(SRS_PLUS, |rules| (rules.height, rules.levels.start) = (10, 19)))
        .unwrap();
    assert_eq!((game.view().level(), game.at().1, game.view().height()), (19, 0, 10));
    assert!(matches!(game.run("flip").events[0], Event::Turned { .. }));
}

#[test]
fn the_default_factory_follows_the_new_rules() {
    let longest_wait_for_an_i = |randomizer| {
        let mut game = Engine::new(Rules::guideline(), 1).unwrap();
        game.set_rules(changed(GUIDELINE, |rules| rules.randomizer = randomizer)).unwrap();
        deal(game.factory_mut(), 500).split('I').map(str::len).max().unwrap()
    };
    assert!(longest_wait_for_an_i(RandomizerKind::SevenBag) <= 12);
    assert!(longest_wait_for_an_i(RandomizerKind::Uniform) > 12);
}

#[test]
fn a_game_ends_once_and_revives_with_the_next_piece() {
    let (mut game, mut events) = (game(GUIDELINE, "", "TIO").engine, Vec::new());
    let emit = &mut |event| events.push(event);
    assert_eq!(game.revive(emit), Err(EditError::NotOver));
    assert!(game.end(Status::Playing, emit).is_err());
    assert_eq!(
        [game.end(Status::Lost, emit), game.end(Status::Won, emit)],
        [Ok(()), Err(EditError::GameOver)]
    );
    game.revive(emit).unwrap();
    assert_eq!(
        (events, game.is_over()),
        (vec![Event::Ended(Status::Lost), Event::Spawned(Kind::I)], false)
    );
}

#[test]
fn a_won_game_revives_once_its_goal_has_moved() {
    let mut game = game(&changed(GUIDELINE, |rules| rules.goal = Goal::Lines(1)), &well(1), "IT");
    game.put(East, 9);
    assert_eq!(game.engine.revive(&mut |_| {}), Err(EditError::GoalReached));
    game.engine.set_rules(GUIDELINE.clone()).unwrap();
    game.engine.revive(&mut |_| {}).unwrap();
    assert_eq!(game.piece().kind(), Kind::T);
}

//! The modes and their goals, under every preset.

use tetris_core::Orientation::{East, North};
use tetris_core::factory::Holes;
use tetris_core::rules::Goal;
use tetris_core::{Engine, Game, Mode, Rules, Status};

use crate::support::*;

fn with_goal(rules: &Rules, goal: Goal) -> Rules {
    changed(rules, |rules| rules.goal = goal)
}

/// Clears doubles until the game is won, and returns the line count. Returns `None` if the game is
/// not won within 2,000 pieces.
fn lines_to_win(rules: &Rules) -> Option<u32> {
    let mut game = game(&narrow(rules), "", &"O".repeat(2001));
    [0, 2].repeat(1000).into_iter().find_map(|x| {
        game.put(North, x);
        (game.status() == Status::Won).then(|| game.view().lines())
    })
}

#[test]
fn modes_are_found_by_name_in_either_case() {
    let names = Vec::from_iter(Mode::ALL.iter().map(Mode::to_string));
    assert_eq!(names, ["marathon", "sprint", "ultra", "dig", "endless", "practice", "cheese"]);
    for &mode in Mode::ALL {
        assert_eq!(Mode::from_name(&mode.name().to_uppercase()), Some(mode));
    }
    assert_eq!(Mode::from_name("zen"), None);
}

#[test]
fn a_marathon_has_the_goal_of_its_rules() {
    for (name, rules) in presets().filter(|&(name, _)| name != "tgm") {
        let expected = is_modern(name).then_some(150);
        assert_eq!(lines_to_win(&rules.in_mode(Mode::Marathon)), expected, "{name}");
    }
    assert_eq!(Rules::tgm().in_mode(Mode::Marathon).goal, Goal::Level(999));
}

#[test]
fn a_sprint_is_won_at_forty_lines_and_an_endless_game_never() {
    for (name, rules) in presets() {
        assert_eq!(lines_to_win(&rules.clone().in_mode(Mode::Sprint)), Some(40), "{name}");
        assert_eq!(lines_to_win(&rules.in_mode(Mode::Endless)), None, "{name}");
    }
}

#[test]
fn a_clear_that_passes_the_goal_wins() {
    assert_eq!(lines_to_win(&with_goal(GUIDELINE, Goal::Lines(5))), Some(6));
    assert_eq!(lines_to_win(&with_goal(NES, Goal::Level(2))), Some(20));
}

#[test]
fn a_level_goal_can_be_reached_by_a_new_piece() {
    let mut game = game(&with_goal(TGM, Goal::Level(1)), "", "OO");
    game.put(North, 0);
    assert_eq!(game.ticks_until(|view| view.status() == Status::Won), 30);
}

#[test]
fn the_goal_is_judged_before_a_loss() {
    let board = format!("XXX....XXX {}", rows("...X......", 20));
    for (goal, status) in [(1, Status::Won), (2, Status::LockOut)] {
        let rules = with_goal(GUIDELINE, Goal::Lines(goal));
        assert_eq!(play(&rules, &board, "II", "hard").status(), status);
    }
}

#[test]
fn an_ultra_is_won_on_the_first_tick_at_two_minutes() {
    for (name, rules) in presets() {
        let ticks = match name {
            "nes" => 7212,
            "nes-pal" => 6001,
            "tgm" => 7200,
            _ => 120_000,
        };
        let rules = without_gravity(&rules.in_mode(Mode::Ultra));
        let mut game = play(&rules, "", "T", &(ticks - 1).to_string());
        assert_eq!(game.status(), Status::Playing, "{name}");
        game.run("1000");
        assert_eq!((game.status(), game.view().ticks()), (Status::Won, ticks), "{name}");
    }
}

#[test]
fn time_can_run_out_between_pieces() {
    let mut game = play(&with_goal(TGM, Goal::Seconds(1)), "", "TT", "50");
    game.put(North, 0);
    assert_eq!(game.ticks_until(|view| view.status() == Status::Won), 10);
}

#[test]
fn a_dig_starts_on_eighteen_rows_with_the_holes_of_its_seed() {
    for seed in [0, 1, 99] {
        let engine = Engine::new(Rules::guideline().in_mode(Mode::Dig), seed).unwrap();
        let mut holes = Holes::new(seed);
        let row = |hole: u8| {
            format!("{}.{} ", "X".repeat(hole.into()), "X".repeat(9 - usize::from(hole)))
        };
        let expected = String::from_iter((0..18).map(|_| row(holes.next_hole(10))));
        assert_eq!(engine.stack(), &stack(GUIDELINE, &expected));
        assert_eq!(engine.view().rows_to_dig(), 18);
    }
}

#[test]
fn a_dig_on_a_low_board_leaves_room_to_enter_turn_and_lock() {
    for (name, rules) in presets() {
        for height in 4..=24 {
            let rules = sized(&rules, rules.width, height).in_mode(Mode::Dig);
            for queue in ["I", "J", "L", "O", "S", "T", "Z"] {
                let game = game(&rules, "", queue);
                let rows = game.view().rows_to_dig();
                assert!((1..=18.min(height - 2)).contains(&rows), "{name} {height}: {rows} rows");
                assert_eq!(game.view().stack_height(), rows);
                let fits = game.view().piece().is_some_and(|piece| game.engine.board().fits(piece));
                assert!(fits, "{name} {height}: {queue} cannot enter");
            }
            assert_eq!(play(&rules, "", "T", "cw").pose().0, East, "{name} {height}");
        }
        let tall = sized(&rules, 10, 24).in_mode(Mode::Dig);
        assert_eq!(game(&tall, "", "T").view().rows_to_dig(), 18, "{name}");
    }
}

fn hole(game: &Play, y: u8) -> u8 {
    (0..).find(|&x| game.view().cell(x, y).is_none()).unwrap()
}

#[test]
fn a_dig_is_won_with_its_last_row_of_garbage() {
    for rules in [GUIDELINE, NES, TGM, PIVOT, LED] {
        let mut game = game(&with_goal(rules, Goal::Dig(2)), "", "III");
        game.put(East, hole(&game, 1));
        assert_eq!((game.view().rows_to_dig(), game.status()), (1, Status::Playing));
        game.put(East, hole(&game, 0));
        assert_eq!((game.view().rows_to_dig(), game.status()), (0, Status::Won));
    }
}

#[test]
fn rows_of_a_starting_board_lie_on_the_garbage_and_do_not_count() {
    let game = play(&with_goal(GUIDELINE, Goal::Dig(3)), "XXX....XXX", "II", "hard");
    assert_eq!((game.outcome().row_mask, game.view().rows_to_dig()), (1 << 3, 3));
}

#[test]
fn garbage_that_rises_in_a_dig_must_be_cleared_too() {
    let game = play(&with_goal(GUIDELINE, Goal::Dig(3)), "", "II", "garbage:2:0 333 hard");
    assert_eq!(game.view().rows_to_dig(), 5);
}

#[test]
fn practice_has_no_gravity_and_both_drops_and_only_the_hard_one_locks() {
    for (name, rules) in presets() {
        let rules = rules.in_mode(Mode::Practice);
        assert_eq!((rules.undo, rules.goal), (true, Goal::None));
        let mut game = play(&rules, "", "OO", "100000");
        assert_eq!(game.events, [], "{name}");
        game.run("soft*30 +soft 100000 -soft").run(&"left right ".repeat(20));
        assert_eq!((game.piece().y(), game.view().pieces()), (0, 0), "{name}");
        assert_eq!(game.run("hard").view().pieces(), 1, "{name}");
    }
}

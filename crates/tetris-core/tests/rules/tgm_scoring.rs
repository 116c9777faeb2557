//! The levels, points and grades of TGM.

use tetris_core::Orientation::{East, North};
use tetris_core::rules::{Goal, ScoreSystem};
use tetris_core::{Game, Status};

use crate::support::*;
use crate::vectors::*;

#[test]
fn the_level_rises_with_each_line_and_each_piece_after_the_first() {
    let mut game = game(TGM, &well(3), "IT");
    assert_eq!(game.view().level(), number(&TGM_DATA["level"]["start"]));
    game.put(East, 9);
    assert_eq!(game.view().level(), 3);
    game.engine.wait_for_piece();
    assert_eq!(game.view().level(), 4);
}

#[test]
fn a_new_piece_raises_every_level_but_the_stops() {
    let stops_here = |&level: &u32| {
        let mut game = game(&at_level(TGM, level), "", "OO");
        game.put(North, 0);
        game.engine.wait_for_piece();
        game.view().level() != level + 1
    };
    assert_eq!(Vec::from_iter((0..999).filter(stops_here)), numbers(&TGM_DATA["level"]["stops"]));
}

#[test]
fn a_line_passes_each_stop() {
    for stop in numbers(&TGM_DATA["level"]["stops"]) {
        let mut game = game(&at_level(TGM, stop), "....XXXXXX", "OIT");
        game.put(North, 8);
        game.put(North, 0);
        assert_eq!(game.view().level(), stop + 1);
    }
}

#[test]
fn the_game_is_won_at_the_last_level_and_does_not_pass_it() {
    let mut game = game(&at_level(TGM, 997), &well(4), "IT");
    game.put(East, 9);
    let last = number(&TGM_DATA["level"]["max"]);
    assert_eq!((game.status(), game.view().level()), (Status::Won, last));
}

#[test]
fn a_clear_scores_by_the_level_before_it_rounded_up() {
    for level in [0u32, 1, 2, 3, 4, 97, 500, 990] {
        for lines in 1..=4 {
            let combo = 1 + 2 * lines - 2;
            let outcome = game(&at_level(TGM, level), &well(lines as usize), "I").put(East, 9);
            assert_eq!(outcome.points, (level + lines).div_ceil(4) * lines * combo);
        }
    }
}

#[test]
fn soft_rows_count_only_in_a_clear_and_a_lock_with_down_counts_as_one_more() {
    let board = "X.........
                 XXX....XXX";
    for script in ["+soft 19", "soft*19"] {
        assert_eq!(play(TGM, board, "IT", script).view().score(), 1 + 19 + 1);
        assert_eq!(play(&uncorrected(TGM), board, "IT", script).view().score(), 1 + 19);
    }
    assert_eq!(play(TGM, "", "IT", "+soft 19").outcome().points, 0);
}

#[test]
fn the_stick_does_not_point_down_while_it_points_sideways() {
    let after = |rules: &tetris_core::Rules, script| {
        let (start, now) = (game(rules, "", "O").piece(), play(rules, "", "O", script).piece());
        (start.x() - now.x(), start.y() - now.y())
    };
    assert_eq!(after(TGM, "+soft +left 5"), (1, 0));
    assert_eq!(after(TGM, "+soft +left 5 -left 3"), (1, 3));
    assert_eq!(after(&uncorrected(TGM), "+soft +left 5"), (1, 5));
}

#[test]
fn an_emptied_board_scores_four_times() {
    assert_eq!(game(TGM, &rows("XXXXXXXXX.", 4), "I").put(East, 9).points, 4 * 7 * 4);
}

#[test]
fn the_combo_grows_with_each_clear_and_ends_with_a_lock_that_clears_nothing() {
    let mut game = game(TGM, &well(12), "IIOI");
    assert_eq!(game.put(East, 9).points, 4 * 7);
    // Levels 5 and 11, since each line and each new piece adds one.
    assert_eq!(game.put(East, 9).points, 3 * 4 * 13);
    assert_eq!(game.put(North, 0).points, 0);
    assert_eq!(game.put(East, 9).points, 4 * 4 * 7);
}

#[test]
fn each_grade_starts_exactly_at_its_score() {
    let a_point_a_piece = changed(&narrow(TGM), |rules| {
        (rules.scoring.system, rules.scoring.per_piece) = (ScoreSystem::None, 1);
        rules.goal = Goal::None;
    });
    let mut game = game(&a_point_a_piece, "", &"I".repeat(121_000));
    let mut reached = vec![(game.view().grade().unwrap(), 0)];
    while game.view().score() < 121_000 {
        game.put(North, 0);
        let grade = game.view().grade().unwrap();
        if grade > reached.last().unwrap().0 {
            reached.push((grade, game.view().score()));
        }
    }
    let reached =
        reached.iter().map(|(grade, score)| serde_json::json!([grade.to_string(), score]));
    assert_eq!(Vec::from_iter(reached), list(&TGM_DATA["grades"]));
}

#[test]
fn a_game_of_nothing_but_tetrises_earns_grand_master_at_the_very_end() {
    let mut game = game(TGM, "", &"I".repeat(1000));
    for x in (0..10).cycle() {
        assert_ne!(game.view().grade().unwrap().to_string(), "GM");
        game.put(East, x);
        if game.engine.is_over() {
            break;
        }
    }
    assert_eq!(game.status(), Status::Won);
    assert_eq!(game.view().grade().unwrap().to_string(), "GM");
}

/// Plays a whole game on four columns, clearing tetrises at the levels that `tetrises_at` selects,
/// and singles otherwise. Each Grand Master checkpoint is reached `late[i]` frames after its time
/// limit. Returns whether the score was high enough at each checkpoint, and whether the final grade
/// is GM.
fn play_whole_game(tetrises_at: impl Fn(u32) -> bool, late: [u32; 3]) -> (Vec<bool>, bool) {
    let mut game = game(&without_gravity(&narrow(TGM)), ".XXX", &"I".repeat(1000));
    let mut scores_sufficed = Vec::new();
    for (checkpoint, late) in list(&TGM_DATA["gm"]).iter().zip(late) {
        let level = number(&checkpoint["level"]);
        while game.view().level() < level {
            let tetris = tetrises_at(game.view().level());
            let (facing, lines) = if tetris { (East, 4) } else { (North, 1) };
            // Place the first piece of the next tetris straight away. That ends the combo, whose
            // multiplier would otherwise carry over to the singles.
            if game.view().cell(1, 1).is_none() {
                game.put(East, 1);
            }
            for x in 2..lines {
                game.put(East, x);
            }
            game.engine.wait_for_piece();
            if game.view().level() + u32::from(lines) >= level {
                let due = number(&checkpoint["max_seconds"]) * 60 + late;
                game.engine.wait(due - game.view().ticks() as u32);
            }
            assert_eq!(game.put(facing, 0).lines, lines);
        }
        scores_sufficed.push(game.view().score() >= number(&checkpoint["min_score"]).into());
    }
    assert_eq!(game.status(), Status::Won);
    (scores_sufficed, game.view().grade().unwrap().to_string() == "GM")
}

#[test]
fn grand_master_is_lost_by_one_frame_at_any_checkpoint() {
    assert_eq!(play_whole_game(|_| true, [0, 0, 0]), (vec![true; 3], true));
    for late in [[1, 0, 0], [0, 1, 0], [0, 0, 1]] {
        assert_eq!(play_whole_game(|_| true, late), (vec![true; 3], false), "{late:?}");
    }
}

#[test]
fn grand_master_is_lost_by_too_low_a_score_at_any_checkpoint() {
    assert_eq!(play_whole_game(|level| level >= 300, [0; 3]), (vec![false, true, true], false));
    let singles_midway = |level| !(170..500).contains(&level);
    assert_eq!(play_whole_game(singles_midway, [0; 3]), (vec![true, false, true], false));
    assert_eq!(play_whole_game(|level| level < 390, [0; 3]), (vec![true, true, false], false));
}

#[test]
fn no_other_preset_has_grades() {
    for (name, rules) in presets() {
        assert_eq!(game(&rules, "", "T").view().grade().is_some(), name == "tgm", "{name}");
    }
}

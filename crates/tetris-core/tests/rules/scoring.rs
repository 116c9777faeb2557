//! Guideline points, attack and levels.

use tetris_core::Orientation::{East, North};
use tetris_core::rules::ComboTable;
use tetris_core::{Kind, Placement};

use crate::support::*;

#[test]
fn plain_clears_score_by_the_table_times_the_level() {
    for (lines, points, attack) in [(0, 0, 0), (1, 100, 0), (2, 300, 1), (3, 500, 2), (4, 800, 4)] {
        for level in [1, 2, 15] {
            let outcome = game(&at_level(GUIDELINE, level), &well(lines), "I").put(East, 9);
            assert_eq!((outcome.points, outcome.attack), (points * level, attack), "{lines} lines");
        }
    }
}

#[test]
fn drops_score_by_the_row_at_any_level() {
    for level in [1, 5] {
        let score = |script| play(&at_level(GUIDELINE, level), "", "T", script).view().score();
        assert_eq!(score("hard"), 38);
        assert_eq!(score("soft*4 hard"), 4 + 30);
        assert_eq!(score("soft*30"), 19);
        assert_eq!(score("+soft 950"), 19);
        assert_eq!(score("5000"), 0);
    }
}

#[test]
fn a_perfect_clear_adds_its_bonus_and_ten_rows() {
    let triple = "XXXX..XXXX
                  XXXX.XXXXX
                  XXXX.XXXXX";
    let cases = [
        ("XXX....XXX", "I", "hard", 100 + 800, 10),
        (&rows("XXXX..XXXX", 2), "O", "hard", 300 + 1200, 11),
        (triple, "J", "cw hard", 500 + 1800, 12),
        (&rows("XXXXX.XXXX", 4), "I", "cw hard", 800 + 2000, 14),
    ];
    for (board, queue, script, points, attack) in cases {
        let outcome = play(&at_level(GUIDELINE, 3), board, queue, script).outcome();
        assert!(outcome.perfect_clear);
        assert_eq!((outcome.points, outcome.attack), (points * 3, attack), "{board}");
    }
}

#[test]
fn a_back_to_back_tetris_that_empties_the_board_has_the_greater_bonus() {
    let outcome = play(GUIDELINE, &rows("XXXXX.XXXX", 8), "II", "cw hard cw hard").outcome();
    assert_eq!((outcome.points, outcome.attack), (1200 + 50 + 3200, 5 + 10));
}

#[test]
fn back_to_back_outlasts_a_lock_that_clears_nothing() {
    let mut game = game(GUIDELINE, &well(8), "IOI");
    assert!(!game.put(East, 9).back_to_back);
    game.put(North, 0);
    let second = game.put(East, 9);
    assert_eq!((second.back_to_back, second.points, second.attack), (true, 1200, 5));
}

#[test]
fn a_plain_clear_breaks_back_to_back() {
    let mut game = game(GUIDELINE, &format!("....XXXXXX {}", well(8)), "III");
    let tetris = |game: &mut Play| game.engine.place(Placement::new(Kind::I, East, 9, 1)).unwrap();
    assert_eq!(tetris(&mut game).lines, 4);
    assert_eq!((game.put(North, 0).lines, game.view().back_to_back()), (1, false));
    assert!(!tetris(&mut game).back_to_back);
}

#[test]
fn each_step_of_a_combo_adds_fifty_points_a_level() {
    let mut game = game(&narrow(&at_level(GUIDELINE, 3)), "X...", &"I".repeat(15));
    for combo in 0..15 {
        let outcome = game.put(North, 0);
        assert_eq!((outcome.combo, outcome.points), (combo, (100 + 50 * u32::from(combo)) * 3));
    }
}

#[test]
fn a_combo_sends_by_its_table_whose_last_entry_repeats() {
    assert_eq!(GUIDELINE.attack.combos, ComboTable::CLASSIC);
    let tables = [
        (ComboTable::CLASSIC, [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 5]),
        (ComboTable::EFFECT, [0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4]),
        (ComboTable::NINETY_NINE, [0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 5, 5]),
        (ComboTable::NONE, [0; 16]),
    ];
    for (table, sent) in tables {
        let rules = changed(&narrow(GUIDELINE), |rules| rules.attack.combos = table);
        let mut game = game(&rules, "X...", &"I".repeat(16));
        assert_eq!([(); 16].map(|()| game.put(North, 0).attack), sent, "{table:?}");
    }
}

#[test]
fn a_lock_that_clears_nothing_ends_a_combo() {
    let mut game = game(&narrow(GUIDELINE), "X...", "IIOI");
    assert_eq!([(); 4].map(|()| game.put(North, 0).points), [100, 150, 0, 100]);
}

#[test]
fn the_level_is_the_greater_of_the_start_and_one_more_than_a_tenth_of_the_lines() {
    for start in [1, 2, 5, 15] {
        let mut game = game(&narrow(&at_level(GUIDELINE, start)), "", &"I".repeat(150));
        for lines in 1..=150 {
            game.put(North, 0);
            assert_eq!(game.view().level(), start.max(1 + lines / 10));
        }
    }
}

#[test]
fn a_clear_that_raises_the_level_scores_at_the_old_one() {
    let mut game = game(&narrow(GUIDELINE), "X...", &"I".repeat(11));
    let points = [(); 11].map(|()| game.put(North, 0).points);
    assert_eq!(points[9..], [100 + 9 * 50, (100 + 10 * 50) * 2]);
}

#[test]
fn srs_plus_differs_from_guideline_only_in_its_turns() {
    assert_eq!(&changed(SRS_PLUS, |rules| rules.rotation = GUIDELINE.rotation.clone()), GUIDELINE);
}

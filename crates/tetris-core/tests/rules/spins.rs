//! Real spins, steered from the spawn, and what each scores and sends.

use tetris_core::Spin;

use crate::support::*;

/// The spin, lines, points and attack of a T that is steered and then hard-dropped.
fn spin(board: &str, script: &str) -> (Spin, u8, u32, u16) {
    let outcome = play(GUIDELINE, board, "T", &format!("{script} hard")).outcome();
    (outcome.spin, outcome.lines, outcome.points, outcome.attack)
}

const DOUBLE: &str = "XX........
                      X...XXXXXX
                      XX.XXXXXXX";
const INTO_THE_DOUBLE: &str = "cw left*2 soft*20 cw";

#[test]
fn both_front_corners_make_a_full_spin() {
    let none = "XX........
                X...XXXXX.
                XX.XXXXXX.";
    let single = "XX........
                  X...XXXXXX
                  XX.XXXXXX.";
    assert_eq!(spin(none, INTO_THE_DOUBLE), (Spin::Full, 0, 400, 0));
    assert_eq!(spin(single, INTO_THE_DOUBLE), (Spin::Full, 1, 800, 2));
    assert_eq!(spin(DOUBLE, INTO_THE_DOUBLE), (Spin::Full, 2, 1200, 4));
}

#[test]
fn a_triple_plays_out_both_ways() {
    let board = "XX........
                 X.........
                 X.XXXXXXXX
                 X..XXXXXXX
                 X.XXXXXXXX";
    assert_eq!(spin(board, "soft*20 left*2 cw"), (Spin::Full, 3, 1600, 6));
    let mirrored = String::from_iter(
        board.split_whitespace().map(|row| row.chars().rev().collect::<String>() + " "),
    );
    assert_eq!(spin(&mirrored, "soft*20 right*3 ccw"), (Spin::Full, 3, 1600, 6));
}

#[test]
fn a_wall_counts_as_two_corners() {
    assert_eq!(spin(".XXXXXXXX.", "left*3 soft*20 cw"), (Spin::Mini, 0, 100, 0));
    assert_eq!(spin(".XXXXXXXXX", "left*3 soft*20 cw"), (Spin::Mini, 1, 200, 0));
    assert_eq!(spin("XXXXXXXXX.", "right*4 soft*20 ccw"), (Spin::Mini, 1, 200, 0));
}

#[test]
fn the_floor_counts_as_two_corners() {
    let board = "XXXX..XXXX
                 XXXX...XXX";
    assert_eq!(spin(board, "cw soft*20 ccw"), (Spin::Mini, 1, 200, 0));
}

#[test]
fn a_fourth_test_with_one_front_corner_is_a_mini_double() {
    let board = "XX........
                 ..........
                 X.........
                 X..XXXXXXX
                 X.XXXXXXXX";
    assert_eq!(spin(board, "cw cw soft*20 left*3 ccw"), (Spin::Mini, 2, 400, 1));
}

#[test]
fn the_fifth_test_makes_a_mini_full() {
    let board = "XX........
                 X.........
                 X.XXXXXXXX
                 X..XXXXXXX
                 X..XXXXXXX";
    assert_eq!(spin(board, "soft*20 left*2 cw"), (Spin::Full, 2, 1200, 4));
}

#[test]
fn two_corners_are_no_spin() {
    let board = "X.........
                 X...XXXXXX
                 XX.XXXXXXX";
    assert_eq!(spin(board, INTO_THE_DOUBLE), (Spin::None, 2, 300, 1));
}

#[test]
fn falling_after_the_turn_is_no_spin() {
    assert_eq!(spin(".XXXXXXXXX", "cw left*4").0, Spin::None);
    assert_eq!(spin(".XXXXXXXXX", "cw left*4 soft*20").0, Spin::None);
}

#[test]
fn shifting_after_the_turn_is_no_spin_but_a_blocked_shift_changes_nothing() {
    let board = "XXXX..XXXX
                 XXX....XXX";
    assert_eq!(spin(board, "cw soft*20 ccw right").0, Spin::Mini);
    assert_eq!(spin(board, "cw soft*20 ccw left").0, Spin::None);
}

#[test]
fn a_spin_counts_when_the_delay_locks_it() {
    let outcome = play(GUIDELINE, DOUBLE, "T", &format!("{INTO_THE_DOUBLE} 500")).outcome();
    assert_eq!((outcome.spin, outcome.lines), (Spin::Full, 2));
}

#[test]
fn spins_that_clear_lines_chain_back_to_back_and_minis_do_too() {
    let mut game = game(GUIDELINE, &format!("{DOUBLE} XXXXXXXXX."), "TT");
    assert!(!game.run(&format!("{INTO_THE_DOUBLE} hard")).outcome().back_to_back);
    let mini = game.run("right*4 soft*20 ccw hard").outcome();
    assert_eq!((mini.spin, mini.back_to_back), (Spin::Mini, true));
    assert_eq!((mini.points, mini.attack), (300 + 50, 1));
}

#[test]
fn a_spin_that_clears_nothing_does_not_start_a_chain() {
    assert!(!play(GUIDELINE, ".XXXXXXXX.", "T", "left*3 soft*20 cw hard").view().back_to_back());
}

#[test]
fn an_i_kicks_into_a_covered_row_and_scores_a_plain_single() {
    let board = "XXX.XXXXXX
                 XXX.XXXXXX
                 XXX.XXXXXX
                 XXX....XXX";
    let game = play(GUIDELINE, board, "I", "cw left*2 soft*20 cw hard");
    assert_eq!((game.outcome().spin, game.outcome().points), (Spin::None, 100));
    game.assert_stack(&rows("XXX.XXXXXX", 3));
}

#[test]
fn the_nes_and_tgm_know_no_spins() {
    for (rules, script) in
        [(NES, "ccw left*3 soft*18 cw soft"), (TGM, "ccw left*2 soft*17 64 cw 30")]
    {
        let outcome = play(rules, DOUBLE, "T", script).outcome();
        assert_eq!((outcome.spin, outcome.lines), (Spin::None, 2), "{script}");
    }
}

//! Presses that act at once, and the player's auto-shift.

use tetris_core::Handling;

use crate::support::*;

fn handling(change: impl FnOnce(&mut Handling)) -> Handling {
    let mut handling = Handling::default();
    change(&mut handling);
    handling
}

#[test]
fn inputs_within_one_tick_apply_in_their_own_order() {
    for (drop_first, shift_first) in [("hard left", "left hard"), ("+hard +left", "+left +hard")] {
        let game = play(GUIDELINE, "", "IO", drop_first);
        game.assert_stack("...IIII...");
        assert_eq!(game.at(), (3, 19));
        let game = play(GUIDELINE, "", "IO", shift_first);
        game.assert_stack("..IIII....");
        assert_eq!(game.at(), (4, 19));
    }
}

#[test]
fn a_press_shifts_at_once_then_after_167_ticks_and_then_every_33() {
    let mut game = play(GUIDELINE, "", "T", "+right");
    assert_eq!(game.at(), (4, 19));
    assert_eq!(game.run("166").at(), (4, 19));
    assert_eq!(game.shift_frames(200), [0, 33, 66]);
}

#[test]
fn a_tap_or_a_released_press_never_repeats() {
    for script in ["left 900", "+left 166 -left 700"] {
        assert_eq!(play(GUIDELINE, "", "T", script).at(), (2, 19), "{script}");
    }
}

#[test]
fn pressing_a_button_that_is_down_does_nothing() {
    assert_eq!(play(GUIDELINE, "", "T", "+left 100 +left 67").at(), (1, 19));
    assert_eq!(play(GUIDELINE, "", "TTT", "+hard 10 +hard 10").view().pieces(), 1);
}

#[test]
fn with_no_interval_a_press_on_the_first_tick_moves_one_cell_until_the_delay_has_passed() {
    let mut game = game_with(handling(|handling| handling.arr_ms = 0), GUIDELINE, "", "T");
    assert_eq!(game.run("+left").at(), (2, 19));
    assert_eq!(game.run("166").at(), (2, 19));
    assert_eq!(game.run("1").at(), (0, 19));
}

#[test]
fn with_no_interval_a_piece_slides_as_soon_as_a_turn_or_its_entry_lets_it() {
    let mut game = game_with(handling(|handling| handling.arr_ms = 0), GUIDELINE, "", "IT");
    assert_eq!(game.run("+left 167 cw").piece().x(), 0);
    assert_eq!(game.run("hard").at(), (0, 19));
}

#[test]
fn at_20g_a_slide_falls_into_the_first_gap() {
    let rules = at_level(GUIDELINE, 20);
    let mut game = game_with(handling(|handling| handling.arr_ms = 0), &rules, "XXXXXX..XX", "O");
    assert_eq!(game.run("+right 167").at(), (6, 0));
}

#[test]
fn a_charge_carries_over_to_the_next_piece() {
    assert_eq!(play(GUIDELINE, "", "TT", "+left 500 hard").shift_frames(100), [0, 33, 66]);
}

#[test]
fn the_newer_of_two_held_directions_wins() {
    assert_eq!(play(GUIDELINE, "", "T", "+left 100 +right 500").at(), (7, 19));
    assert_eq!(play(GUIDELINE, "", "T", "+right 100 +left 500").at(), (0, 19));
}

#[test]
fn a_setting_says_whether_the_older_direction_keeps_its_charge() {
    for (keep, ticks) in [(true, 1), (false, 167)] {
        let mut game =
            game_with(handling(|handling| handling.keep_charge = keep), GUIDELINE, "", "T");
        assert_eq!(game.run("+left 100 +right 100 -right").at(), (3, 19));
        assert_eq!(game.ticks_until(|view| view.piece().unwrap().x() == 2), ticks);
    }
}

#[test]
fn rules_that_fix_auto_shift_ignore_the_handling() {
    let eager = handling(|handling| (handling.das_ms, handling.arr_ms) = (1, 0));
    assert_eq!(game_with(eager, NES, "", "T").run("+left").shift_frames(30), [0, 16, 22, 28]);
    assert_eq!(game_with(eager, TGM, "", "T").run("+left").shift_frames(30), [0, 15, 16]);
}

#[test]
fn a_press_released_before_the_next_frame_still_acts_once() {
    for rules in [NES, TGM] {
        assert_eq!(play(rules, "", "T", "+left -left").shift_frames(40), [0]);
    }
}

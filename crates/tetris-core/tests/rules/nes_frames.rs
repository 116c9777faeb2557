//! The NES game frame by frame. Frame 0 is the one that reads a press.

use std::time::Duration;

use tetris_core::Orientation::{East, North, West};
use tetris_core::{Game, Kind, Status, rotation};

use crate::support::*;
use crate::vectors::*;

const NEVER: [u32; 0] = [];

#[test]
fn frames_pass_at_the_ntsc_rate() {
    let frames = NES.tick_rate.ticks_in(Duration::from_secs(100_000));
    assert_eq!((frames + 5) / 10, 600_988);
}

#[test]
fn there_is_one_preview_and_no_hold_ghost_or_hard_drop() {
    let game = play(NES, "", "TIO", "hold hard +hold +hard 1");
    assert_eq!((game.view().width(), game.view().height()), (10, 20));
    assert_eq!(Vec::from_iter(game.view().previews()), [Kind::I]);
    assert_eq!((game.events.len(), game.view().ghost()), (0, None));
}

#[test]
fn the_first_piece_hangs_and_then_falls_at_the_speed_of_its_level() {
    let hang = number(&NES_DATA["first_piece_hold_frames"]);
    let speeds = numbers(&NES_DATA["frames_per_row"]["values"]);
    for level in (0..35).chain([255]) {
        let frames = speeds[level.min(29) as usize];
        let falls = game(&at_level(NES, level), "", "T").fall_frames(hang + 17 * frames + 1);
        assert_eq!(falls, Vec::from_iter((0..18).map(|row| hang + row * frames)), "level {level}");
    }
}

#[test]
fn later_pieces_do_not_hang() {
    let mut game = game(NES, "", "TT");
    game.put(North, 0);
    game.engine.wait_for_piece();
    assert_eq!(game.fall_frames(100), [47, 95]);
}

#[test]
fn pressing_down_ends_the_hang() {
    let falls = play(&at_level(NES, 9), "", "T", "+soft 1 -soft").fall_frames(12);
    assert_eq!(falls.len(), 2);
}

#[test]
fn a_piece_locks_when_a_drop_step_fails() {
    let mut game = game(NES, "", "TT");
    game.ticks_until(|view| view.piece().unwrap().y() == 0);
    assert_eq!(game.run("20 left").ticks_to_lock(), 28);
}

#[test]
fn a_held_direction_shifts_on_frames_0_16_22_and_28() {
    let das = &NES_DATA["das"];
    assert_eq!(
        play(NES, "", "T", "+left").shift_frames(60),
        numbers(&das["shift_frames_from_press"])
    );
    let (first, repeat) = (number(&das["first"]), number(&das["repeat"]));
    assert_eq!(play(NES, "", "T", "+right").shift_frames(60), [0, first, first + repeat]);
}

#[test]
fn a_fresh_press_zeroes_the_counter() {
    assert_eq!(play(NES, "", "T", "+left 15 -left 1 +left").shift_frames(20), [0, 16]);
}

#[test]
fn a_blocked_shift_charges_the_counter_fully() {
    let mut game = play(NES, &dots(NES, [(3, 19)]), "T", "+left 3 +ccw 1");
    assert_eq!(game.pose(), (West, 5, 18));
    assert_eq!(game.run("1").pose(), (West, 4, 18));
}

#[test]
fn the_counter_is_frozen_between_pieces() {
    // Ten frames leave the DAS counter at 9, so seven more bring it to 16.
    for board in ["", "....XXXXXX"] {
        let mut game = play(NES, board, "IT", "+left 10");
        game.put(North, 0);
        game.engine.wait_for_piece();
        assert_eq!(game.shift_frames(15), [6, 12], "{board}");
    }
}

#[test]
fn the_counter_is_frozen_in_neutral_and_a_press_between_pieces_keeps_it() {
    let mut game = play(NES, "", "IT", "+left 10 -left 30");
    game.put(North, 0);
    game.run("+right").engine.wait_for_piece();
    assert_eq!(game.shift_frames(15), [6, 12]);
}

#[test]
fn holding_down_blocks_shifts_and_freezes_the_counter() {
    let mut game = play(NES, "", "T", "+left 10 +soft");
    assert_eq!(game.shift_frames(30), NEVER);
    assert_eq!(game.run("-soft").shift_frames(15), [6, 12]);
}

#[test]
fn right_beats_left_and_clockwise_beats_anticlockwise() {
    for script in ["+left +right +cw +ccw 1", "+right +left +ccw +cw 1"] {
        assert_eq!(play(NES, "", "T", script).pose(), (East, 5, 18), "{script}");
    }
}

#[test]
fn a_frame_shifts_before_it_turns() {
    // Against the wall the turn is blocked, so it succeeds only after the shift.
    assert_eq!(play(NES, "", "T", "ccw left*5 +cw 1").pose(), (West, 0, 18));
    assert_eq!(play(NES, "", "T", "ccw left*5 +cw +right 1").pose(), (North, 0, 18));
}

#[test]
fn a_frame_shifts_and_turns_before_it_drops() {
    assert_eq!(play(NES, ".....X....", "OO", "soft*17 47 1").view().pieces(), 1);
    assert_eq!(play(NES, ".....X....", "OO", "soft*17 47 +left 1").at(), (3, 0));
    assert_eq!(play(NES, "......X...", "JJ", "soft*17 47 1").view().pieces(), 1);
    assert_eq!(play(NES, "......X...", "JJ", "soft*17 47 +cw 1").pose(), (East, 4, 0));
}

#[test]
fn a_soft_drop_steps_on_every_second_frame() {
    let expected = numbers(&NES_DATA["soft_drop_frames_from_press"]);
    assert_eq!(play(NES, "", "T", "+soft").fall_frames(11), expected);
}

#[test]
fn gravity_continues_under_a_soft_drop() {
    assert_eq!(play(&at_level(NES, 29), "", "T", "+soft").fall_frames(5), [0, 1, 2, 3, 4]);
}

#[test]
fn a_soft_drop_needs_down_alone_on_the_pad() {
    assert_eq!(play(NES, "", "T", "+left +soft").fall_frames(20), NEVER);
    assert_eq!(play(NES, "", "T", "+soft 5 +left 1 -left").fall_frames(20), NEVER);
}

#[test]
fn a_soft_drop_needs_a_fresh_press_for_each_piece() {
    let mut game = play(NES, "", "TT", "+soft");
    game.ticks_to_lock();
    game.engine.wait_for_piece();
    assert_eq!(game.fall_frames(20), NEVER);
    assert_eq!(game.run("-soft 1 +soft").fall_frames(5), [2, 4]);
}

#[test]
fn the_entry_delay_follows_the_row_of_the_pivot() {
    for (kind, facing) in states() {
        let pivot_row = match kind {
            Kind::O => 0,
            Kind::I => 2,
            _ => 1,
        };
        for (pivot_y, frames) in (0..).zip(numbers(&NES_DATA["are_frames"]["values"])) {
            let place = picture("NRS", kind, facing, 0, pivot_y + pivot_row);
            let Ok(y) = u8::try_from(place.iter().map(|cell| cell.1).min().unwrap()) else {
                continue;
            };
            let mut game = game(NES, &rows("XXXX......", y.into()), &format!("{kind}T"));
            let piece = rotation::NES.shape(kind, facing).at(0, y);
            game.engine.place(piece.into()).unwrap();
            assert_eq!(game.ticks_to_entry(), frames, "{piece:?}");
        }
    }
}

#[test]
fn a_clear_adds_five_steps_on_every_fourth_frame() {
    let limits = &NES_DATA["line_clear_extra_frames"];
    let limits = number(&limits["min"])..=number(&limits["max"]);
    for lock_frame in 0..8 {
        let mut game = play(NES, "....XXXXXX", "IT", &lock_frame.to_string());
        game.put(North, 0);
        let extra = game.ticks_to_entry() - number(&NES_DATA["are_frames"]["values"][0]);
        assert!(limits.contains(&extra), "{extra} frames");
        assert_eq!((lock_frame + extra) % 4, 0);
    }
}

#[test]
fn the_steps_of_a_clear_are_counted_from_the_end_of_the_entry_delay() {
    for (rows_below, entry_delay, clear_delay) in
        [(0, 10, 20), (2, 12, 18), (6, 14, 20), (10, 16, 18)]
    {
        let board = format!("....XXXXXX {}", rows("X.........", rows_below));
        let pause = |rules| {
            let mut game = game(rules, &board, "IT");
            game.put(North, 0);
            game.ticks_to_entry()
        };
        assert_eq!(pause(NES), entry_delay + clear_delay);
        assert_eq!(pause(&uncorrected(NES)), entry_delay + 20);
    }
}

#[test]
fn an_overlapping_piece_ends_the_game_only_when_it_locks() {
    let board = tower(NES, 4, 20);
    let mut game = play(NES, &board, "TT", "96");
    assert_eq!(game.status(), Status::Playing);
    assert_eq!(game.run("1").status(), Status::BlockOut);
    game.assert_stack(&board);
}

#[test]
fn an_overlap_can_be_escaped() {
    let mut game = play(NES, &tower(NES, 4, 20), "TT", "+right 1 -right");
    game.ticks_to_lock();
    assert_eq!((game.status(), game.view().pieces()), (Status::Playing, 1));
}

#[test]
fn cells_that_lock_above_the_top_never_descend() {
    let mut game = game(NES, &(rows("X.........", 17) + "XXXXXX...."), "IIT");
    game.put(East, 0);
    assert_eq!(game.put(North, 6).lines, 1);
    game.assert_stack(
        &(rows("I.........", 2) + ".........." + &rows("I.........", 2) + &rows("X.........", 17)),
    );
    assert_eq!(game.status(), Status::Playing);
}

#[test]
fn clearing_the_top_row_leaves_the_rows_below_it_alone() {
    let below = rows("X.........", 19);
    let mut game = game(NES, &format!("....XXXXXX {below}"), "IT");
    assert_eq!(game.put(North, 0).row_mask, 1 << 19);
    game.assert_stack(&below);
}

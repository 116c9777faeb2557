//! TGM frame by frame. Frame 0 is the one that reads a press.

use tetris_core::Orientation::{East, North, West};
use tetris_core::rules::EntryDelay;
use tetris_core::{Game, Kind, Status};

use crate::support::*;
use crate::vectors::*;

fn frames(name: &str) -> u32 {
    number(&TGM_DATA["frames"][name])
}

#[test]
fn there_is_one_preview_and_no_hold_or_hard_drop() {
    let game = play(TGM, "", "TIO", "hold hard +hold +hard 1");
    assert_eq!((game.view().width(), game.view().height()), (10, 20));
    assert_eq!(Vec::from_iter(game.view().previews()), [Kind::I]);
    assert_eq!(game.events, []);
}

#[test]
fn every_level_falls_at_its_listed_speed_and_whole_rows_act_at_entry() {
    let table = pairs(&TGM_DATA["gravity"]);
    for level in 0..999 {
        let speed = table.iter().rfind(|&&(first, _)| first <= level).unwrap().1;
        // Use a tall board, so that 20 rows per frame can be told apart from an instant fall.
        let mut game = game(&at_level(&sized(TGM, 10, 60), level as u32), "", "I");
        for frame in 0..=256 {
            let y = (59 - speed / 256 - speed * frame / 256).max(0);
            assert_eq!(i32::from(game.piece().y()), y, "level {level}, frame {frame}");
            if y == 0 {
                break;
            }
            game.engine.wait(1);
        }
    }
}

#[test]
fn a_piece_locks_one_lock_delay_after_touchdown() {
    for level in [0, 251, 500] {
        let mut game = game(&at_level(TGM, level), "", "TT");
        game.ticks_until(|view| view.piece().unwrap().y() == 0);
        assert_eq!(game.ticks_to_lock(), frames("lock_delay"), "level {level}");
    }
}

#[test]
fn only_descending_restarts_the_lock_delay() {
    let rules = at_level(TGM, 500);
    assert_eq!(play(&rules, "", "TT", "20 left cw").ticks_to_lock(), 10);
    let mut game = play(&rules, ".....X....", "OO", "20 +left 1 -left");
    assert_eq!((game.at(), game.ticks_to_lock()), ((3, 0), 30));
}

#[test]
fn the_next_piece_enters_after_the_entry_delay_and_any_clear() {
    for (board, clear) in [("", 0), ("....XXXXXX", frames("line_clear"))] {
        let mut game = game(TGM, board, "IT");
        game.put(North, 0);
        assert_eq!(game.ticks_to_entry(), clear + frames("are"));
    }
}

#[test]
fn a_held_direction_repeats_on_its_sixteenth_frame_and_then_on_every_one() {
    let (first, arr) = (frames("das") - 1, frames("arr"));
    let expected = [0, first, first + arr, first + 2 * arr];
    assert_eq!(play(TGM, "", "T", "+right").shift_frames(30), expected);
}

#[test]
fn a_blocked_press_does_not_charge_auto_shift() {
    let mut game = play(TGM, &dots(TGM, [(2, 19)]), "T", "+left 3 soft");
    assert_eq!(game.shift_frames(14), [12, 13]);
}

#[test]
fn auto_shift_charges_during_the_entry_delay() {
    let mut game = game(TGM, "", "IT");
    game.put(North, 0);
    game.run("+left").engine.wait_for_piece();
    assert_eq!(game.shift_frames(10), [0, 1, 2]);
}

#[test]
fn auto_shift_does_not_charge_during_a_clear() {
    // Shorten the entry delay. The usual one would charge DAS fully and hide the difference.
    let rules = changed(TGM, |rules| rules.delays.entry = EntryDelay::Ticks(5));
    let mut game = game(&rules, "....XXXXXX", "IT");
    game.put(North, 0);
    game.run("+left").engine.wait_for_piece();
    assert_eq!(game.shift_frames(20), [9, 10, 11]);
}

#[test]
fn a_soft_drop_falls_a_row_a_frame_and_locks_on_contact() {
    assert_eq!(play(TGM, "", "T", "+soft").fall_frames(4), [0, 1, 2, 3]);
    assert_eq!(play(TGM, "", "TT", "+soft").ticks_to_lock(), 18);
    assert_eq!(play(&at_level(TGM, 500), "", "TT", "+soft").ticks_to_lock(), 1);
}

#[test]
fn a_frame_turns_before_it_shifts() {
    // The turn kicks off the wall. Had the shift come first, there would be no kick.
    assert_eq!(play(TGM, "", "T", "ccw left*4 +right +cw 1").pose(), (North, 1, 18));
}

#[test]
fn at_20g_a_frame_turns_and_shifts_before_the_piece_falls() {
    let rules = at_level(TGM, 500);
    let board = "...X......
                 ...X......
                 XXXXX.XXXX
                 XXXXX.XXXX";
    assert_eq!(play(&rules, board, "I", "+cw 1").pose(), (East, 5, 0));
    assert_eq!(play(&rules, board, "I", "+cw +right 1").pose(), (East, 6, 2));
}

#[test]
fn at_20g_a_sliding_piece_falls_into_the_first_gap() {
    let board = "XXXXXX..XX
                 XXXXXX..XX";
    assert_eq!(play(&at_level(TGM, 500), board, "O", "+right 25").at(), (6, 0));
}

fn second_piece(board: &str, script: &str) -> Play {
    let mut game = game(TGM, board, "OT");
    game.put(North, 8);
    game.run(script).engine.wait_for_piece();
    game
}

#[test]
fn a_turn_that_is_held_at_entry_turns_the_piece_once() {
    assert_eq!(second_piece("", "+cw").pose(), (East, 3, 18));
    assert_eq!(second_piece("", "+ccw").run("5").pose(), (West, 4, 18));
    assert_eq!(second_piece("", "+cw 5 -cw").pose(), (North, 3, 18));
}

#[test]
fn a_blocked_initial_turn_does_not_kick() {
    assert_eq!(second_piece(&dots(TGM, [(4, 20)]), "+cw").pose(), (North, 3, 18));
}

#[test]
fn a_blocked_spawn_ends_the_game_unless_an_initial_turn_avoids_it() {
    let board = tower(TGM, 3, 20);
    assert_eq!(second_piece(&board, "").status(), Status::BlockOut);
    assert_eq!(second_piece(&board, "+ccw").pose(), (West, 4, 18));
}

#[test]
fn the_ghost_is_shown_below_level_100() {
    let limit = number(&TGM_DATA["level"]["ghost_below"]);
    let ghost = |level| game(&at_level(TGM, level), "", "T").view().ghost().map(|ghost| ghost.y());
    assert_eq!([ghost(0), ghost(limit - 1), ghost(limit)], [Some(0), Some(0), None]);
}

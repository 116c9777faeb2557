//! Block-out, lock-out and top-out under the Guideline and in the papers, and what follows the end.

use tetris_core::{Rules, Status};

use crate::support::*;

#[test]
fn a_new_piece_that_overlaps_the_stack_is_a_block_out() {
    let game = play(GUIDELINE, &tower(GUIDELINE, 4, 19), "TT", "hard");
    assert_eq!((game.status(), game.view().piece()), (Status::BlockOut, None));
}

#[test]
fn a_piece_from_hold_can_block_out() {
    let mut game = game(GUIDELINE, &tower(GUIDELINE, 6, 21), "TI");
    assert_eq!(game.status(), Status::Playing);
    assert_eq!(game.run("hold").status(), Status::BlockOut);
}

#[test]
fn a_piece_that_locks_wholly_above_the_top_is_a_lock_out() {
    let status =
        |height| play(GUIDELINE, &rows("XXXXX.....", height), "OO", "left*4 hard").status();
    assert_eq!((status(19), status(20)), (Status::Playing, Status::LockOut));
}

#[test]
fn in_the_papers_a_piece_that_sticks_out_ends_the_game_before_rows_clear() {
    let after = |height| {
        let board = rows("XXXX..XXXX", 1) + &rows("XXXXXXXXX.", height);
        let game = play(&Rules::papers(), &board, "OO", "9999 soft hard");
        (game.status(), game.view().lines())
    };
    assert_eq!((after(18), after(19)), ((Status::Playing, 1), (Status::LockOut, 0)));
}

#[test]
fn garbage_that_pushes_a_cell_past_row_39_is_a_top_out() {
    let status = |height| {
        play(GUIDELINE, &tower(GUIDELINE, 0, height), "OO", "garbage:8:9 333 hard").status()
    };
    assert_eq!((status(32), status(33)), (Status::Playing, Status::TopOut));
}

#[test]
fn garbage_that_only_reaches_the_spawn_is_a_block_out() {
    let game = play(GUIDELINE, &tower(GUIDELINE, 4, 11), "OO", "garbage:8:9 333 hard");
    assert_eq!(game.status(), Status::BlockOut);
}

#[test]
fn a_game_that_has_ended_ignores_inputs_and_time() {
    let mut game = play(GUIDELINE, &tower(GUIDELINE, 4, 19), "TTT", "10 hard");
    game.run("hold left +right cw garbage:4:0 5000 hard");
    assert_eq!(game.events, []);
    let view = game.view();
    assert_eq!((view.ticks(), view.garbage_queued(), view.ticks_until_change()), (10, 0, None));
}

#[test]
fn each_status_displays_as_its_name() {
    use Status::{BlockOut, LockOut, OutOfPieces, Playing, TopOut, Won};
    let names =
        [Playing, Won, BlockOut, LockOut, TopOut, OutOfPieces].map(|status| status.to_string());
    assert_eq!(names, ["playing", "won", "block-out", "lock-out", "top-out", "out-of-pieces"]);
}

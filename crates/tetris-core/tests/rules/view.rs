//! What a `View` shows: tiles, statistics and the time until the next change.

use std::time::Duration;

use tetris_core::Orientation::{East, North};
use tetris_core::{Engine, Game, Kind, Spin, Standard, Tile, Tiny, View};

use crate::support::*;

/// Compares the bottom rows, where `@` is falling, `+` is the ghost and `=` is clearing.
#[track_caller]
fn assert_tiles(view: &View, picture: &str) {
    let letter = |x, y| match view.tile(x, y) {
        Tile::Locked(cell) => cell.letter(),
        Tile::Falling(_) => '@',
        Tile::Ghost(_) => '+',
        Tile::Clearing => '=',
        _ => '.',
    };
    let expected = Vec::from_iter(picture.split_whitespace());
    let row = |y| String::from_iter((0..view.width()).map(|x| letter(x, y)));
    assert_eq!(Vec::from_iter((0..expected.len() as u8).rev().map(row)), expected);
}

#[test]
fn tiles_show_the_stack_and_the_piece_in_front_of_its_ghost() {
    assert_tiles(
        &play(GUIDELINE, "LLL..X....", "T", "soft*17").view(),
        "....@.....
         ...@@@....
         ...+++....
         LLL..X....",
    );
}

#[test]
fn during_a_clear_the_tiles_stay_where_they_were_while_the_cells_have_fallen() {
    let board = "S.........
                 XXXXXXXXX.
                 .ZZZZZZZZ.
                 XXXXXXXXX.
                 JJ.......X";
    let mut game = game(TGM, board, "IT");
    game.put(East, 9);
    let closed_up = "S........I
                     .ZZZZZZZZI
                     JJ.......X";
    for _ in 0..41 {
        game.assert_stack(closed_up);
        assert_tiles(
            &game.view(),
            "..........
             S........I
             ==========
             .ZZZZZZZZI
             ==========
             JJ.......X",
        );
        game.run("1");
    }
    assert_tiles(&game.view(), &format!(".......... {closed_up}"));
}

#[test]
fn outside_the_board_every_tile_is_empty() {
    let mut game = game(TGM, &well(4), "IT");
    game.put(East, 9);
    for (x, y) in [(10, 0), (10, 1), (255, 2), (0, 40), (0, 64), (255, 255)] {
        assert_eq!((game.view().tile(x, y), game.view().cell(x, y)), (Tile::Empty, None));
    }
}

#[test]
fn the_stack_can_be_read_by_column_or_copied_to_a_capacity_that_holds_it() {
    let game = game(GUIDELINE, "T......... .......... TX........", "O");
    let view = game.view();
    assert_eq!(([0, 1, 2, 10].map(|x| view.column(x)), view.stack_height()), ([0b101, 1, 0, 0], 3));
    assert_eq!(view.to_stack::<Standard>().unwrap().to_string(), game.engine.stack().to_string());
    assert_eq!(view.to_stack::<Tiny>().unwrap_err().field(), "width");
}

#[test]
fn the_figures_and_the_tally_count_every_lock() {
    let mut game = game(GUIDELINE, &rows("XXXXXXXXX.", 8), "IIOT");
    game.put(East, 9);
    game.put(East, 9);
    assert_eq!(game.view().clears_in_a_row(), 2);
    game.put(North, 0);
    let view = game.view();
    assert_eq!((view.pieces(), view.lines(), view.attack()), (3, 8, 4 + 15));
    assert_eq!((view.score(), view.clears_in_a_row(), view.back_to_back()), (800 + 4450, 0, true));
    let tally = view.tally().unwrap();
    assert_eq!(Kind::ALL.map(|kind| tally.pieces(kind)), [2, 0, 0, 1, 0, 0, 0]);
    assert_eq!([0, 1, 2, 3, 4, 5].map(|lines| tally.clears(lines, Spin::None)), [1, 0, 0, 0, 2, 0]);
    assert_eq!((tally.perfect_clears(), tally.best_combo()), (1, 1));
}

#[test]
fn the_tally_keeps_spins_apart() {
    let game = play(GUIDELINE, ".XXXXXXXXX", "T", "left*3 soft*20 cw hard");
    let singles = [Spin::None, Spin::Mini, Spin::Full]
        .map(|spin| game.view().tally().unwrap().clears(1, spin));
    assert_eq!(singles, [0, 1, 0]);
}

#[test]
fn rates_are_by_the_time_played_and_rounded_down() {
    for (rules, ticks) in [(GUIDELINE, "7000"), (TGM, "420")] {
        let mut game = game(rules, &well(4), "IT");
        game.put(East, 9);
        assert_eq!(game.view().pieces_per_second().to_string(), "0.00");
        let view = game.run(ticks).view();
        assert_eq!(view.time(), Duration::from_secs(7));
        assert_eq!(view.pieces_per_second().to_string(), "0.14");
        assert_eq!(view.attack_per_minute().hundredths(), 3428);
    }
}

#[test]
fn a_tiny_engine_keeps_no_tally() {
    let engine = Engine::builder(LED).capacity::<Tiny>().build().unwrap();
    assert_eq!((engine.view().tally(), engine.view().finesse_faults()), (None, None));
}

#[test]
fn the_view_says_how_long_a_front_end_may_sleep() {
    let sleep = |rules, script| play(rules, "", "TT", script).view().ticks_until_change();
    assert_eq!(sleep(GUIDELINE, "400"), Some(600));
    assert_eq!(sleep(GUIDELINE, "+left 100"), Some(67));
    assert_eq!(sleep(GUIDELINE, "soft*19 100"), Some(400));
    assert_eq!(sleep(GUIDELINE, "garbage:1:0 33"), Some(300));
    assert_eq!(sleep(TGM, "soft*18 10"), Some(20));
    assert_eq!(sleep(&without_gravity(GUIDELINE), ""), None);
}

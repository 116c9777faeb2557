//! Garbage: its wait, its cap, cancelling, and what each preset sends.

use tetris_core::Orientation::{East, North};
use tetris_core::{Game, Status, Tile};

use crate::support::*;

/// The rows in the queue, and those of them that are ready.
fn queued(game: &Play) -> (u32, u32) {
    (game.view().garbage_queued(), game.view().garbage_ready())
}

#[test]
fn garbage_rises_under_the_piece_that_locks_after_333_ticks() {
    let early = play(GUIDELINE, "", "II", "garbage:2:7 332 hard");
    early.assert_stack("...IIII...");
    assert_eq!(queued(&early), (2, 0));
    play(GUIDELINE, "", "II", "garbage:2:7 333 hard").assert_stack(
        "...IIII...
         XXXXXXX.XX
         XXXXXXX.XX",
    );
}

#[test]
fn each_batch_waits_for_itself_and_the_oldest_rises_first() {
    let mut game = play(GUIDELINE, "", "II", "garbage:1:0 garbage:1:1 100 garbage:3:2 233");
    assert_eq!(queued(&game), (5, 2));
    game.run("hard").assert_stack(
        "...IIII...
         .XXXXXXXXX
         X.XXXXXXXX",
    );
}

#[test]
fn at_most_eight_rows_rise_at_once() {
    let mut game = play(GUIDELINE, "", "III", "garbage:5:0 garbage:6:9 333 hard");
    let risen = rows(".XXXXXXXXX", 5) + &rows("XXXXXXXXX.", 3);
    game.assert_stack(&format!("...IIII... {risen}"));
    assert_eq!(queued(&game), (3, 3));
    assert_eq!(game.run("hard").view().stack_height(), 13);
}

#[test]
fn garbage_does_not_rise_on_a_lock_that_clears() {
    let game = play(GUIDELINE, "X......... XXX....XXX", "II", "garbage:2:0 333 hard");
    game.assert_stack("X.........");
    assert_eq!(queued(&game), (2, 2));
}

#[test]
fn attack_cancels_garbage_that_has_not_waited_and_sends_the_rest() {
    for (incoming, left, sent) in [(0, 0, 4), (3, 0, 1), (4, 0, 0), (6, 2, 0)] {
        let mut game = play(GUIDELINE, &well(4), "II", &format!("garbage:{incoming}:0"));
        let outcome = game.put(East, 9);
        assert_eq!((outcome.attack, outcome.sent, queued(&game).0), (4, sent, left));
        assert_eq!(game.view().attack(), 4);
    }
}

#[test]
fn attack_cancels_the_oldest_rows_first() {
    let mut game = play(GUIDELINE, &well(4), "II", "garbage:3:1 garbage:2:2 333");
    game.put(East, 9);
    game.run("hard").assert_stack(
        "...IIII...
         .XXXXXXXXX
         XX.XXXXXXX",
    );
}

#[test]
fn garbage_never_lifts_the_falling_piece() {
    let game = play(GUIDELINE, "", "TT", "soft*19 garbage:100:0 499");
    assert_eq!((game.at(), game.view().stack_height()), ((3, 0), 0));
}

#[test]
fn a_hole_past_the_wall_is_the_last_column() {
    play(GUIDELINE, "", "II", "garbage:1:200 333 hard").assert_stack("...IIII... XXXXXXXXX.");
}

#[test]
fn rows_beyond_32_batches_join_the_last_and_restart_its_wait() {
    let game = play(GUIDELINE, "", "T", "garbage:1:0*32 333 garbage:5:3");
    assert_eq!(queued(&game), (37, 31));
}

#[test]
fn a_hundred_rows_at_once_end_any_game_cleanly() {
    for (name, rules) in presets().filter(|(_, rules)| has_gravity(rules)) {
        for (width, height, cap) in
            [(4, 4, 8), (10, 20, 8), (10, 20, 64), (64, 60, 8), (64, 60, 64)]
        {
            let rules =
                changed(&sized(&rules, width, height), |rules| rules.attack.garbage_cap = cap);
            let status = play(&rules, "", &"O".repeat(40), "garbage:100:0 1000000").status();
            let lost = matches!(status, Status::BlockOut | Status::LockOut | Status::TopOut);
            assert!(lost, "{name} {width}x{height}, cap {cap}: {status}");
        }
    }
}

fn locked_tiles(game: &Play) -> usize {
    let view = game.view();
    let tiles = (0..400).map(|index| view.tile((index % 10) as u8, (index / 10) as u8));
    tiles.filter(|tile| matches!(tile, Tile::Locked(_))).count()
}

#[test]
fn the_cells_add_up_whichever_tick_of_a_clear_the_garbage_comes_on() {
    for rules in [NES, TGM] {
        for tick in 0..=71 {
            let mut game = game(rules, &well(2), "IOT");
            game.put(East, 9);
            game.run(&format!("{tick} garbage:2:4"));
            assert_eq!(locked_tiles(&game), 9 + 2, "tick {tick}");
            game.put(North, 1);
            game.engine.wait_for_piece();
            game.assert_stack(
                ".OO......I
                 .OO......I
                 .XXXXXXXXX
                 XXXX.XXXXX
                 XXXX.XXXXX",
            );
        }
    }
}

#[test]
fn the_other_presets_send_0_1_2_and_4_rows_with_nothing_added() {
    for (name, rules) in presets().filter(|(name, _)| !is_modern(name)) {
        let rules = sized(&rules, 10, 20);
        let upright = if name == "wide" { North } else { East };
        for (lines, attack) in [(1, 0), (2, 1), (3, 2), (4, 4)] {
            assert_eq!(game(&rules, &well(lines), "I").put(upright, 9).attack, attack, "{name}");
        }
        // These three tetrises include back-to-back, a combo and a perfect clear, which must add
        // nothing.
        let mut game = game(&rules, &rows("XXXXXXXXX.", 12), "III");
        assert_eq!([(); 3].map(|()| game.put(upright, 9).attack), [4; 3], "{name}");
    }
}

#[test]
fn in_the_other_presets_garbage_does_not_wait_and_has_the_same_cap() {
    for (name, rules) in presets().filter(|(name, _)| !is_modern(name)) {
        let mut game = play(&rules, "", "OO", "garbage:9:3");
        game.put(North, 0);
        assert_eq!((game.view().stack_height(), queued(&game)), (2 + 8, (1, 1)), "{name}");
    }
}

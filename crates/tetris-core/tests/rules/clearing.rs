//! Which rows clear, on boards of every size.

use tetris_core::Orientation::{East, North};
use tetris_core::rules::BlockOut;
use tetris_core::{Kind, Placement, Rules, Spin};

use crate::support::*;

const SIZES: [(u8, u8); 7] = [(4, 20), (9, 20), (10, 20), (15, 20), (64, 20), (10, 60), (64, 60)];

/// Places an upright I at the right wall, in four differently coloured rows from `base` up. Only
/// the rows in the bit mask `subset` should clear, because the others have a second hole.
fn assert_subset_clears(rules: &Rules, base: u8, subset: u8) {
    let last = rules.width - 1;
    let row = |index: u8, end: &str| {
        let colour = &"JLSZ"[index.into()..][..1];
        let first = if subset >> index & 1 != 0 { colour } else { "." };
        format!("{first}{}{end} ", colour.repeat(usize::from(last) - 1))
    };
    let below = rows(&(".".repeat(last.into()) + "X"), base.into());
    let before = String::from_iter((0..4).rev().map(|index| row(index, "."))) + &below;
    let kept = (0..4).rev().filter(|index| subset >> index & 1 == 0);
    let after = String::from_iter(kept.map(|index| row(index, "I"))) + &below;

    let mut game = game(rules, &before, "I");
    let outcome = game.engine.place(Placement::new(Kind::I, East, last, base)).unwrap();
    assert_eq!(outcome.row_mask, u64::from(subset) << base);
    assert_eq!(u32::from(outcome.lines), subset.count_ones());
    game.assert_stack(&after);
}

#[test]
fn every_subset_of_four_rows_clears_at_the_floor_the_top_and_the_ceiling() {
    for (width, height) in SIZES {
        // Rows near the top overlap the spawn, which must not end the game first.
        let rules = changed(&sized(GUIDELINE, width, height), |rules| {
            rules.top_out.block_out = BlockOut::AtLock;
        });
        for base in [0, height - 4, height - 2, (height + 20).min(64) - 4] {
            for subset in 1..16 {
                assert_subset_clears(&rules, base, subset);
            }
        }
    }
}

#[test]
fn every_preset_clears_a_row_at_every_size() {
    for (name, rules) in presets() {
        for (width, height) in SIZES {
            let board = "X".repeat(usize::from(width) - 2) + "..";
            let mut game = game(&sized(&rules, width, height), &board, "O");
            assert_eq!(game.put(North, width - 2).lines, 1, "{name} {width}x{height}");
            game.assert_stack(&(".".repeat(usize::from(width) - 2) + "OO"));
        }
    }
}

#[test]
fn auto_shift_a_wall_kick_a_spin_and_garbage_work_at_every_size() {
    for (width, height) in SIZES {
        let fill = |cell: &str, less| cell.repeat(usize::from(width) - less);
        let rules = without_gravity(&sized(GUIDELINE, width, height));
        let script = "+right 3000 -right soft*60 ccw hard";
        let mut game = play(&rules, &(fill("X", 1) + "."), "TI", script);
        let outcome = game.outcome();
        assert_eq!((outcome.spin, outcome.lines), (Spin::Mini, 1), "{width}x{height}");
        game.run("garbage:1:0 cw +left 3000 hard");
        game.assert_stack(&format!(
            "I{0}... I{0}... I{0}..T I{0}.TT .{1}",
            fill(".", 4),
            fill("X", 1)
        ));
    }
}

#[test]
fn rows_above_a_clear_fall_as_they_are_and_leave_cells_floating() {
    let board = "S.........
                 ZZZZ..ZZZZ
                 .LLL..LLL.
                 ....X.....";
    play(GUIDELINE, board, "O", "hard").assert_stack(
        "S.........
         .LLLOOLLL.
         ....X.....",
    );
}

#[test]
fn full_rows_of_a_starting_board_clear_with_the_first_lock_and_score_as_four() {
    let game = play(GUIDELINE, &rows("XXXXXXXXXX", 6), "I", "hard");
    assert_eq!((game.outcome().lines, game.outcome().points), (6, 800));
    game.assert_stack("...IIII...");
}

//! The five simple presets (`wide`, `pivot`, `plain`, `nudge` and `led`): their sizes, randomizers,
//! drops, scoring and game-over rules.

use std::time::Duration;

use tetris_core::Orientation::{East, North};
use tetris_core::factory::{SevenBag, Uniform};
use tetris_core::{Kind, Rules, Status};

use crate::support::*;

const GAMES: [&Rules; 5] = [WIDE, PIVOT, PLAIN, NUDGE, LED];

#[test]
fn the_presets_have_their_names_in_order_with_the_default_first() {
    let names = [
        "guideline",
        "srs-plus",
        "nes",
        "tgm",
        "wide",
        "pivot",
        "plain",
        "nudge",
        "led",
        "nes-pal",
        "league",
        "pentomino",
        "jstris",
        "papers",
    ];
    let pal = &Rules::nes_pal();
    let rules = [
        GUIDELINE,
        SRS_PLUS,
        NES,
        TGM,
        WIDE,
        PIVOT,
        PLAIN,
        NUDGE,
        LED,
        pal,
        &Rules::league(),
        &Rules::pentomino(),
        &Rules::jstris(),
        &Rules::papers(),
    ]
    .map(Rules::clone);
    assert_eq!(Vec::from_iter(all_presets()), Vec::from_iter(names.into_iter().zip(rules)));
    assert_eq!(&Rules::default(), GUIDELINE);
}

#[test]
fn each_has_its_size() {
    let sizes = GAMES.map(|rules| (rules.width, rules.height));
    assert_eq!(sizes, [(12, 16), (9, 20), (10, 20), (11, 19), (8, 16)]);
}

#[test]
fn none_has_hold_a_ghost_a_hard_drop_or_a_preview() {
    for rules in GAMES {
        let game = play(rules, "", "TIO", "hold hard +hold +hard 1");
        assert_eq!(game.events, []);
        let view = game.view();
        assert_eq!((view.can_hold(), view.ghost(), view.previews().count()), (false, None, 0));
    }
}

#[test]
fn all_fall_a_row_every_500_milliseconds() {
    for rules in GAMES {
        let mut game = game(rules, "", "T");
        assert_eq!(game.fall_frames(2000), [499, 999, 1499, 1999]);
        assert_eq!(game.view().time(), Duration::from_secs(2));
    }
}

#[test]
fn all_lock_when_a_gravity_step_fails_whatever_the_player_does() {
    for rules in GAMES {
        let mut game = game(rules, "", "OO");
        game.ticks_until(|view| view.piece().unwrap().y() == 0);
        assert_eq!(game.run("200 left 200 right cw").ticks_to_lock(), 100);
    }
}

#[test]
fn none_has_delays_or_levels() {
    for rules in GAMES {
        let mut game = game(&narrow(rules), "", &"O".repeat(201));
        for x in [0, 2].repeat(100) {
            game.put(North, x);
        }
        let view = game.view();
        assert_eq!((view.lines(), view.level(), view.ticks()), (200, 0, 0));
        assert_eq!(game.fall_frames(500), [499]);
    }
}

#[test]
fn four_deal_uniformly_and_led_from_a_bag() {
    for rules in [WIDE, PIVOT, PLAIN, NUDGE] {
        assert_eq!(first_pieces(rules, 5), deal(Uniform::new(5), 14));
    }
    assert_eq!(first_pieces(LED, 5), deal(SevenBag::new(5), 14));
}

#[test]
fn the_bag_never_has_more_than_twelve_others_between_two_of_a_kind() {
    let dealt = deal(SevenBag::new(5), 7000);
    for kind in Kind::ALL {
        assert_eq!(dealt.split(kind.letter()).map(str::len).max(), Some(12), "{kind}");
    }
}

#[test]
fn wide_and_pivot_have_no_soft_drop() {
    for rules in [WIDE, PIVOT] {
        assert_eq!(play(rules, "", "T", "soft +soft 499").events, []);
    }
}

#[test]
fn the_others_soft_drop_a_row_for_a_tap_and_faster_while_held() {
    for (rules, interval) in [(PLAIN, 25), (NUDGE, 25), (LED, 100)] {
        let mut game = game(rules, "", "T");
        let (x, y) = game.at();
        assert_eq!(game.run("soft").at(), (x, y - 1));
        assert_eq!(game.run("+soft").at(), (x, y - 2));
        let expected = Vec::from_iter((1..=10).map(|row| row * interval - 1));
        assert_eq!(game.fall_frames(10 * interval), expected);
    }
}

#[test]
fn only_pivot_scores_and_it_gives_one_for_a_piece_and_ten_for_a_row() {
    for rules in GAMES {
        let mut game = play(&narrow(rules), "", "OOO", "soft*3");
        let points = [0, 2].map(|x| game.put(North, x).points);
        let (expected, score) = if rules == PIVOT { ([1, 21], 22) } else { ([0, 0], 0) };
        assert_eq!((points, game.view().score()), (expected, score));
    }
}

#[test]
fn in_all_five_a_new_piece_that_overlaps_the_stack_ends_the_game() {
    for rules in GAMES {
        // This cell is under the T's spawn but not the O's.
        let (t, o) = (rules.spawn_piece(Kind::T), rules.spawn_piece(Kind::O));
        let cell = t.cells().into_iter().rfind(|&(x, y)| !o.covers(x, y)).unwrap();
        let mut game = game(rules, &dots(rules, [cell]), "OT");
        game.put(North, 0);
        assert_eq!(game.status(), Status::BlockOut);
    }
}

/// The status after an O locks in the left corner with its lower cells in row `y`.
fn status_after_a_lock_at(rules: &Rules, y: u8) -> Status {
    let mut game = game(rules, &tower(rules, 0, y), "OO");
    game.put(North, 0);
    game.status()
}

#[test]
fn wide_plain_and_nudge_go_on_after_a_lock_above_the_top() {
    for rules in [WIDE, PLAIN, NUDGE] {
        assert_eq!(status_after_a_lock_at(rules, rules.height), Status::Playing);
    }
}

#[test]
fn pivot_ends_when_a_piece_rests_touching_the_top_row() {
    assert_eq!(status_after_a_lock_at(PIVOT, 17), Status::Playing);
    assert_eq!(status_after_a_lock_at(PIVOT, 18), Status::LockOut);
}

#[test]
fn led_ends_when_a_piece_locks_with_a_cell_above_the_top() {
    assert_eq!(status_after_a_lock_at(LED, 14), Status::Playing);
    assert_eq!(status_after_a_lock_at(LED, 15), Status::LockOut);
}

#[test]
fn rows_clear_before_a_high_lock_is_judged() {
    let pivot = format!(".XXXXXXXX {}", rows("X........", 16));
    let led = format!(".XXXXXXX {}", rows("X.......", 13));
    for (rules, board) in [(PIVOT, pivot), (LED, led)] {
        let mut game = game(rules, &board, "IO");
        assert_eq!((game.put(East, 0).lines, game.status()), (1, Status::Playing));
    }
}

#[test]
fn rows_clear_before_the_next_piece_is_judged() {
    for rules in [WIDE, PIVOT, PLAIN, NUDGE] {
        // The O completes both of the rows in which the next piece spawns.
        let (x, y) = game(rules, "", "O").at();
        let beside = (0..rules.width).filter(|column| !(x..x + 2).contains(column));
        let filled = beside.flat_map(|column| [(column, y), (column, y + 1)]).chain([(x, y - 1)]);
        let game = play(rules, &dots(rules, filled), "OO", "500");
        assert_eq!((game.view().lines(), game.status()), (2, Status::Playing));
    }
}

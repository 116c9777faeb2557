//! Each drill, played to its result.

use tetris_core::{Kind, Mode};

use super::player::{Player, with_queue};
use crate::drills::SET_UPS;
use crate::input::{Key, MenuControl, Motion};
use crate::launch::GameOptions;
use crate::library::Folder;

/// An O at the left wall, and then an I beside it.
const TWO_PAGES: &str = "v115@vhBTJJxvB";

fn own_board(board: &str, queue: &str) -> Player {
    let mut player = Player::at_home();
    player.app.paste(board);
    player.press("Down").app.type_text(queue);
    player
}

/// Steers by the keys that the drill shows. A held key comes as taps, as from a plain terminal.
fn follow_the_keys(player: &mut Player, words: &[String]) {
    for words in words {
        let (key, taps) = match words.as_str() {
            "to left wall" => (Key::LEFT, 12),
            "to right wall" => (Key::RIGHT, 12),
            "left" => (Key::LEFT, 1),
            "right" => (Key::RIGHT, 1),
            "turn right" => (Key::UP, 1),
            "turn left" => (Key::Char('z'), 1),
            _ => (Key::SPACE, 1),
        };
        (0..taps).for_each(|_| _ = player.key(key, Motion::Tap).wait(100));
    }
}

#[test]
fn a_finesse_fault_shows_the_keys_and_repeats_the_piece() {
    let mut player = Player::at_home();
    player.choose("Train").choose("Finesse");
    for _ in 0..40 {
        let target = player.advice().unwrap().best;
        player.press("x z").places(target);
        let shown = player.advice().unwrap();
        assert!(player.note().contains("will do") && shown.best == target, "{}", player.note());
        follow_the_keys(&mut player, &shown.words);
        assert_eq!(player.note(), "", "{:?}", shown.words);
    }
    assert_eq!(player.figures(), "Streak 0, Success 0%, Tries 40, ");
}

#[test]
fn clean_finesse_counts_as_a_success_and_the_rate_is_kept() {
    let mut player = Player::at_home();
    player.choose("Train").choose("Finesse");
    let words = player.press("h").advice().unwrap().words;
    follow_the_keys(&mut player, &words);
    // Some targets need no key but the drop.
    while player.advice().unwrap().best != player.view().ghost().unwrap() {
        player.press("r");
    }
    assert_eq!(player.press("Space").figures(), "Streak 1, Success 50%, Tries 2, ");
    assert!(
        player
            .press("Esc")
            .wait(4000)
            .is_killed()
            .choose("Train")
            .rows()
            .contains(&"Finesse drill 50% of 2".to_owned())
    );
    assert_eq!([Folder::Saved, Folder::Replays].map(|folder| player.files(folder).len()), [0, 0]);
}

#[test]
fn every_set_up_deals_queues_that_its_solution_solves() {
    for set_up in &SET_UPS {
        let mut player = Player::at_home();
        player.choose("Train").choose("Perfect-clear").choose(set_up.title);
        for _ in 0..3 {
            player.wait(8000).press("h");
            while player.wait(1000).note() != "Solved!" {
                let next =
                    player.advice().unwrap_or_else(|| panic!("{}: {}", set_up.name, player.note()));
                player.places(next.best);
            }
        }
        assert!(player.figures().ends_with("Success 0%, Tries 3, "), "{}", player.figures());
    }
}

#[test]
fn a_move_that_ruins_the_clear_is_named_at_once_and_can_be_undone() {
    let mut player = own_board("2\nXXXX....XX\nXXXX....XX", "OOS");
    player.choose("Drill").wait(100);
    assert_eq!(player.press("Space Right Right Space").note(), "Solved!");
    assert!(player.wait(2000).press("Right Space").note().starts_with("No perfect clear is left"));
    assert_eq!((player.press("u").note().as_str(), player.view().pieces()), ("", 0));
    assert_eq!(
        player.press("Space Right Right Space").figures(),
        "Lines 2/2, Success 50%, Tries 2, "
    );
}

#[test]
fn a_board_that_no_queue_clears_says_so() {
    let mut player = own_board("2\nXXXX....XX\nXXXX....XX", "[SZ]!");
    assert!(player.choose("Drill").wait(100_000).note().starts_with("No queue"));
    let mut player = own_board("X.........", "");
    assert!(player.choose("Drill").notices().contains("multiple of four"));
}

#[test]
fn a_hint_in_practice_shows_a_perfect_clear_that_is_in_sight() {
    let board = Some("v115@9gilEeR4glRpDeR4wwg0RpCeBtxwi0DeBtwwJeAgH".into());
    let mut player = Player::in_game(GameOptions {
        mode: Some(Mode::Practice),
        board,
        ..with_queue("IJSOTZLI")
    });
    for _ in 0..4 {
        let hint = player.press("h").wait(500).advice().unwrap();
        assert_eq!(hint.words[0], "perfect clear");
        player.places(hint.best);
    }
    assert_eq!(player.view().stack_height(), 0);
}

#[test]
fn a_lesson_takes_back_a_wrong_piece_and_its_pages_can_be_stepped_through() {
    let mut player = own_board(TWO_PAGES, "");
    assert!(player.choose("Follow").press("Space").note().contains("taken back"));
    assert_eq!(
        (player.figures().as_str(), player.view().stack_height()),
        ("Page 1/2, Slips 1, ", 0)
    );
    assert_eq!(player.press("y").advice().unwrap().best.kind(), Kind::I);
    player.press("u");
    while let Some(next) = player.advice() {
        player.places(next.best);
    }
    assert_eq!(player.note(), "That was the last page. Well done!");
}

#[test]
fn a_typed_board_and_queue_are_played_and_kept() {
    let mut player = Player::at_home();
    player.choose("Train").choose("Your own").app.type_text("XX......../XXX....XXXq");
    assert!(player.menu().lead.contains("'q' is not a cell"));
    player.press("Backspace j Down").app.type_text("i[o]...");
    player.wait(1000).is_killed().choose("Train").choose("Your own").choose("Practise");
    assert_eq!((player.press("Space").view().lines(), player.view().previews().count()), (1, 5));
    player.press("Esc").choose("Save and leave").choose("Train").choose("Your own");
    player.app.click(MenuControl::Delete(0));
    assert_eq!(player.rows()[..2], ["Board empty", "Queue i[o]..."]);
}

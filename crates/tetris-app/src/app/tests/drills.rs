//! Each drill, played to its result.

use tetris_core::{Kind, Mode, Stack};
use tetris_formats::fumen;

use super::player::{Player, with_queue};
use crate::drills::SET_UPS;
use crate::input::{Key, KeyPhase, MenuControl};
use crate::launch::GameOptions;
use crate::library::notebook::Score;
use crate::library::{Folder, Memory, Place, Storage};
use crate::present::{Request, Surface};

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
        let (press, times) = words.split_once(" x").unwrap_or((words, "1"));
        let (key, taps) = match press {
            "to left wall" => (Key::LEFT, 12),
            "to right wall" => (Key::RIGHT, 12),
            "left" => (Key::LEFT, 1),
            "right" => (Key::RIGHT, 1),
            "turn right" => (Key::UP, 1),
            "turn left" => (Key::Char('z'), 1),
            "soft drop" => (Key::DOWN, 22),
            "down" => (Key::DOWN, 1),
            "drop" => (Key::SPACE, 1),
            other => panic!("{other:?} is not a key"),
        };
        let taps = taps * times.parse::<u32>().unwrap();
        (0..taps).for_each(|_| _ = player.key(key, KeyPhase::Tap).wait(100));
    }
}

/// Asks for the solution and plays it, by the keys that are shown wherever there are any.
fn solve(player: &mut Player) {
    player.press("h");
    while player.wait(1000).note() != "Solved!" {
        let next = player.advice().unwrap_or_else(|| panic!("{}", player.note()));
        let has_to_hold = next.words.iter().any(|words| words == "hold first");
        match &next.words[1 + usize::from(has_to_hold)..] {
            [] => _ = player.places(next.best),
            keys => follow_the_keys(player.press(if has_to_hold { "c" } else { "" }), keys),
        }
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
            solve(player.wait(8000));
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
    assert!(player.choose("Drill").wait(200).note().starts_with("No queue of these"));
    for queue in ["", "T..."] {
        let mut player = own_board("X.X.X.X.../.X.X.X.X..", queue);
        assert!(player.choose("Drill").wait(2000).note().starts_with("No queue of these"));
    }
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
fn a_lesson_builds_a_set_up_that_a_study_drew_on_one_page() {
    let mut player = own_board("v115@9gzhDeR4h0hlCeR4wwg0RpglBeBtxwg0RpglCeBtww?JeAgH", "");
    player.choose("Follow");
    let mut placed = 0;
    while let Some(next) = player.advice() {
        player.places(next.best);
        placed += 1;
    }
    assert_eq!((placed, player.view().stack_height()), (7, 4));
    assert!(player.note().starts_with("That was the last page."), "{}", player.note());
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

#[test]
fn skipping_after_a_finesse_fault_takes_its_note_away() {
    let mut player = Player::at_home();
    assert!(player.choose("Train").choose("Finesse").press("x z Space").note().contains("again"));
    assert_eq!(player.press("r").note(), "");
}

#[test]
fn a_direction_held_through_a_drop_moves_the_next_piece_unless_it_is_let_go_at_once() {
    let mut player = Player::at_home();
    player.choose("Train").choose("Finesse").key(Key::LEFT, KeyPhase::Press).wait(500);
    for key in ["Space", "r"] {
        assert_eq!(player.press(key).wait(600).view().piece().unwrap().x(), 0, "{key}");
    }
    player.press("Space").key(Key::LEFT, KeyPhase::Release).wait(600);
    assert!(player.view().piece().unwrap().x() >= 3);
}

#[test]
fn the_examples_on_the_screen_can_be_drilled() {
    let mut player = own_board("XX......../XXX....XXX", "T,*p4");
    assert!(player.choose("Drill").wait(1000).figures().starts_with("Lines 0/2"));
    solve(&mut player);

    let mut player = own_board("XX......../XXX....XXX", "TIOL...");
    let view = player.choose("Drill").wait(1000).view();
    let kinds = view.piece().map(|piece| piece.kind()).into_iter().chain(view.previews());
    assert!(Vec::from_iter(kinds).starts_with(&[Kind::T, Kind::I, Kind::O, Kind::L]));
    solve(&mut player);
}

#[test]
fn a_lower_perfect_clear_solves_a_drill() {
    let mut player = own_board("XXXXXX..../XXXXXX....", "OO,*p6");
    player.choose("Drill").wait(1000).press("Right Right Space Right Right Right Right Space");
    assert_eq!(player.figures(), "Lines 2/2, Success 100%, Tries 1, ");
}

#[test]
fn a_pasted_quiz_replaces_the_queue_and_starts_with_its_hold() {
    let quiz = fumen::decode("v115@vhAAgH").unwrap().map(|page| page.with_comment("#Q=[O](O)OOO"));
    let mut player = own_board("XXXX..XXXX", "SZ");
    player.app.paste(&fumen::encode(quiz));
    for item in ["Drill", "Practise"] {
        let view = player.choose(item).wait(1000).view();
        assert_eq!((view.held(), view.piece().unwrap().kind()), (Some(Kind::O), Kind::O));
        player.press("Esc");
    }
}

#[test]
fn a_bad_paste_changes_nothing_and_says_what_is_wrong() {
    let mut player = own_board("XXXX..XXXX", "SZ");
    for text in ["TIOLSZJO..", "T,*p9"] {
        player.app.paste(text);
        assert!(player.notices().starts_with("That is not a queue"), "{}", player.notices());
        assert_eq!(player.rows()[..2], ["Board XXXX..XXXX", "Queue SZ"]);
    }
    player.press("Esc").app.paste("XXXX..XXXq");
    assert!(player.notices().contains("'q' is not a cell"), "{}", player.notices());
}

#[test]
fn a_lesson_says_what_to_do_on_pages_with_a_comment() {
    let mut player = own_board("v115@vhCRQYLANW98Aw2trDuI6CATpBAAA", "");
    player.choose("Follow");
    while let Some(next) = player.advice() {
        player.places(next.best);
    }
    assert!(player.note().starts_with("That was the last page."), "{}", player.note());

    let page = fumen::decode("v115@vhAAgH").unwrap().next().unwrap().with_comment("Look");
    let mut player = own_board(&fumen::encode([page.clone(), page]), "");
    assert!(player.choose("Follow").note().ends_with("Go on to the next page. Look"));
}

#[test]
fn a_full_row_and_the_options_in_a_fumens_comment_apply_to_the_drill() {
    let stack = <Stack>::parse("XXXX..XXXX\nXXXXXXXXXX\nXXXX..XXXX", 10, 20).unwrap();
    let page = fumen::Page::new(&stack).unwrap().with_comment("3 -p [SO]! -d harddrop");
    let mut player = own_board("XXXX..XXXX", "SZ");
    player.app.paste(&fumen::encode([page.clone(), page]));
    assert!(player.menu().lead.ends_with("first of its 2 pages, -d harddrop."));
    assert!(player.choose("Drill").wait(1000).figures().starts_with("Lines 0/2"));
    solve(&mut player);
}

#[test]
fn a_phone_edits_the_present_text_of_a_field() {
    let mut player = Player::with(Memory::default(), Surface::Browser);
    player.app.paste("XXXX..XXXX");
    player.choose("Queue").app.replace_text("TIOLSZJO..");
    player.app.take_requests();
    let requests = player.choose("Board").choose("Queue").app.take_requests();
    let texts = requests.iter().map(|request| match request {
        Request::EditText { text, .. } => text,
        other => panic!("{other:?}"),
    });
    assert_eq!(Vec::from_iter(texts), ["XXXX..XXXX", "TIOLSZJO.."]);
    assert!(player.menu().lead.starts_with("Queue: "));
}

fn with_notebook(text: &str) -> Player {
    let mut player = Player::at_home();
    player.storage.write(&Place::new(Folder::Config, "training.toml"), text.as_bytes()).unwrap();
    player.is_killed();
    player
}

#[test]
fn each_own_board_has_its_rate_and_the_old_shared_rate_stays_in_the_total() {
    let mut player = with_notebook(
        "board = \"XXXX..XXXX/XXXX..XXXX\"\nqueue = \"O\"\nown = { successes = 1, tries = 4 }",
    );
    player.choose("Train").choose("Perfect-clear").choose("Your own 25% of 4").choose("Drill");
    for keys in ["Space", "Left Space r", "Space"] {
        player.wait(2000).press(keys);
    }
    assert!(player.figures().ends_with("Success 67%, Tries 3, "), "{}", player.figures());
    player.press("Esc Home").app.paste("XXX..XXXXX/XXX..XXXXX");
    assert!(player.choose("Drill").figures().ends_with("Success -, Tries 0, "));

    player.wait(4000).is_killed().choose("Train").choose("Perfect").choose("Your own 43% of 7");
    player.app.paste("OOOO..XXXX/OOOO..XXXX");
    player.find("Drill its perfect clear 67% of 3");
}

#[test]
fn a_rate_is_never_rounded_to_all_or_nothing() {
    let percent = |successes| Score { successes, tries: 1000 }.percent().unwrap();
    assert_eq!([0, 1, 665, 999, 1000].map(percent), [0, 1, 67, 99, 100]);
}

#[test]
fn a_damaged_notebook_is_kept_aside() {
    for text in
        ["finesse = { succ", "finesse = 3", "box = { successes = 2, tries = -1 }", "board = 1"]
    {
        let mut player = with_notebook(text);
        assert!(player.notices().contains("kept as training.toml.unreadable-1"), "{text}");
        player.choose("Train").choose("Finesse").press("h").wait(4000);
        assert_eq!(player.files(Folder::Config)[1].1, text.as_bytes());
        assert_eq!(player.is_killed().notices(), "");
    }
    assert_eq!(with_notebook("from_a_later_release = 1").notices(), "");
}

#[test]
fn a_damaged_notebook_that_cannot_be_moved_is_not_overwritten() {
    let mut player = with_notebook("");
    let place = Place::new(Folder::Config, "training.toml");
    player.storage.write(&place, b"[").unwrap();
    player.storage.fail_after(Some(0));
    assert!(player.is_killed().notices().contains("not valid TOML"));
    player.storage.fail_after(None);
    player.choose("Train").choose("Finesse").press("h").wait(4000);
    assert!(player.press("Esc").notices().contains("kept as"));
    assert_eq!(player.files(Folder::Config)[1].1, b"[");
}

#[test]
fn a_rate_that_cannot_be_saved_is_reported_and_saved_later() {
    let mut player = own_board("XXXX..XXXX/XXXX..XXXX", "O");
    player.choose("Drill").wait(1000).storage.fail_after(Some(0));
    assert!(player.press("Space").wait(4000).note().contains("cannot be saved"));
    assert!(player.press("Esc").notices().contains("training.toml: not saved"));
    player.storage.fail_after(None);
    player.app.checkpoint();
    player.is_killed().choose("Train").choose("Your own").find("100% of 1");
}

#[test]
fn the_menus_show_the_level_that_a_game_will_start_at() {
    let mut player = Player::at_home();
    assert_eq!(player.rows()[0], "Play guideline marathon");
    let settings = Place::new(Folder::Config, "settings.toml");
    player.storage.write(&settings, b"[game]\nlevel = 7").unwrap();
    assert_eq!(player.is_killed().rows()[0], "Play guideline marathon (level 7)");
    player.choose("Train").find("Cheese race level 7");
}

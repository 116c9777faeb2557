//! The board editor.

use tetris_core::rules::Preset;
use tetris_core::{Kind, Mode};
use tetris_formats::fumen;

use super::player::Player;
use crate::input::{EditorControl, MenuControl};
use crate::launch::GameOptions;
use crate::library::{Folder, Storage};
use crate::present::Request;

fn copy(player: &mut Player) -> String {
    let [Request::Copy(fumen)] = &player.choose("Copy").app.take_requests()[..] else {
        panic!("nothing was copied")
    };
    fumen.clone()
}

fn paint(player: &mut Player, x: u8, y: u8) {
    player.app.control_editor(EditorControl::StartStroke { x, y, erases: false });
}

#[test]
fn the_hold_and_the_queue_go_into_a_quiz_and_come_back() {
    let mut player = Player::in_practice("TIOLJSZ");
    let copied = copy(player.press("c Space Esc").choose("Edit the board"));
    assert_eq!(fumen::decode(&copied).unwrap().next().unwrap().comment(), "#Q=[T](O)LJSZ");
    assert_eq!(player.notices(), "");
    player.app.confirm_copy();
    assert_eq!(player.notices(), "Copied as a fumen.\n");

    let mut player = Player::at_home();
    player.choose("Board editor").app.paste(&copied);
    let view = player.choose("Play from here").view();
    assert_eq!((view.held(), view.piece().unwrap().kind()), (Some(Kind::T), Kind::O));
}

#[test]
fn the_board_outlasts_leaving_an_empty_paste_and_a_reload_and_edits_can_be_undone() {
    let mut player = Player::at_home();
    paint(player.choose("Board editor"), 0, 2);
    player.app.paste("");
    assert_eq!(player.press("Esc").choose("Board editor").view().stack_height(), 3);
    assert_eq!(player.wait(1000).is_killed().choose("Board editor").view().stack_height(), 3);
    assert_eq!(player.choose("Clear").view().stack_height(), 0);
    assert_eq!(player.choose("Undo").view().stack_height(), 3);
}

#[test]
fn cells_above_the_top_can_be_erased() {
    let mut player = Player::in_practice(&"O".repeat(20));
    assert_eq!(player.loses().choose("Edit the board").view().stack_height(), 22);
    [4, 5].into_iter().for_each(|x| paint(&mut player, x, 21));
    assert_eq!(player.view().stack_height(), 21);
    assert_eq!(player.choose("Erase above the top").view().stack_height(), 20);
}

#[test]
fn a_good_paste_dismisses_the_error_of_a_bad_one() {
    let mut player = Player::at_home();
    player.choose("Board editor").app.paste("v115@!");
    assert!(player.notices().contains("cannot be pasted"));
    player.app.paste("XXXX..XXXX");
    assert_eq!((player.notices().as_str(), player.view().stack_height()), ("", 1));
}

#[test]
fn stepping_through_the_rules_keeps_the_selection_the_cells_and_the_hold() {
    let mut player = Player::at_home();
    paint(player.choose("Board editor").choose("Hold"), 9, 19);
    let (before, rules) = (copy(&mut player), player.find("Rules"));
    player.app.click(MenuControl::Select(rules));
    for _ in Preset::ALL {
        assert_eq!(player.press("Left").find("Rules"), player.menu().selected);
    }
    assert_eq!(copy(&mut player), before);
}

#[test]
fn cells_that_a_narrower_board_cuts_off_come_back_even_after_a_reload() {
    let mut player = Player::at_home();
    player.choose("Board editor");
    [0, 9].into_iter().for_each(|x| paint(&mut player, x, 0));
    player.app.click(MenuControl::Step(player.find("Width"), false));
    paint(&mut player, 0, 0);
    assert_eq!(player.view().stack_height(), 0);
    let view = player.wait(1000).is_killed().choose("Board editor").choose("Width").view();
    assert_eq!([0, 9].map(|x| view.cell(x, 0).is_some()), [false, true]);
}

#[test]
fn playing_on_from_a_random_game_keeps_the_pieces_in_sight_and_then_deals_more() {
    let pieces = |player: &Player| {
        let view = player.view();
        (view.held(), view.piece().map(|piece| piece.kind()), Vec::from_iter(view.previews()))
    };
    for queue in [None, Some("TIO...".to_owned())] {
        let mut player = Player::in_game(GameOptions {
            mode: Some(Mode::Practice),
            queue,
            ..Default::default()
        });
        let before = pieces(player.press("c Space"));
        let copied = copy(player.press("Esc").choose("Edit the board"));
        assert_eq!(fumen::decode(&copied).unwrap().next().unwrap().comment().len(), 14);
        assert_eq!(pieces(player.choose("Play from here")), before);
        assert_eq!(player.press("Space Space").view().previews().count(), 5);
    }
}

#[test]
fn pages_that_are_not_pasted_are_mentioned() {
    let mut player = Player::at_home();
    player.choose("Board editor").app.paste("v115@vhBTJJxvB");
    assert!(player.notices().contains("2 pages"), "{}", player.notices());
}

#[test]
fn edits_that_a_game_goes_on_without_are_mentioned_and_kept() {
    let mut player = Player::in_practice("TIOLJSZ");
    assert_eq!(player.press("Esc").choose("Edit the board").press("Esc").notices(), "");
    paint(player.choose("Edit the board"), 0, 5);
    assert!(player.press("Esc").notices().contains("without your edits"));
    assert_eq!(player.choose("Resume").press("Esc").choose("Edit").view().stack_height(), 6);

    player.press("Esc").choose("Resume").press("Space Esc").choose("Edit the board");
    assert!(player.notices().contains("Undo brings back"));
    assert_eq!(player.choose("Undo").view().stack_height(), 6);
}

#[test]
fn a_file_that_cannot_be_read_is_kept_aside() {
    let mut player = Player::at_home();
    paint(player.choose("Board editor"), 0, 0);
    let (place, mut newer) = player.wait(1000).files(Folder::Config).remove(0);
    newer[8] = 99;
    player.storage.write(&place, &newer).unwrap();
    let notices = player.is_killed().notices();
    assert!(notices.contains("newer release") && notices.contains("editor.replay.unreadable-1"));

    // The file can also go bad while the editor is open.
    player.choose("Board editor").storage.write(&place, b"damaged").unwrap();
    paint(&mut player, 0, 0);
    assert!(player.wait(1000).notices().contains("editor.replay.unreadable-2"));
    let files = player.files(Folder::Config);
    assert_eq!((&files[1].1, &files[2].1[..]), (&newer, &b"damaged"[..]));
    assert_eq!(player.is_killed().choose("Board editor").view().stack_height(), 1);
}

#[test]
fn a_queue_and_hold_wait_while_the_rules_lack_their_pieces() {
    let mut player = Player::in_practice("OTO");
    player.press("c Esc").choose("Edit the board");
    let pieces = |player: &Player| (player.view().held(), Vec::from_iter(player.view().previews()));
    let before = pieces(&player);
    assert_eq!(before, (Some(Kind::O), vec![Kind::T, Kind::O]));
    while player.view().rules().has_only_tetrominoes() {
        player.choose("Rules");
    }
    assert_eq!(pieces(&player), (None, vec![]));
    player.choose("Copy as a fumen");
    assert!(player.notices().contains("only for the seven tetrominoes"), "{}", player.notices());
    player.app.paste("UUPPPFFFWWW..");
    assert_eq!(player.view().cell(10, 0), Some(tetris_core::Cell::Piece(Kind::W)));

    player.wait(1000).is_killed().choose("Board editor").choose("Rules");
    assert_eq!(pieces(&player), before);
    assert_eq!(player.choose("Undo").view().cell(10, 0), Some(tetris_core::Cell::Piece(Kind::W)));
}

#[test]
fn a_queue_that_waits_is_still_followed_by_random_pieces() {
    let mut player = Player::in_practice("OTO");
    player.press("Esc").choose("Edit the board").choose("After queue");
    while player.view().rules().has_only_tetrominoes() {
        player.choose("Rules");
    }
    player.wait(1000).is_killed().choose("Board editor").choose("Rules");
    player.choose("Play from here").wait(1500);
    let previews = Vec::from_iter(player.view().previews());
    assert!(previews.len() == 5 && previews.starts_with(&[Kind::T, Kind::O]), "{previews:?}");
}

//! The board editor.

use super::player::Player;
use crate::input::EditorControl;
use crate::present::Request;
use tetris_core::Kind;
use tetris_formats::fumen;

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

//! Hints, and the poor moves of a replay.

use tetris_core::{Kind, Mode};

use super::player::{Player, with_queue};
use crate::launch::GameOptions;

/// Four rows that are full but for the right column.
const WELL: &str = "v115@9gI8AeI8AeI8AeI8KeAgH";
/// It lays an I flat over that well.
const BLUNDER: &str = "Right Right Right Space";

/// What the coach says of the first poor move of a game that has ended.
fn verdict(player: &mut Player) -> Option<String> {
    let scene = player.wait(1000).choose("Watch replay").press("0 n").wait(1000).app.scene()?;
    Some(scene.seats[0].advice?.words[0].clone())
}

#[test]
fn a_hint_follows_the_piece_in_play() {
    let mut player = Player::in_game(GameOptions {
        mode: Some(Mode::Practice),
        board: Some(WELL.into()),
        ..with_queue("IO")
    });
    let hinted = |player: &Player| player.app.scene().unwrap().seats[0].advice.unwrap().best.kind();
    assert_eq!(hinted(player.press("h")), Kind::I);
    assert_eq!(hinted(player.press("c")), Kind::O);
}

#[test]
fn the_move_that_is_kept_after_an_undo_is_judged() {
    const CLEAR: &str = "x Right Right Right Right Space";
    for (first, kept, is_poor) in [(CLEAR, BLUNDER, true), (BLUNDER, CLEAR, false)] {
        let mut player = Player::in_game(GameOptions {
            mode: Some(Mode::Practice),
            board: Some(WELL.into()),
            ..with_queue("I")
        });
        player.press(first).wait(1000).press("u").press(kept);
        assert_eq!(verdict(&mut player).is_some(), is_poor, "{kept}");
    }
}

#[test]
fn a_sprint_is_judged_by_its_stack_and_not_by_attack() {
    let play = |mode, board: &str, queue, keys| {
        let options =
            GameOptions { mode: Some(mode), board: Some(board.into()), ..with_queue(queue) };
        verdict(Player::in_game(options).press(keys))
    };
    assert_eq!(play(Mode::Sprint, WELL, "I", BLUNDER).unwrap(), "spoils the stack");

    // The T goes in beside the overhang and clears a row, where a spin would have cleared two.
    let (slot, no_spin) = ("v115@HhB8HeA8CeH8AeG8JeAgH", "x Left Left Space");
    let [ultra, sprint] = [Mode::Ultra, Mode::Sprint].map(|mode| play(mode, slot, "T", no_spin));
    assert_eq!((ultra.unwrap().starts_with("costs"), sprint), (true, None));
}

#[test]
fn the_coach_names_no_place_that_gravity_forbids() {
    // Nobody can take an I over these twelve rows and into the well at level 29.
    let (rules, well) = (tetris_core::Rules::nes(), ".XXXXXXXXX\n".repeat(12));
    let best_column = |level| {
        let (mut rules, stack) =
            (rules.clone(), <tetris_core::Stack>::parse(&well, 10, 20).unwrap());
        (rules.levels.start, rules.delays.first_fall) = (level, 0);
        let pieces = tetris_core::factory::Sequence::new([Kind::I]);
        let game =
            tetris_core::Engine::builder(rules).stack(&stack).factory(pieces).build().unwrap();
        crate::play::coach::hint(&tetris_core::Game::view(&game)).unwrap().best.x()
    };
    assert!(best_column(9) == 0 && best_column(29) > 0);
}

#[test]
fn the_bot_can_be_watched_paused_and_left_and_stores_nothing() {
    let mut player = Player::at_home();
    let pieces = |player: &Player| player.app.scene().unwrap().seats[0].view.pieces();
    let placed = pieces(player.choose("New game").choose("Watch the bot").wait(5000));
    assert!(placed > 5, "{placed}");
    assert_eq!(pieces(player.press("Space").wait(1000).wait(3000)), placed);
    assert!(
        pieces(player.key(crate::input::Key::SPACE, crate::input::KeyPhase::Tap).wait(2000))
            > placed
    );
    assert!(pieces(player.press("r")) < 2);
    player.press("Esc").find("Watch the bot");
    assert!(player.files(crate::library::Folder::Saved).is_empty());
}

#[test]
fn a_hint_shows_its_keys_only_if_a_plain_drop_will_not_do() {
    let hint = |board: &str, queue| {
        let (mode, board) = (Some(Mode::Practice), Some(board.into()));
        let mut player = Player::in_game(GameOptions { mode, board, ..with_queue(queue) });
        player.press("h").wait(500).advice().unwrap().words
    };
    assert_eq!(hint("XXXX..XXXX\nXXXX..XXXX", "O"), ["perfect clear"]);
    assert_eq!(
        hint("XXXX..XXXX\nXXX...XXXX\nXXXX.XXXXX", "T"),
        ["turn right", "soft drop", "turn right", "drop"]
    );
}

#[test]
fn undo_takes_back_a_first_hold() {
    let mut player = Player::in_practice("TI");
    let view = player.press("c u").view();
    assert_eq!((view.held(), view.piece().unwrap().kind()), (None, Kind::T));
}

//! Presses that come late or twice, the binding of keys, and what the screens say about them.

use tetris_core::Mode;

use super::player::{Player, with_queue};
use crate::input::{Action, Key, MenuControl};
use crate::launch::{GameOptions, Opponent};

fn in_a_duel_of_two() -> Player {
    Player::in_game(GameOptions { versus: Some(Opponent::Friend), ..GameOptions::default() })
}

#[test]
fn no_device_s_late_press_chooses_anything_on_the_results() {
    let late_presses: [fn(&mut Player); 3] = [
        |player| _ = player.press("Enter"),
        |player| player.app.click(MenuControl::Choose(0)),
        |player| player.app.pad_key(Key::ENTER, player.now),
    ];
    for press in late_presses {
        let mut player = in_a_duel_of_two();
        while player.app.is_playing() {
            player.press("Enter");
        }
        (0..5).for_each(|_| press(player.wait(200)));
        assert_eq!(player.menu().title, "LEFT WINS");
        press(player.wait(600));
        assert!(player.app.is_playing());
    }
}

#[test]
fn esc_cancels_a_binding_and_an_action_left_with_no_key_is_named() {
    let mut player = Player::at_home();
    player.choose("Settings").choose("Keys").choose("pause").press("Esc");
    assert_eq!(player.app.world.context().action(Key::Char('p')), Some((0, Action::Pause)));
    assert_eq!(player.choose("turn left").press("Space").notices(), "Now hard drop has no key.\n");
}

#[test]
fn help_in_a_duel_of_two_shows_both_players_keys() {
    let facts = in_a_duel_of_two().press("Esc").choose("Help").menu().facts;
    let (_, keys) = facts.iter().find(|(action, _)| action == "hard drop").unwrap();
    assert!(keys.contains("Space") && keys.contains("Enter"), "{keys}");
}

#[test]
fn versus_and_the_editor_show_the_size_that_they_use() {
    let mut player = Player::at_home();
    player.choose("New game").choose("Width").press("Esc");
    for screen in ["Versus", "Board editor"] {
        assert!(player.choose(screen).rows().contains(&"Width 11".to_owned()), "{screen}");
        player.press("Esc");
    }
}

#[test]
fn the_last_clear_s_flash_ends_on_the_results() {
    let board = Some("v115@bhC8DeC8JeAgH".into());
    let mut player = Player::in_game(GameOptions {
        mode: Some(Mode::Sprint),
        goal: Some(1),
        board,
        ..with_queue("I")
    });
    let flashes =
        |player: &Player| player.app.scene().unwrap().seats[0].feedback.next_change().is_some();
    assert!(flashes(player.press("Space")) && !player.app.is_playing());
    assert!(!flashes(player.wait(5000)));
}

#[test]
fn enter_twice_only_watches_a_replay_and_its_end_cannot_be_taken_over() {
    let mut player = Player::in_game(with_queue("OO"));
    player.loses().choose("Menu").choose("Replays").press("Enter Enter");
    assert!(player.app.scene().unwrap().timeline.is_some());
    assert!(player.press("End t").notices().contains("has ended here"));
}

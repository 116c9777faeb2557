//! Presses that come late or twice, the binding of keys, and what the screens say about them.

use tetris_core::Mode;

use super::player::{Player, with_queue};
use crate::input::{Action, Key, KeyPhase, MenuControl};
use crate::launch::{GameOptions, Opponent};
use crate::library::Memory;
use crate::present::Surface;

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
    assert_eq!(player.app.context.action(Key::Char('p')), Some((0, Action::Pause)));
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

/// The pieces that Space drops in a terminal without key releases, when it arrives after each of
/// these gaps.
fn drops_after(gaps: impl IntoIterator<Item = u64>) -> u32 {
    let mut player = Player::with(Memory::default(), Surface::Terminal);
    player.start(GameOptions::default());
    gaps.into_iter().for_each(|gap| _ = player.wait(gap).key(Key::SPACE, KeyPhase::Tap));
    player.app.pause(player.now);
    player.view().pieces()
}

#[test]
fn a_held_space_drops_one_piece_at_any_repeat_delay_and_rate() {
    for (delay, gap) in
        [250, 500, 660].into_iter().flat_map(|delay| [33, 60, 100, 115].map(|gap| (delay, gap)))
    {
        assert_eq!(drops_after([0, delay].into_iter().chain([gap; 20])), 1, "{delay} {gap}");
    }
    assert_eq!(drops_after([0, 500, 33, 33, 170, 33, 0, 0, 33]), 1, "on a busy machine");
    assert_eq!(drops_after([0, 500, 33, 33, 400, 500, 33, 33]), 2, "held twice");
}

#[test]
fn real_presses_of_space_all_drop() {
    for gap in [0, 120, 150, 250, 500, 660, 2000] {
        assert_eq!(drops_after([gap; 4]), 4, "{gap}");
    }
}

#[test]
fn a_drop_that_is_held_back_still_comes_before_the_next_key_and_comes_by_itself() {
    let mut player = Player::in_game(with_queue("OOOO"));
    player.key(Key::SPACE, KeyPhase::Tap).wait(400).key(Key::SPACE, KeyPhase::Tap).wait(20);
    assert_eq!(player.key(Key::LEFT, KeyPhase::Tap).view().stack_height(), 4);
    player.key(Key::SPACE, KeyPhase::Tap).wait(400).key(Key::SPACE, KeyPhase::Tap);
    assert_eq!(player.wait(140).view().pieces(), 4);
}

#[test]
fn a_space_that_is_held_from_the_menu_drops_nothing() {
    let mut player = Player::with(Memory::default(), Surface::Terminal);
    [0, 500, 100, 100].iter().for_each(|&gap| _ = player.wait(gap).key(Key::SPACE, KeyPhase::Tap));
    assert_eq!(player.wait(500).view().pieces(), 0);
}

fn on_the_keys_screen(storage: &Memory) -> Player {
    let mut player = Player::with(storage.clone(), Surface::Window);
    player.choose("Settings").choose("Keys");
    player
}

#[test]
fn the_pause_menu_works_whatever_enter_and_the_arrows_are_bound_to() {
    for action in ["pause", "restart"] {
        let mut player = on_the_keys_screen(&Memory::default());
        player.choose(action).press("Enter").start(GameOptions::default());
        assert_eq!(player.press("Space Esc Down Down Enter").menu().title, "Settings", "{action}");
    }
}

#[test]
fn own_keys_can_be_had_back_after_choosing_a_key_set_even_in_a_later_run() {
    let storage = Memory::default();
    let own = on_the_keys_screen(&storage).choose("hold").press("Tab").rows();
    assert_eq!(on_the_keys_screen(&storage).choose("key set").rows()[0], "key set arrows");
    assert_eq!(on_the_keys_screen(&storage).press("Left").rows(), own);
    assert_eq!(on_the_keys_screen(&storage).press("Enter Enter Enter Enter").rows(), own);
}

#[test]
fn the_later_binding_wins_when_two_tabs_bind_one_key() {
    let storage = Memory::default();
    let mut tabs = [on_the_keys_screen(&storage), on_the_keys_screen(&storage)];
    for (tab, action) in [(0, "hold"), (1, "restart"), (0, "hold")] {
        tabs[tab].choose(action).press("g");
        let later = Player::with(storage.clone(), Surface::Window);
        assert_eq!(later.notices(), "");
        assert_eq!(later.app.context.action(Key::Char('g')).unwrap().1.label(), action);
    }
}

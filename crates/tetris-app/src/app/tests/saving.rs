//! When a game is saved, and what happens when it cannot be.

use std::time::Duration;

use tetris_core::Mode;

use super::player::{Player, pieces, with_queue};
use crate::launch::{GameOptions, Opponent};
use crate::library::{Folder, Memory, Place, Storage};
use crate::present::Surface;

fn after_three_pieces() -> Player {
    let mut player = Player::in_game(GameOptions::default());
    player.press("Space Space Space");
    player
}

#[test]
fn a_killed_game_is_there_from_a_few_seconds_before_or_from_its_pause() {
    let mut player = after_three_pieces();
    assert_eq!(player.wait(3100).is_killed().choose("Resume").view().pieces(), 3);
    player.wait(1500).press("Space Esc");
    assert_eq!(player.is_killed().pieces_in(Folder::Saved), [4]);
}

#[test]
fn an_idle_menu_writes_nothing_and_never_asks_to_be_woken() {
    let mut player = after_three_pieces();
    let changes = player.press("Esc").wait(1000).storage.changes();
    assert_eq!(player.app.next_change(), None);
    player.wait(600_000).press("Down Up").choose("Save and leave").wait(600_000);
    assert_eq!((player.storage.changes(), player.app.next_change()), (changes, None));
}

#[test]
fn a_game_with_no_piece_placed_is_not_saved() {
    let mut player = Player::in_game(GameOptions::default());
    player.press("Left c").wait(5000).press("Esc").choose("Save and leave");
    assert_eq!(player.storage.changes(), 0);
}

#[test]
fn a_paste_is_never_played_as_keys() {
    let mut player = after_three_pieces();
    player.app.paste("r r");
    player.press("Esc").app.paste("see you tomorrow");
    assert_eq!((player.menu().title.as_str(), player.view().pieces()), ("PAUSED", 3));
}

#[test]
fn a_restart_by_a_slip_can_be_undone_even_after_another_or_in_a_later_run() {
    let mut player = after_three_pieces();
    assert_eq!(player.press("r r Esc").choose("Undo the restart").view().pieces(), 3);
    player.wait(1500).press("r").is_killed();
    assert_eq!(player.choose("Replays").choose("Restarted").choose("marathon").view().pieces(), 3);
}

#[test]
fn only_the_newest_restarted_games_are_kept() {
    let mut player = Player::in_game(GameOptions::default());
    (0..5).for_each(|_| _ = player.press("Space r"));
    (0..20).for_each(|_| _ = player.press("Space Space r"));
    assert_eq!(player.pieces_in(Folder::Restarted), [2; 20]);
}

#[test]
fn a_full_disk_keeps_the_game_until_it_is_saved_or_the_player_lets_it_go() {
    for leave in ["Save and leave", "Restart", "Quit"] {
        let mut player = after_three_pieces();
        player.storage.fail_after(Some(0));
        player.press("Esc").choose(leave).choose("Try again");
        assert_eq!(
            (player.menu().title.as_str(), player.view().pieces()),
            ("The game is not saved", 3)
        );
        player.choose("Save it in the working folder");
        assert_eq!(pieces(&player.storage.exported()[0]), 3);
        player.storage.fail_after(None);
        player.choose("Try again");
        let folder = if leave == "Restart" { Folder::Restarted } else { Folder::Saved };
        assert_eq!((player.pieces_in(folder), player.app.has_quit()), (vec![3], leave == "Quit"));
    }
}

#[test]
fn a_forced_end_that_cannot_save_is_a_failure_and_leaves_a_copy() {
    let mut player = after_three_pieces();
    player.storage.fail_after(Some(0));
    let failure = player.app.quit(player.now).unwrap_err().to_string();
    assert!(
        failure.contains("could not be saved") && failure.contains("a copy is in"),
        "{failure}"
    );
    assert_eq!(pieces(&player.storage.exported()[0]), 3);
}

#[test]
fn a_stopped_program_or_a_sleeping_machine_pauses_the_game() {
    let gap = Duration::from_secs(12);
    for (by_own_clock, by_time_of_day) in [(gap, gap), (Duration::ZERO, gap)] {
        let mut player = Player::in_game(GameOptions { level: Some(15), ..GameOptions::default() });
        let ticks = player.view().ticks();
        player.storage.pass_time(by_time_of_day);
        player.app.catch_up(player.now + by_own_clock);
        assert_eq!((player.menu().title.as_str(), player.view().ticks()), ("PAUSED", ticks));
    }
}

#[test]
fn an_empty_game_never_replaces_a_recorded_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.replay");
    let mut player =
        Player::in_game(GameOptions { record: Some(path.clone()), ..with_queue("OO") });
    player.loses().choose("Retry").app.quit(Duration::ZERO).unwrap();
    assert_eq!(pieces(&std::fs::read(path).unwrap()), 2);
}

#[test]
fn a_duel_without_its_other_seat_does_not_go_on_alone() {
    let mut player =
        Player::in_game(GameOptions { versus: Some(Opponent::Friend), ..GameOptions::default() });
    player.press("Space Esc").choose("Save and leave");
    assert_eq!(player.pieces_in(Folder::Saved), [0, 1]);
    let (second, _) =
        player.files(Folder::Saved).into_iter().find(|(_, bytes)| pieces(bytes) == 0).unwrap();
    player.storage.remove(&second).unwrap();
    assert!(player.choose("Resume").notices().contains("without its other seat"));
    assert!(!player.app.is_playing());
}

#[test]
fn settings_in_another_encoding_are_left_alone() {
    let (storage, place) = (Memory::default(), Place::new(Folder::Config, "settings.toml"));
    let latin1 = b"[handling]\n# f\xfcr Andr\xe9\ndas = 100\n";
    storage.write(&place, latin1).unwrap();
    let mut player = Player::with(storage, Surface::Window);
    let notices = player.choose("Settings").choose("DAS").notices();
    assert!(notices.contains("line 2") && notices.contains("UTF-8"), "{notices}");
    assert_eq!(player.storage.read(&place).unwrap(), latin1);
}

#[test]
fn a_resumed_game_says_that_it_keeps_its_handling() {
    let mut player =
        Player::in_game(GameOptions { mode: Some(Mode::Endless), ..GameOptions::default() });
    player.press("Space Esc").choose("Save and leave").choose("Settings").choose("DAS");
    let note = player.press("Esc").choose("Resume").app.scene().unwrap().note.map(String::from);
    assert!(note.unwrap().contains("keeps its own handling"));
}

#[test]
fn a_setting_that_could_not_be_written_is_written_with_the_next() {
    let mut player = Player::at_home();
    player.choose("Settings").storage.fail_after(Some(0));
    player.choose("DAS").storage.fail_after(None);
    let settings = player.choose("ARR").app.settings().clone();
    assert_eq!(*player.is_killed().app.settings(), settings);
}

//! Games survive other copies of the program, kills, wrong clocks, full storage and a move.

use std::time::Duration;

use tetris_core::{Game, Mode};
use tetris_formats::Replay;

use super::player::{Player, with_queue};
use crate::input::{MenuControl, ReplayControl};
use crate::launch::{GameOptions, Opponent};
use crate::library::{Folder, Memory, Place, Storage};
use crate::present::Surface;

fn in_a_browser() -> Player {
    Player::with(Memory::default(), Surface::Browser)
}

fn duel_of_two() -> GameOptions {
    GameOptions { versus: Some(Opponent::Friend), ..GameOptions::default() }
}

fn pieces_of_each_seat(player: &Player) -> Vec<u32> {
    player.app.scene().unwrap().seats.iter().map(|seat| seat.view.pieces()).collect()
}

#[test]
fn a_saved_game_whose_file_has_gone_is_written_again() {
    let ways: [fn(&Player); 3] = [
        |player| player.storage.remove(&player.files(Folder::Saved)[0].0).unwrap(),
        |player| player.storage.write(&player.files(Folder::Saved)[0].0, b"damaged").unwrap(),
        |player| {
            let mut other = Player::with(player.storage.clone(), Surface::Window);
            other.choose("Resume").wait(1500).press("r");
        },
    ];
    for take_the_file_away in ways {
        let mut player = Player::in_game(GameOptions::default());
        take_the_file_away(player.press("Space Space Esc"));
        assert_eq!(player.choose("Save and leave").pieces_in(Folder::Saved), [2]);
    }
}

#[test]
fn resume_offers_the_later_game_after_the_clock_is_set_back() {
    let mut player = Player::at_home();
    player.storage.set_time(Duration::from_secs(90_000));
    player.is_killed().start(GameOptions::default()).press("Space Esc").choose("Save and leave");
    player.storage.set_time(Duration::from_secs(100));
    player.is_killed().start(GameOptions::default()).press("Space Space Esc");
    assert_eq!(player.is_killed().choose("Resume").view().pieces(), 2);
}

#[test]
fn a_long_game_that_was_restarted_can_be_watched_and_resumed_in_a_later_run() {
    let options =
        GameOptions { mode: Some(Mode::Endless), width: Some(4), ..with_queue(&"I".repeat(60)) };
    let mut player = Player::in_game(options);
    player.press(&"Space ".repeat(55)).press("r").is_killed().choose("Replays");
    assert!(player.choose("given up").app.scene().unwrap().timeline.is_some());
    player.press("Esc").choose("Restarted games").choose("endless");
    assert!(player.app.is_playing() && player.view().pieces() == 55);
}

/// A kill is a storage that stops working after some number of changes.
#[test]
fn a_kill_at_any_point_of_a_save_leaves_one_whole_duel() {
    let saves: [fn(&mut Player); 2] = [
        |player| _ = player.press("Esc"),
        |player| _ = player.press("Esc").is_killed().app.resume_newest(),
    ];
    let mut resumed = Vec::new();
    for (save, changes) in saves.into_iter().flat_map(|save| (0..10).map(move |n| (save, n))) {
        let mut player = Player::in_game(duel_of_two());
        player.press("Space Enter Esc Esc Space Enter").storage.fail_after(Some(changes));
        save(&mut player);
        player.storage.fail_after(None);
        let rows = player.is_killed().choose("Replays").rows();
        assert!(rows.iter().all(|row| row.contains("Left vs Right")), "{changes}: {rows:?}");
        assert_eq!(player.files(Folder::Saved).len(), 2 * rows.len(), "{changes}");
        resumed.push(pieces_of_each_seat(player.press("Esc").choose("Resume")));
    }
    resumed.sort();
    resumed.dedup();
    assert_eq!(resumed, [[1, 1], [2, 2]]);
}

#[test]
fn replays_can_be_deleted_to_make_room_without_losing_the_game() {
    let mut player = in_a_browser();
    player.start(with_queue("OO")).loses().choose("Menu");
    player.start(GameOptions::default()).storage.fail_after(Some(0));
    player.press("Space Esc").wait(100).choose("Delete replays").press("Esc");
    player.choose("Save and leave").choose("Delete replays").storage.fail_after(None);
    player.app.click(MenuControl::Delete(player.find("queue")));
    player.choose("Delete it").press("Esc").choose("Try again");
    assert_eq!(
        (player.pieces_in(Folder::Replays), player.pieces_in(Folder::Saved)),
        (vec![], vec![1])
    );
}

#[test]
fn a_replay_that_another_tab_deleted_is_reported_in_plain_words() {
    let mut player = Player::in_game(with_queue("OO"));
    player.loses().choose("Menu").choose("Replays");
    player.storage.remove(&player.files(Folder::Replays)[0].0).unwrap();
    assert!(player.choose("marathon").notices().contains("the game is gone"));
    assert_eq!(player.rows(), [""; 0]);
}

#[test]
fn a_duel_is_one_download_that_imports_whole_even_where_its_names_are_taken() {
    let mut player = in_a_browser();
    player.start(duel_of_two()).loses().choose("Download");
    let [download] = &player.storage.exported()[..] else { panic!("not one download") };
    for names_are_taken in [false, true] {
        let mut friend = in_a_browser();
        let other_game =
            Player::in_game(with_queue("OO")).loses().files(Folder::Replays).remove(0).1;
        for (place, _) in player.files(Folder::Replays).iter().filter(|_| names_are_taken) {
            friend.storage.write(place, &other_game).unwrap();
        }
        friend.app.open_file("duel (1).zip", download);
        friend.app.control_replay(ReplayControl::Import);
        friend.is_killed().choose("Replays").choose("Left vs Right Right won");
        assert_eq!(friend.app.scene().unwrap().seats.len(), 2);
    }
}

#[test]
fn everything_is_exported_as_one_file_and_imports_without_replacing_a_game() {
    let mut player = in_a_browser();
    player.choose("Settings").choose("DAS").press("Esc");
    player.start(with_queue("OO")).loses().choose("Menu");
    player.start(duel_of_two()).press("Space Esc").choose("Save and leave");
    player.start(GameOptions::default()).press("Space r Esc").choose("Save and leave");
    player
        .storage
        .write(&Place::new(Folder::Replays, "later.replay"), b"\x89TET\r\n\x1a\n\xff\xff\x01\0")
        .unwrap();
    player.choose("Replays").choose("Export everything");
    let everything = |player: &Player| Folder::ALL.map(|folder| player.files(folder));

    let mut elsewhere = in_a_browser();
    for _ in 0..2 {
        elsewhere.app.open_file("tetris.zip", &player.storage.exported()[0]);
        elsewhere.choose("Import everything");
        assert_eq!(everything(&elsewhere), everything(&player));
    }
    assert_eq!(elsewhere.app.settings().handling.das_ms, 170);

    // A game with the same name that has gone further stays beside the imported one.
    let (place, _) = elsewhere.files(Folder::Restarted).remove(0);
    let mut further =
        Replay::from_bytes(&elsewhere.storage.read(&place).unwrap()).unwrap().resume().unwrap();
    further.tap(tetris_core::Button::HardDrop);
    elsewhere.storage.write(&place, &further.replay().to_bytes()).unwrap();
    elsewhere.app.open_file("tetris.zip", &player.storage.exported()[0]);
    assert_eq!(elsewhere.choose("Import the games").pieces_in(Folder::Restarted), [1, 2]);

    elsewhere.app.open_file("cut.zip", &player.storage.exported()[0][..100]);
    assert!(
        elsewhere.notices().contains("cut.zip: invalid Zip archive"),
        "{}",
        elsewhere.notices()
    );
}

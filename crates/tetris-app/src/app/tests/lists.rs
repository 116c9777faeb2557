//! Which games set records, and how games are listed.

use std::path::Path;
use std::time::Duration;

use tetris_core::Mode;

use super::player::{Player, with_queue};
use crate::input::{MenuControl, ReplayControl};
use crate::launch::{GameOptions, Opponent};
use crate::library::{Folder, Memory, Place, Storage};
use crate::present::Surface;

fn record_tables(player: &mut Player) -> Vec<String> {
    player.is_killed().choose("Records").menu().items.into_iter().map(|item| item.label).collect()
}

/// The file of a finished game of two pieces.
fn finished_game() -> Vec<u8> {
    Player::in_game(with_queue("OO")).loses().files(Folder::Replays).remove(0).1
}

fn put(player: &Player, name: &str, bytes: &[u8]) {
    player.storage.write(&Place::new(Folder::Replays, name), bytes).unwrap();
}

#[test]
fn a_lost_race_sets_no_record() {
    let mut player =
        Player::in_game(GameOptions { mode: Some(Mode::Dig), ..GameOptions::default() });
    assert!(!player.loses().menu().lead.contains("best"));
    assert_eq!(record_tables(&mut player), [""; 0]);
}

#[test]
fn each_start_level_board_and_queue_has_its_own_table() {
    let mut player = Player::at_home();
    for level in [18, 19, 19] {
        let nes =
            GameOptions { rules: Some("nes".into()), level: Some(level), ..GameOptions::default() };
        player.start(nes).wait(120_000);
    }
    assert_eq!(record_tables(&mut player), ["nes marathon (level 18)", "nes marathon (level 19)"]);

    let mut player = Player::at_home();
    for (queue, board) in
        [("O", "v115@bhA8SeAgH"), ("O", "v115@chA8ReAgH"), ("I", "v115@chA8ReAgH")]
    {
        player.start(GameOptions { board: Some(board.into()), ..with_queue(queue) }).loses();
    }
    assert_eq!(record_tables(&mut player).len(), 3);
}

#[test]
fn copies_of_a_game_count_once_whatever_their_names() {
    let (mut player, game) = (Player::at_home(), finished_game());
    put(&player, "UPPER.REPLAY", &game);
    #[cfg(unix)]
    {
        let name = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"caf\xe9.replay");
        player.storage.write(&Place::new(Folder::Replays, name), &game).unwrap();
    }
    assert_eq!(player.choose("Records").choose("marathon").rows().len(), 1);
    player.app.click(MenuControl::Delete(0));
    assert_eq!(player.choose("Delete it").pieces_in(Folder::Replays), [0; 0]);
}

#[test]
fn a_cut_file_is_set_aside_only_once_it_has_stopped_growing() {
    let mut player = Player::at_home();
    put(&player, "game.replay", &finished_game()[..100]);
    let name = |player: &Player| player.files(Folder::Replays).remove(0).0.name;
    assert!(player.choose("Replays").notices().contains("may still be growing"));
    assert_eq!(name(&player), "game.replay");
    player.storage.pass_time(Duration::from_secs(3600));
    assert_eq!(
        Path::new(&name(player.is_killed().choose("Replays"))).extension().unwrap(),
        "damaged"
    );
}

#[test]
fn many_files_from_a_newer_release_give_one_warning() {
    let (mut player, mut newer) = (Player::at_home(), finished_game());
    newer[8] = 9;
    (0..100).for_each(|index| put(&player, &format!("{index}.replay"), &newer));
    let notices = player.choose("Replays").notices();
    assert!(notices.lines().count() == 1 && notices.contains("99 more"), "{notices}");
}

#[test]
fn a_duel_is_listed_watched_and_deleted_as_one_thing() {
    let mut player =
        Player::in_game(GameOptions { versus: Some(Opponent::Friend), ..GameOptions::default() });
    let rows = player.loses().choose("Menu").choose("Replays").rows();
    assert!(rows.len() == 1 && rows[0].ends_with("guideline: Left vs Right Right won"), "{rows:?}");
    let scene = player.choose("vs").app.scene().unwrap();
    assert_eq!(
        Vec::from_iter(scene.seats.iter().map(|seat| seat.name.unwrap())),
        ["Left", "Right"]
    );
    player.press("Esc Delete").choose("Delete it");
    assert_eq!(player.pieces_in(Folder::Replays), [0; 0]);
}

#[test]
fn an_opened_file_can_be_imported_with_its_record() {
    let mut player = Player::with(Memory::default(), Surface::Browser);
    player.app.open_file("from a friend.replay", &finished_game());
    (0..2).for_each(|_| player.app.control_replay(ReplayControl::Import));
    assert_eq!(record_tables(&mut player).len(), 1);
    assert_eq!(player.choose("marathon").rows().len(), 1);
}

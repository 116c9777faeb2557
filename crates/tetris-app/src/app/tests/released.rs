//! Files that a release wrote must open whole. Never edit the fixtures.

use tetris_core::{Cell, Kind};

use super::player::Player;
use crate::input::ReplayControl;
use crate::library::{Folder, Memory};
use crate::present::Surface;

fn opening(file: &[u8]) -> Player {
    let mut player = Player::with(Memory::default(), Surface::Window);
    player.app.open_file("download.zip", file);
    player
}

/// A new run of the game, after an import of everything that a player had stored.
fn after_the_import() -> Player {
    let mut player = opening(include_bytes!("../../../tests/fixtures/replay-3/everything.zip"));
    assert_eq!(player.choose("Import everything").notices(), "Imported.\n");
    let player = Player::with(player.storage, Surface::Window);
    assert_eq!(player.notices(), "");
    player
}

#[test]
fn the_games_and_records_of_an_export_are_all_there() {
    assert_eq!(after_the_import().choose("Records").rows(), ["pentomino marathon 142 points"]);
    after_the_import().choose("Replays").find("league: You vs easy easy won");
    assert_eq!(after_the_import().pieces_in(Folder::Restarted), [2]);
    assert_eq!(after_the_import().choose("Resume jstris sprint").view().pieces(), 2);
}

#[test]
fn the_settings_and_training_of_an_export_are_all_there() {
    assert_eq!(after_the_import().app.settings().handling.das_ms, 170);
    after_the_import().choose("Settings").choose("Keys").press("Left").find("Tab");
    let mut player = after_the_import();
    player.choose("Train").find("Finesse drill 0% of 1");
    player.choose("Your own board").find("Board XXXXXX..../XXXXXX....");
}

#[test]
fn the_editor_of_an_export_gets_back_what_its_rules_had_no_room_for() {
    let mut player = after_the_import();
    assert_eq!(player.choose("Board editor").view().width(), 5);
    let rows = player.choose("Rules").rows();
    assert_eq!(rows[2..5], ["Queue IOTO", "After queue random", "Hold O"]);
    assert_eq!(player.view().cell(9, 1), Some(Cell::Piece(Kind::T)));
}

#[test]
fn a_downloaded_duel_has_both_seats() {
    let mut player = opening(include_bytes!("../../../tests/fixtures/replay-3/duel.zip"));
    player.app.control_replay(ReplayControl::Import);
    assert_eq!(player.pieces_in(Folder::Replays), [3, 8]);
}

//! Stepping through the values of settings.

use super::player::Player;
use crate::input::MenuControl;
use crate::library::{Folder, Memory, Place, Storage};
use crate::present::Surface;

fn with_settings(text: &str) -> Player {
    let storage = Memory::default();
    storage.write(&Place::new(Folder::Config, "settings.toml"), text.as_bytes()).unwrap();
    Player::with(storage, Surface::Window)
}

/// The item's value after each step up (`+`) or down (`-`).
fn values(player: &mut Player, label: &str, steps: &str) -> String {
    let index = player.find(label);
    let step = |sign| {
        player.app.click(MenuControl::Step(index, sign == '+'));
        player.menu().items[index].value.replace(" ms", "")
    };
    Vec::from_iter(steps.chars().map(step)).join(" ")
}

#[test]
fn das_can_be_set_back_to_its_default_and_to_a_value_from_the_file() {
    assert_eq!(values(Player::at_home().choose("Settings"), "DAS", "+--++"), "170 167 165 167 170");
    let mut player = with_settings("[handling]\ndas_ms = 133");
    assert_eq!(values(player.choose("Settings"), "DAS", "+--+"), "135 133 130 133");
}

#[test]
fn a_start_level_does_not_carry_over_to_other_rules() {
    let mut player = with_settings("[game]\nrules = 'tgm'\nlevel = 500");
    player.choose("New game");
    while values(&mut player, "Rules", "-") != "nes" {}
    assert!(player.rows().contains(&"Level 0".to_owned()), "{:?}", player.rows());
    assert_eq!(values(&mut player, "Level", "-+"), "0 1");
}

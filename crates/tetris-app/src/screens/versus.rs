//! Choosing a duel.

use tetris_core::Mode;

use super::items::{SettingRow, opener};
use super::new_game::KEY_HELP;
use super::{Command, Context, Keys, Show};
use crate::input::bindings::Player;
use crate::launch::Opponent;
use crate::present::{Item, Menu};
use crate::settings::setting::{HEIGHT, OPPONENT, RULES, WIDTH};

#[derive(Clone, Debug)]
pub(crate) struct Versus;

impl Show for Versus {
    type Row = SettingRow;

    fn menu(&self, context: &Context<'_>) -> Option<Menu<SettingRow>> {
        let game = &context.settings.game;
        let mut items = vec![Item::new(
            "Start",
            SettingRow::Other(Command::start(game.versus().choose(Mode::Endless))),
        )];
        items.extend(
            [&OPPONENT, &RULES, &WIDTH, &HEIGHT].map(|setting| SettingRow::item(setting, context)),
        );
        if game.opponent == Opponent::Friend {
            let players =
                [("Left player's keys", Player::Left), ("Right player's keys", Player::Right)];
            items.extend(
                players.map(|(label, player)| {
                    opener(label, Keys::of(player)).map_row(SettingRow::Other)
                }),
            );
        }
        let lead = "Your clears send garbage, after cancelling any that is coming.";
        Some(Menu::new("Versus", items).lead(lead).key_help(KEY_HELP))
    }

    fn choose(&mut self, row: SettingRow, context: &Context<'_>) -> Command {
        row.command(true, context)
    }

    fn step(&mut self, row: SettingRow, up: bool, context: &Context<'_>) -> Command {
        row.command(up, context)
    }
}

//! Choosing a duel.

use tetris_core::Mode;

use super::items::{SettingRow, opener};
use super::new_game::KEY_HELP;
use super::{Command, Context, Keys, Show};
use crate::input::bindings::Player;
use crate::launch::Opponent;
use crate::present::{Item, Menu};
use crate::settings::Settings;
use crate::settings::setting::{HEIGHT, OPPONENT, RULES, WIDTH};

pub(super) const FRIEND_NEEDS_KEYS: &str = "Two players need a keyboard, or gamepads.";

#[derive(Clone, Debug)]
pub(crate) struct Versus;

impl Show for Versus {
    type Row = SettingRow;

    fn menu(&self, context: &Context<'_>) -> Option<Menu<SettingRow>> {
        let game = &context.settings.game;
        let start = match lacks_a_keyboard_for_a_friend(context.settings, context) {
            true => Command::Warn(FRIEND_NEEDS_KEYS.to_owned()),
            false => Command::start(game.versus().choose(Mode::Endless)),
        };
        let mut items = vec![Item::new("Start", SettingRow::Other(start))];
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
        self.step(row, true, context)
    }

    fn step(&mut self, row: SettingRow, up: bool, context: &Context<'_>) -> Command {
        if let SettingRow::Setting(setting) = row
            && setting.path == OPPONENT.path
            && let stepped = setting.stepped(context.settings, context.settings_at_start, up)
            && lacks_a_keyboard_for_a_friend(&stepped, context)
        {
            return Command::ChangeSettings(Box::new(setting.stepped(
                &stepped,
                context.settings_at_start,
                up,
            )));
        }
        row.command(up, context)
    }
}

/// Whether the opponent is a friend on a touch screen, which has buttons for only one player.
fn lacks_a_keyboard_for_a_friend(settings: &Settings, context: &Context<'_>) -> bool {
    context.is_touch_only && settings.game.opponent == Opponent::Friend
}

//! Choosing a duel.

use tetris_core::Mode;

use super::items::opener;
use super::menu::Effect;
use super::new_game::KEY_HELP;
use super::{Command, Context, Item, ItemUse, Keys, Menu, Screen, items};
use crate::input::bindings::Player;
use crate::launch::Opponent;
use crate::settings::Settings;
use crate::settings::setting::{HEIGHT, OPPONENT, RULES, WIDTH};

pub(super) const FRIEND_NEEDS_KEYS: &str = "Two players need a keyboard, or gamepads.";

#[derive(Debug)]
pub(crate) struct Versus;

impl Screen for Versus {
    fn menu(&self, context: &Context) -> Option<Menu> {
        let game = &context.settings.game;
        let start = match lacks_a_keyboard_for_a_friend(&context.settings, context) {
            true => Command::Warn(FRIEND_NEEDS_KEYS.to_owned()),
            false => Command::start(game.versus().choose(Mode::Endless)),
        };
        let mut items = vec![Item::new("Start", start)];
        items.extend(
            [&OPPONENT, &RULES, &WIDTH, &HEIGHT].map(|setting| items::setting(setting, context)),
        );
        if game.opponent == Opponent::Friend {
            let players =
                [("Left player's keys", Player::Left), ("Right player's keys", Player::Right)];
            items.extend(players.map(|(label, player)| opener(label, Keys::of(player))));
        }
        let lead = "Your clears send garbage, after cancelling any that is coming.";
        Some(Menu::new("Versus", items).lead(lead).key_help(KEY_HELP))
    }

    fn use_item(&mut self, item: Item, how: ItemUse, context: &Context) -> Command {
        if matches!(item.effect, Effect::Step(setting) if setting.path == OPPONENT.path)
            && let stepped =
                OPPONENT.stepped(&context.settings, &context.settings_at_start, how.is_up())
            && lacks_a_keyboard_for_a_friend(&stepped, context)
        {
            return Command::ChangeSettings(Box::new(OPPONENT.stepped(
                &stepped,
                &context.settings_at_start,
                how.is_up(),
            )));
        }
        items::command_of(item, how, context)
    }
}

/// Whether the opponent is a friend on a touch screen, which has buttons for only one player.
fn lacks_a_keyboard_for_a_friend(settings: &Settings, context: &Context) -> bool {
    context.is_touch_only() && settings.game.opponent == Opponent::Friend
}

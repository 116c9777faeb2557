//! Choosing a solo game.

use tetris_core::Mode;

use super::{Command, Context, Item, Menu, Screen, Watch, items};
use crate::settings::setting::{CHEESE_GOAL, HEIGHT, LEVEL, MODE, RULES, WIDTH};

pub(super) const KEY_HELP: &str = "Left Right change   Enter choose   Esc back";

#[derive(Debug)]
pub(crate) struct NewGame;

impl Screen for NewGame {
    fn menu(&self, context: &Context) -> Option<Menu> {
        let (game, item) = (&context.settings.game, |setting| items::setting(setting, context));
        let about_the_mode = match game.mode {
            Mode::Marathon => "Play to the rule set's own goal, for the highest score",
            Mode::Sprint => "Clear 40 lines as fast as you can",
            Mode::Ultra => "Score all you can in two minutes",
            Mode::Dig | Mode::Cheese => "Clear the garbage as fast as you can",
            Mode::Practice => "No gravity and no clock, with undo",
            _ => "Play for as long as you last",
        };
        let choice = game.solo().choose(Mode::Marathon);
        let watch = match game.solo().choose(Mode::Marathon).and_then(Watch::new) {
            Ok(watch) => Command::open(watch),
            Err(failure) => Command::Warn(failure.to_string()),
        };
        let items = [
            Item::new("Start", Command::start(choice)),
            item(&MODE).hint(about_the_mode),
            item(&RULES).hint(game.preset().summary()),
            item(&LEVEL),
            item(&WIDTH),
            item(&HEIGHT),
            item(&CHEESE_GOAL),
            Item::new("Watch the bot", watch).hint("It plays this game at a good player's speed"),
        ];
        Some(Menu::new("New game", items).key_help(KEY_HELP))
    }
}

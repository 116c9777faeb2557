//! The ways to train.

use tetris_core::Mode;

use super::items::{SettingRow, opener};
use super::new_game::KEY_HELP;
use super::{ClearDrills, Command, Context, Drill, OwnBoard, Records, Show};
use crate::drills::Finesse;
use crate::present::{Item, Menu};
use crate::settings::setting::{CHEESE_GOAL, RULES};

#[derive(Clone, Debug)]
pub(crate) struct Train;

impl Show for Train {
    type Row = SettingRow;

    fn menu(&self, context: &Context<'_>) -> Option<Menu<SettingRow>> {
        let game = &context.settings.game;
        let start = |mode| Command::start(game.in_mode(mode).choose(mode));
        let finesse = match game.in_mode(Mode::Practice).choose(Mode::Practice) {
            Ok(choice) => Command::open(Drill::new(Finesse::new(
                choice.setup.rules,
                context.settings.handling,
            ))),
            Err(failure) => Command::Warn(failure.to_string()),
        };
        let others = [
            Item::new("Cheese race", start(Mode::Cheese))
                .hint("Dig through the garbage as fast as you can"),
            Item::new("Finesse drill", finesse)
                .value(context.notebook.score(Finesse::NAME).text())
                .hint("Reach each outline with the fewest keys"),
            opener("Perfect-clear drills", ClearDrills)
                .hint("Empty the board, from well-known set-ups"),
            opener("Your own board or fumen", OwnBoard)
                .hint("Practise it, drill its perfect clears, or follow its pages"),
            Item::new("Free practice", start(Mode::Practice))
                .hint("No gravity, with undo and hints"),
            opener("History", Records).hint("Your results over time, for each kind of game"),
        ];
        let mut items = Vec::from(others.map(|item| item.map_row(SettingRow::Other)));
        items.push(SettingRow::item(&CHEESE_GOAL, context));
        items.push(SettingRow::item(&RULES, context).hint("For races, finesse and practice"));
        Some(Menu::new("Train", items).key_help(KEY_HELP))
    }

    fn choose(&mut self, row: SettingRow, context: &Context<'_>) -> Command {
        row.command(true, context)
    }

    fn step(&mut self, row: SettingRow, up: bool, context: &Context<'_>) -> Command {
        row.command(up, context)
    }
}

//! The ways to train.

use tetris_core::Mode;

use super::items::opener;
use super::new_game::KEY_HELP;
use super::{ClearDrills, Command, Context, Drill, Item, Menu, OwnBoard, Records, Screen, items};
use crate::drills::Finesse;
use crate::library::Category;
use crate::settings::setting::{CHEESE_GOAL, RULES};

#[derive(Debug)]
pub(crate) struct Train;

/// How the menu's game differs from its preset in this mode, such as `level 5, 6x12`. What is set
/// under New game applies to training too, so each item that uses it shows it.
pub(super) fn variant(mode: Mode, context: &Context) -> String {
    let choice = context.settings.game.in_mode(mode).choose(mode);
    choice.map(|choice| Category::of(choice).variant).unwrap_or_default()
}

impl Screen for Train {
    fn menu(&self, context: &Context) -> Option<Menu> {
        let game = &context.settings.game;
        let starter = |label, mode| {
            let start = Command::start(game.in_mode(mode).choose(mode));
            Item::new(label, start).value(variant(mode, context))
        };
        let finesse_figures =
            [variant(Mode::Practice, context), context.notebook.score(Finesse::NAME).text()];
        let finesse = match game.in_mode(Mode::Practice).choose(Mode::Practice) {
            Ok(choice)
                if let Err(error) = choice.setup.rules.require_tetrominoes("The finesse drill") =>
            {
                Command::Warn(error.to_string())
            }
            Ok(choice) => Command::open(Drill::new(Finesse::new(
                choice.setup.rules,
                context.settings.handling,
            ))),
            Err(failure) => Command::Warn(failure.to_string()),
        };
        let others = [
            starter("Cheese race", Mode::Cheese).hint("Dig through the garbage as fast as you can"),
            Item::new("Finesse drill", finesse)
                .value(finesse_figures.join("  ").trim())
                .hint("Reach each outline with the fewest keys"),
            opener("Perfect-clear drills", ClearDrills)
                .hint("Empty the board, from well-known set-ups"),
            opener("Your own board or fumen", OwnBoard)
                .hint("Practise it, drill its perfect clears, or follow its pages"),
            starter("Free practice", Mode::Practice).hint("No gravity, with undo and hints"),
            opener("History", Records).hint("Your results over time, for each kind of game"),
        ];
        let mut items = Vec::from(others);
        items.push(items::setting(&CHEESE_GOAL, context));
        items.push(items::setting(&RULES, context).hint("For races, finesse and practice"));
        Some(Menu::new("Train", items).key_help(KEY_HELP))
    }
}

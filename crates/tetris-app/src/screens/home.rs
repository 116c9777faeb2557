//! The first screen.

use tetris_core::Mode;

use super::items::{self, opener};
use super::{
    Command, Context, Help, Item, Menu, NewGame, OwnBoard, Records, Replays, Screen, ScreenInput,
    SettingsMenu, Train, Versus,
};
use crate::library::{Category, Folder};

#[derive(Debug)]
pub(crate) struct Home;

impl Screen for Home {
    fn on_opening(&self, _: &Context) -> Command {
        Command::Refresh(&[Folder::Saved, Folder::Restarted])
    }

    fn menu(&self, context: &Context) -> Option<Menu> {
        let game = &context.settings.game;
        let resume = context.library.newest_saved().map(|entry| {
            let hint = format!("{} at {}", entry.headline(), entry.short_date());
            Item::new("Resume", Command::resume(&entry.place)).value(entry.title()).hint(hint)
        });
        let choice = game.solo().choose(Mode::Marathon);
        let title = choice.as_ref().map(|choice| Category::of(choice.clone()).title());
        let title = title.unwrap_or_default();
        let items = [
            resume,
            Some(Item::new("Play", Command::start(choice)).value(title)),
            Some(opener("New game", NewGame).hint("Choose the mode, rule set, level and size")),
            Some(opener("Versus", Versus).hint("Against the bot, or a friend")),
            Some(opener("Train", Train).hint("Cheese races, drills, and your own boards")),
            items::editor("Board editor", context),
            Some(opener("Records", Records)),
            Some(opener("Replays", Replays::Kept)),
            Some(opener("Settings", SettingsMenu)),
            Some(opener("Help", Help)),
            items::quit(context),
        ];
        let menu = Menu::new("TETRIS", items.into_iter().flatten());
        Some(Menu { is_home: true, ..menu.key_help("Up Down select   Enter choose") })
    }

    /// Pasting a board here opens it in the "Your own board" screen.
    fn input(&mut self, input: ScreenInput<'_>, _: usize, context: &Context) -> Option<Command> {
        let ScreenInput::Paste(text) = input else { return None };
        Some(match super::own_board::with_board(text, context) {
            Ok(own) => Command::All(vec![Command::ChangeOwnText(own), Command::open(OwnBoard)]),
            Err(cause) => Command::Warn(format!("That is not a board: {cause}")),
        })
    }

    fn back(&mut self) -> Command {
        Command::Nothing
    }
}

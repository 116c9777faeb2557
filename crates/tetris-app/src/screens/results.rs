//! The results over a game that has ended.

use super::items::{self, free_key, with_key_of};
use super::{Command, Context, Show};
use crate::input::Action;
use crate::library::Folder;
use crate::present::figures::statistics;
use crate::present::{Item, Menu, Surface};

#[derive(Clone, Debug)]
pub(crate) struct Results;

impl Show for Results {
    type Row = Command;

    fn on_opening(&self, _: &Context<'_>) -> Command {
        Command::Refresh(&[Folder::Replays])
    }

    fn menu(&self, context: &Context<'_>) -> Option<Menu<Command>> {
        let game = context.game()?;
        let (view, (title, cause)) = (game.view(), game.ending());
        let undo =
            || with_key_of(Action::Undo, Item::new("Undo", Command::UndoAndContinue), context);
        let items = [
            view.rules().undo.then(undo),
            items::restart("Retry", context),
            Some(
                Item::new("Watch replay", Command::WatchThisGame).shortcut(free_key('v', context)),
            ),
            (context.surface == Surface::Browser)
                .then(|| Item::new("Download replay", Command::ExportThisGame)),
            items::editor("Edit the board", context),
            Some(Item::new("Menu", Command::GoHome).keys("Esc")),
            items::quit(context),
        ];
        let (is_new_best, best) = standing(context).unwrap_or((false, "not recorded".to_owned()));
        let lead = if is_new_best { "a new personal best!" } else { &cause };
        let facts = statistics(&view).into_iter().chain([("Personal best", best)]);
        Some(Menu::new(title, items.into_iter().flatten()).lead(lead).facts(facts).dialog())
    }

    fn choose(&mut self, command: Command, _: &Context<'_>) -> Command {
        command
    }

    fn back(&mut self) -> Command {
        Command::GoHome
    }
}

/// Whether the game is a new best, and the best of its kind, or why it cannot be one.
fn standing(context: &Context<'_>) -> Option<(bool, String)> {
    let entry = context.library.entry(context.keeper.place()?)?;
    if let Some(why) = &entry.apart {
        return Some((false, format!("no: {why}")));
    }
    let records = context.library.records();
    let games = &records.iter().find(|table| *table.category == entry.category)?.games;
    let is_new_best = games[0].place == entry.place && (games.len() > 1 || entry.lines > 0);
    Some((is_new_best, games[0].headline()))
}

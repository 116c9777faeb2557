//! The best result of each kind of game.

use super::items::opener;
use super::{BestGames, Command, Context, Show};
use crate::library::Folder;
use crate::present::Menu;

/// The sentence above a list of stored games.
pub(super) fn lead_of_list(is_empty: bool, context: &Context<'_>) -> &'static str {
    match is_empty {
        _ if context.library.is_reading() => "Reading your games...",
        true => "None yet. Every game that you finish is kept.",
        false => "",
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Records;

impl Show for Records {
    type Row = Command;

    fn on_opening(&self, _: &Context<'_>) -> Command {
        Command::Refresh(&[Folder::Replays, Folder::Saved])
    }

    fn menu(&self, context: &Context<'_>) -> Option<Menu<Command>> {
        let tables = context.library.records();
        let items = tables.iter().map(|table| {
            let item = opener(&table.category.title(), BestGames(table.category.title()));
            item.value(table.games[0].headline())
                .hint(format!("Games played: {}", table.games.len()))
        });
        Some(Menu::new("Records", items).lead(lead_of_list(tables.is_empty(), context)))
    }

    fn choose(&mut self, command: Command, _: &Context<'_>) -> Command {
        command
    }
}

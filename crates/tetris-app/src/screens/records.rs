//! The best result of each kind of game.

use super::items::opener;
use super::{BestGames, Command, Context, Menu, Screen};
use crate::library::Folder;

/// The sentence above a list of stored games.
pub(super) fn lead_of_list(is_empty: bool, context: &Context) -> &'static str {
    match is_empty {
        _ if context.library.is_reading() => "Reading your games...",
        true => "None yet. Every game that you finish is kept.",
        false => "",
    }
}

#[derive(Debug)]
pub(crate) struct Records;

impl Screen for Records {
    fn on_opening(&self, _: &Context) -> Command {
        Command::Refresh(&[Folder::Replays, Folder::Saved])
    }

    fn menu(&self, context: &Context) -> Option<Menu> {
        let tables = context.library.records();
        let items = tables.iter().map(|table| {
            let item = opener(&table.category.title(), BestGames(table.category.title()));
            item.value(table.games[0].headline())
                .hint(format!("Games played: {}", table.games.len()))
        });
        Some(Menu::new("Records", items).lead(lead_of_list(tables.is_empty(), context)))
    }
}

//! The best games of one kind.

use super::records::NONE_YET;
use super::{Command, Context, Show, items};
use crate::present::Menu;

/// It holds the title of their category.
#[derive(Clone, Debug)]
pub(crate) struct BestGames(pub String);

impl Show for BestGames {
    type Row = Command;

    fn menu(&self, context: &Context<'_>) -> Option<Menu<Command>> {
        let tables = context.library.records();
        let games = tables
            .iter()
            .find(|table| table.category.title() == self.0)
            .map_or(&[][..], |table| table.best());
        let items = (1..)
            .zip(games)
            .map(|(rank, game)| items::game(format!("{rank:2}. {}", game.short_date()), game));
        let menu = Menu::new(&self.0, items).lead(if games.is_empty() { NONE_YET } else { "" });
        Some(menu.key_help("Enter watch   Delete delete   Esc back"))
    }

    fn choose(&mut self, command: Command, _: &Context<'_>) -> Command {
        command
    }

    fn delete(&mut self, row: Command) -> Command {
        items::delete_game(row)
    }
}

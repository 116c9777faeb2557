//! The question before a game is deleted.

use super::{Command, Context, Show};
use crate::library::Place;
use crate::present::{Item, Menu};

#[derive(Clone, Debug)]
pub(crate) struct ConfirmDelete(pub Place);

impl Show for ConfirmDelete {
    type Row = Command;

    fn menu(&self, context: &Context<'_>) -> Option<Menu<Command>> {
        let delete = Command::All(vec![Command::Delete(self.0.clone()), Command::Close]);
        let items = [Item::new("Keep it", Command::Close), Item::new("Delete it", delete)];
        let game = context
            .library
            .entry(&self.0)
            .map(|entry| format!("{}, {}. ", entry.title(), entry.headline()));
        Some(
            Menu::new("Delete this game?", items)
                .lead(game.unwrap_or_default() + "Any record that it holds goes with it."),
        )
    }

    fn choose(&mut self, command: Command, _: &Context<'_>) -> Command {
        command
    }
}

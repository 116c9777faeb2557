//! The question before a game is deleted.

use super::{Command, Context, Item, Menu, Screen};
use crate::library::Place;

#[derive(Debug)]
pub(crate) struct ConfirmDelete(pub Place);

impl Screen for ConfirmDelete {
    fn menu(&self, context: &Context) -> Option<Menu> {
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
}

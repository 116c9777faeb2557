//! The question shown when the player tries to leave a game that could not be saved.

use super::items::opener;
use super::{Command, Context, Replays, Show};
use crate::present::{Item, Menu, Surface};

#[derive(Clone, Debug)]
pub(crate) struct NotSaved {
    pub cause: String,
    /// What the player was trying to do.
    pub wanted: Command,
}

/// The way to the list of replays that keeps the game in play open.
pub(super) fn make_room() -> Item<Command> {
    opener("Delete replays to make room", Replays::Kept)
}

impl Show for NotSaved {
    type Row = Command;

    fn menu(&self, context: &Context<'_>) -> Option<Menu<Command>> {
        let export = if context.surface == Surface::Browser {
            "Download it"
        } else {
            "Save it in the working folder"
        };
        let items = [
            Item::new("Try again", Command::All(vec![Command::Close, self.wanted.clone()])),
            Item::new(export, Command::ExportThisGame),
            make_room(),
            Item::new("Back to the game", Command::Close),
            Item::new(
                "Go on without saving it",
                Command::All(vec![Command::Discard, self.wanted.clone()]),
            ),
        ];
        Some(Menu::new("The game is not saved", items).lead(&self.cause))
    }

    fn choose(&mut self, command: Command, _: &Context<'_>) -> Command {
        command
    }
}

//! The question shown when the player tries to leave a game that could not be saved.

use super::items::opener;
use super::{Command, Context, Destination, Item, Menu, Replays, Screen};
use crate::present::Surface;

#[derive(Debug)]
pub(crate) struct NotSaved {
    pub cause: String,
    /// What the player was trying to do.
    pub wanted: Destination,
}

/// The way to the list of replays that keeps the game in play open.
pub(super) fn make_room() -> Item {
    opener("Delete replays to make room", Replays::Kept)
}

impl Screen for NotSaved {
    fn menu(&self, context: &Context) -> Option<Menu> {
        let export = if context.surface == Surface::Browser {
            "Download it"
        } else {
            "Save it in the working folder"
        };
        let wanted = || Command::Go(self.wanted.clone());
        let items = [
            Item::new("Try again", Command::All(vec![Command::Close, wanted()])),
            Item::new(export, Command::ExportThisGame),
            make_room(),
            Item::new("Back to the game", Command::Close),
            Item::new("Go on without saving it", Command::All(vec![Command::Discard, wanted()])),
        ];
        Some(Menu::new("The game is not saved", items).lead(&self.cause))
    }
}

//! The list of stored games.

use super::items::{self, opener};
use super::records::NONE_YET;
use super::{Command, Context, Show};
use crate::library::{Entry, Folder};
use crate::play::RESTARTED_GAMES_KEPT;
use crate::present::{Item, Menu, Request, Surface};

#[derive(Clone, Debug)]
pub(crate) enum Replays {
    /// Finished and saved games.
    Kept,
    Restarted,
}

impl Show for Replays {
    type Row = Command;

    fn on_opening(&self, _: &Context<'_>) -> Command {
        Command::Refresh(&[Folder::Replays, Folder::Saved, Folder::Restarted])
    }

    fn menu(&self, context: &Context<'_>) -> Option<Menu<Command>> {
        let (restarted, kept): (Vec<_>, Vec<_>) =
            context.library.games().iter().partition(|game| game.place.folder == Folder::Restarted);
        let row =
            |game: &Entry| items::game(format!("{}  {}", game.short_date(), game.title()), game);
        let menu = match self {
            Self::Kept => {
                let open = (context.surface == Surface::Browser)
                    .then(|| Item::new("Open a file", Command::Ask(Request::OpenReplay)));
                let more = (!restarted.is_empty())
                    .then(|| opener("Restarted games", Self::Restarted).value(restarted.len()));
                let lead = if kept.is_empty() { NONE_YET } else { "" };
                Menu::new("Replays", open.into_iter().chain(more).chain(kept.into_iter().map(row)))
                    .lead(lead)
            }
            Self::Restarted => {
                let lead = format!(
                    "The last {RESTARTED_GAMES_KEPT} short games that you gave up. Choose one to go on with it."
                );
                Menu::new("Restarted games", restarted.into_iter().map(row)).lead(lead)
            }
        };
        Some(menu.key_help("Enter watch or resume   Delete delete   Esc back"))
    }

    fn choose(&mut self, command: Command, _: &Context<'_>) -> Command {
        command
    }

    fn delete(&mut self, row: Command, _: &Context<'_>) -> Command {
        items::delete_game(row)
    }
}

//! The list of stored games.

use super::items::{self, opener};
use super::records::lead_of_list;
use super::{Command, Context, Item, Menu, Screen};
use crate::library::{Entry, Folder};
use crate::play::RESTARTED_GAMES_KEPT;
use crate::present::{Request, Surface};

#[derive(Debug)]
pub(crate) enum Replays {
    /// Finished and saved games.
    Kept,
    /// Games that were given up, to resume.
    Restarted,
}

impl Screen for Replays {
    fn on_opening(&self, _: &Context) -> Command {
        Command::Refresh(Folder::OF_GAMES)
    }

    fn menu(&self, context: &Context) -> Option<Menu> {
        let games = context.library.games();
        let restarted = games.clone().filter(|game| match game.place.folder {
            Folder::Replays => game.can_resume,
            folder => folder == Folder::Restarted,
        });
        let row = |game: &Entry, resumes| {
            items::game(format!("{}  {}", game.short_date(), game.title()), game, resumes)
        };
        let menu = match self {
            Self::Kept => {
                let files = [
                    Item::new("Open a file", Command::Ask(Request::OpenReplay))
                        .hint("A replay, a duel, or everything that you exported"),
                    Item::new("Export everything", Command::ExportEverything)
                        .hint("One file to keep, as a browser may erase what a page stores"),
                ];
                let files = files.into_iter().filter(|_| context.surface == Surface::Browser);
                let more = Some(restarted.count())
                    .filter(|&count| count > 0)
                    .map(|count| opener("Restarted games", Self::Restarted).value(count));
                let kept = games.filter(|game| game.place.folder != Folder::Restarted);
                let lead = lead_of_list(kept.clone().next().is_none(), context);
                let rows = kept.map(|game| row(game, game.place.folder == Folder::Saved));
                Menu::new("Replays", files.chain(more).chain(rows)).lead(lead)
            }
            Self::Restarted => {
                let lead = format!(
                    "Choose a game that you gave up, to go on with it. Of the short ones, the last {RESTARTED_GAMES_KEPT} are kept."
                );
                Menu::new("Restarted games", restarted.map(|game| row(game, true))).lead(lead)
            }
        };
        Some(menu.key_help("Enter watch or resume   Delete delete   Esc back"))
    }
}

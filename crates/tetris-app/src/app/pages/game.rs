//! The pages over a game.

use super::{App, Command, Page, opener, titled};
use crate::figures::statistics;
use crate::play::Play;
use crate::{Action, Item, Menu};

impl App {
    pub(super) fn paused(&self) -> Menu {
        let mut items = vec![
            self.bound("Resume", Action::Pause, Command::Continue),
            self.bound("Restart", Action::Restart, Command::Restart),
            opener("Settings", Page::Settings),
            opener("Help", Page::Help),
            Item::new("Save and leave", Command::Home),
        ];
        items.splice(2..2, self.editor_item("Edit the board"));
        items.extend(self.quit_item());
        Menu { is_dialog: true, ..titled("PAUSED", items) }
    }

    pub(super) fn results(&self) -> Menu {
        let Some(play) = &self.play else { return Menu::default() };
        let view = play.view();
        let (title, cause) = play.ending();
        let mut items = vec![
            self.bound("Retry", Action::Restart, Command::Restart),
            Item::new("Watch replay", Command::WatchThisGame).shortcut(self.free_key('v')),
            Item::new("Menu", Command::Home).value("Esc"),
        ];
        let more = [
            self.page_item("Download replay", Command::Download),
            self.editor_item("Edit the board"),
        ];
        items.splice(2..2, more.into_iter().flatten());
        items.extend(self.quit_item());
        if view.rules().undo {
            items.insert(0, self.bound("Undo", Action::Undo, Command::Undo));
        }
        let (lead, best) = self.standing(play).unwrap_or((None, "not recorded".to_owned()));
        let facts = statistics(&view).into_iter().chain([("Personal best", best)]);
        Menu {
            lead: lead.map_or(cause, str::to_owned),
            facts: facts.map(|(label, value)| (label.to_owned(), value)).collect(),
            is_dialog: true,
            ..titled(title, items)
        }
    }

    /// Any praise that the game has earned, and the best of its kind.
    fn standing(&self, play: &Play) -> Option<(Option<&'static str>, String)> {
        let entry = self.library.entry(play.kept_at[0].as_ref()?)?;
        if let Some(why) = &entry.apart {
            return Some((None, format!("no: {why}")));
        }
        let records = self.library.records();
        let games = &records.iter().find(|table| *table.category == entry.category)?.games;
        let is_new = games[0].place == entry.place && (games.len() > 1 || entry.lines > 0);
        Some((is_new.then_some("a new personal best!"), games[0].headline()))
    }

    fn bound(&self, label: &str, action: Action, command: Command) -> Item {
        Item::new(label, command).shortcut(self.settings.bindings[0].keys(action).first().copied())
    }
}

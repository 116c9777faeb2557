//! The pages of records and replays.

use super::{App, Command, Page, Request, opener, titled};
use crate::library::Place;
use crate::{Entry, Folder, Item, Menu, format_time};

const KEYS: &str = "Enter watch or resume   Delete delete   Esc back";

fn list(title: &str, items: Vec<Item>) -> Menu {
    let lead = if items.is_empty() { "None yet. Every game that you finish is kept." } else { "" };
    Menu { lead: lead.to_owned(), ..titled(title, items) }
}

fn game_item(label: String, entry: &Entry) -> Item {
    let command =
        if entry.place.folder == Folder::Saved { Command::Resume } else { Command::Watch };
    let apart = entry.apart.as_ref().map(|why| format!("({why}) ")).unwrap_or_default();
    let by = entry.player.as_ref().map(|player| format!(", by {player}")).unwrap_or_default();
    let hint = format!(
        "{} lines and {} pieces in {}{by}",
        entry.lines,
        entry.pieces,
        format_time(entry.time, false)
    );
    Item::new(label, command(entry.place.clone())).value(apart + &entry.headline()).hint(hint)
}

impl App {
    pub(super) fn records(&self) -> Menu {
        let items = self.library.records().into_iter().map(|table| {
            let title = table.category.title();
            let hint = format!("Games played: {}", table.games.len());
            opener(&title, Page::Best(title.clone())).value(table.games[0].headline()).hint(hint)
        });
        list("Records", items.collect())
    }

    pub(super) fn best(&self, title: &str) -> Menu {
        let records = self.library.records();
        let games = records
            .iter()
            .filter(|table| table.category.title() == title)
            .flat_map(|table| table.best());
        let items = (1..)
            .zip(games)
            .map(|(rank, entry)| game_item(format!("{rank:2}. {}", entry.short_date()), entry));
        Menu { keys: KEYS, ..list(title, items.collect()) }
    }

    pub(super) fn replays(&self) -> Menu {
        let item = |entry: &Entry| {
            game_item(format!("{}  {}", entry.short_date(), entry.category.title()), entry)
        };
        let mut menu = list("Replays", self.library.games().into_iter().map(item).collect());
        menu.items.splice(..0, self.page_item("Open a file", Command::Ask(Request::OpenReplay)));
        Menu { keys: KEYS, ..menu }
    }

    pub(super) fn delete(&self, place: &Place) -> Menu {
        let items = vec![
            Item::new("Keep it", Command::Back),
            Item::new("Delete it", Command::Delete(place.clone())),
        ];
        let game = self
            .library
            .entry(place)
            .map(|entry| format!("{}, {}. ", entry.category.title(), entry.headline()));
        Menu {
            lead: game.unwrap_or_default() + "Any record that it holds goes with it.",
            ..titled("Delete this game?", items)
        }
    }
}

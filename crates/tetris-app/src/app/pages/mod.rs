//! What each page of the menu shows.

mod editor;
mod game;
mod lists;
mod settings;

use super::{App, Command, Edit, Request, Surface};
use crate::library::Place;
use crate::{Action, Item, Key, Menu, Setting};

const KEYS: &str = "Up Down select   Enter choose   Esc back";

#[derive(Clone, Debug)]
pub(crate) enum Page {
    Home,
    NewGame,
    Versus,
    Pause,
    Results,
    Records,
    /// The best games under a category's title.
    Best(String),
    Replays,
    Delete(Place),
    Settings,
    /// One of the three sets.
    Keys(usize),
    Help,
    Editor,
}

fn opener(label: &str, page: Page) -> Item {
    Item::new(label, Command::Open(page))
}

fn titled(title: impl Into<String>, items: Vec<Item>) -> Menu {
    Menu { title: title.into(), items, keys: KEYS, ..Menu::default() }
}

impl App {
    pub(super) fn page(&self, page: &Page) -> Menu {
        match page {
            Page::Home => self.home(),
            Page::NewGame => self.new_game(),
            Page::Pause => self.paused(),
            Page::Results => self.results(),
            Page::Records => self.records(),
            Page::Best(title) => self.best(title),
            Page::Replays => self.replays(),
            Page::Delete(place) => self.delete(place),
            Page::Settings => self.settings_page(),
            Page::Keys(set) => self.keys(*set),
            Page::Versus => self.versus(),
            Page::Help => self.help(),
            Page::Editor => self.editor_page(),
        }
    }

    fn home(&self) -> Menu {
        let resume = self.library.newest_saved().map(|entry| {
            let hint = format!("{} at {}", entry.headline(), entry.short_date());
            Item::new("Resume", Command::Resume(entry.place.clone()))
                .value(entry.category.title())
                .hint(hint)
        });
        let [rules, mode] = [Setting::Rules, Setting::Mode]
            .map(|each| each.spec().values.text(self.settings.get(each)));
        let items = [
            Item::new("Play", Command::Start).value(format!("{rules} {mode}")),
            opener("New game", Page::NewGame).hint("Choose the mode, rule set, level and size"),
            opener("Versus", Page::Versus).hint("Against the bot, or a friend"),
        ];
        let items =
            resume.into_iter().chain(items).chain(self.editor_item("Board editor")).chain([
                opener("Records", Page::Records),
                opener("Replays", Page::Replays),
                opener("Settings", Page::Settings),
                opener("Help", Page::Help),
            ]);
        let items = items.chain(self.quit_item()).collect();
        Menu { is_home: true, keys: "Up Down select   Enter choose", ..titled("TETRIS", items) }
    }

    fn quit_item(&self) -> Option<Item> {
        (self.surface != Surface::Page)
            .then(|| Item::new("Quit", Command::Quit).shortcut(self.free_key('q')))
    }

    fn editor_item(&self, label: &str) -> Option<Item> {
        let is_practice = self.play.as_ref().is_none_or(|play| play.view().rules().undo);
        (is_practice && self.surface != Surface::Terminal)
            .then(|| Item::new(label, Command::Edit(Edit::Open)))
    }

    fn page_item(&self, label: &str, command: Command) -> Option<Item> {
        (self.surface == Surface::Page).then(|| Item::new(label, command))
    }

    /// A shortcut must not be a key that the player is steering with.
    fn free_key(&self, letter: char) -> Option<Key> {
        Some(Key::Char(letter))
            .filter(|&key| self.settings.bindings[0].action(key).is_none() && !self.steers(key))
    }

    fn help(&self) -> Menu {
        let keys = Action::all()
            .map(|action| (action.label().to_owned(), self.settings.bindings[0].text(action)));
        Menu {
            lead: "Fill rows to clear them. Four at once, T-spins and combos score most."
                .to_owned(),
            facts: keys.collect(),
            ..titled(
                "Help",
                vec![opener("Change keys", Page::Keys(0)), Item::new("Back", Command::Back)],
            )
        }
    }
}

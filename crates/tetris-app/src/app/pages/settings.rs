//! The pages that change settings.

use tetris_core::Mode;
use tetris_core::rules::Preset;

use super::{App, Command, Page, Request, Surface, opener, titled};
use crate::bindings::KEY_SETS;
use crate::{Action, Item, Menu, Opponent, Setting, Settings};

const KEYS: &str = "Up Down select   Left Right change   Esc back";
const GAME_KEYS: &str = "Left Right change   Enter choose   Esc back";
const NO_RELEASES: &str = "This terminal reports no key releases, so the first four have no effect: your keyboard's own repeat rate applies.";

impl App {
    pub(super) fn new_game(&self) -> Menu {
        let game = self
            .settings
            .game()
            .choose(Mode::Marathon)
            .map(|choice| choice.setup.rules)
            .unwrap_or_default();
        let mode = match Mode::ALL[self.settings.get(Setting::Mode) as usize] {
            Mode::Marathon => "Play to the rule set's own goal, for the highest score",
            Mode::Sprint => "Clear 40 lines as fast as you can",
            Mode::Ultra => "Score all you can in two minutes",
            Mode::Dig => "Clear the garbage as fast as you can",
            Mode::Practice => "No gravity and no clock, with undo",
            _ => "Play for as long as you last",
        };
        let items = vec![
            Item::new("Start", Command::Start),
            self.setting(Setting::Mode).hint(mode),
            self.setting(Setting::Rules)
                .hint(Preset::ALL[self.settings.get(Setting::Rules) as usize].summary()),
            self.setting(Setting::Level).value(game.levels.start.to_string()),
            self.setting(Setting::Width).value(game.width.to_string()),
            self.setting(Setting::Height).value(game.height.to_string()),
        ];
        Menu { keys: GAME_KEYS, ..titled("New game", items) }
    }

    pub(super) fn versus(&self) -> Menu {
        let mut items = vec![
            Item::new("Start", Command::StartVersus),
            self.setting(Setting::Opponent),
            self.setting(Setting::Rules),
        ];
        if self.settings.versus().versus == Some(Opponent::Friend) {
            items.extend([
                opener("Left player's keys", Page::Keys(1)),
                opener("Right player's keys", Page::Keys(2)),
            ]);
        }
        let lead = "Your clears send garbage, after cancelling any that is coming.".to_owned();
        Menu { lead, keys: GAME_KEYS, ..titled("Versus", items) }
    }

    pub(super) fn settings_page(&self) -> Menu {
        let has_window = self.surface != Surface::Terminal;
        let is_shown =
            |path: &str| !path.starts_with("game.") && (has_window || !path.starts_with("window."));
        let shown = Setting::ALL.iter().filter(|setting| is_shown(setting.spec().path));
        let full_screen = has_window
            .then(|| Item::new("Full screen", Command::Ask(Request::FullScreen)).value("F11"));
        let file = format!("All is kept in {}", Settings::locate(self.library.storage()));
        let keys = opener("Keys", Page::Keys(0)).value(self.key_set()).hint(file);
        let lead = match self.play {
            _ if !self.sees_releases => NO_RELEASES,
            Some(_) => "The first four apply from the next game.",
            None => "",
        };
        let items =
            shown.map(|&setting| self.setting(setting)).chain(full_screen).chain([keys]).collect();
        Menu { lead: lead.to_owned(), keys: KEYS, ..titled("Settings", items) }
    }

    pub(super) fn keys(&self, set: usize) -> Menu {
        let named = Item::new("key set", Command::KeySet)
            .value(self.key_set())
            .hint("Replaces all the keys below");
        let actions = Action::of_set(set).map(|action| {
            let item = Item::new(action.label(), Command::Rebind(action));
            match self.awaited_key {
                Some((awaited, _)) if awaited == action => {
                    item.value("press a key").hint("Esc cancels")
                }
                _ => item.value(self.settings.bindings[set].text(action)),
            }
        });
        let keys = "Enter replace   Right add a key   Left remove one   Esc back";
        let title = ["Keys", "The left player's keys", "The right player's keys"][set];
        Menu {
            keys,
            ..titled(title, (set == 0).then_some(named).into_iter().chain(actions).collect())
        }
    }

    fn key_set(&self) -> &'static str {
        self.settings.bindings[0].set_index().map_or("your own", |index| KEY_SETS[index])
    }

    fn setting(&self, setting: Setting) -> Item {
        let spec = setting.spec();
        Item::new(spec.label, Command::Adjust(setting))
            .value(spec.values.text(self.settings.get(setting)))
            .hint(spec.about)
    }
}

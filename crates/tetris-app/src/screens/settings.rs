//! The settings.

use super::items::opener;
use super::{Command, Context, Item, Keys, Menu, Screen, items};
use crate::input::bindings::Player;
use crate::present::{Request, Surface};
use crate::settings::{Settings, setting};

const NO_RELEASES: &str = "This terminal reports no key releases, so the first five have no effect. For speed, bind keys that go to a wall.";

#[derive(Debug)]
pub(crate) struct SettingsMenu;

impl Screen for SettingsMenu {
    /// Saves the settings unchanged, which creates the file so that the player can edit it.
    fn on_opening(&self, context: &Context) -> Command {
        Command::ChangeSettings(Box::new(context.settings.clone()))
    }

    fn menu(&self, context: &Context) -> Option<Menu> {
        let has_window = context.surface != Surface::Terminal;
        let is_shown =
            |path: &str| !path.starts_with("game.") && (has_window || !path.starts_with("window."));
        let shown = setting::ALL.into_iter().filter(|setting| is_shown(setting.path));
        let full_screen = has_window
            .then(|| Item::new("Full screen", Command::Ask(Request::FullScreen)).keys("F11"));
        let keys = opener("Keys", Keys::of(Player::Solo))
            .value(context.settings.keys.of(Player::Solo).set_name())
            .hint(format!("All is kept in {}", Settings::locate(context.library.storage())));
        let lead = match context.game() {
            _ if !context.sees_releases => NO_RELEASES,
            Some(_) => "The first five apply from the next game.",
            None => "",
        };
        // "Keys" comes straight after the handling settings, so it is visible without scrolling.
        let (handling, others): (Vec<_>, Vec<_>) =
            shown.partition(|setting| setting.path.starts_with("handling."));
        let [handling, others] = [handling, others]
            .map(|some| some.into_iter().map(|setting| items::setting(setting, context)));
        let items = handling.chain([keys]).chain(others).chain(full_screen);
        Some(
            Menu::new("Settings", items)
                .lead(lead)
                .key_help("Up Down select   Left Right change   Esc back"),
        )
    }
}

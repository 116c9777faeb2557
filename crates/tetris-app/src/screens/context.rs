//! The state that screens share, which outlives any one screen. Screens can only read it.

use crate::input::{Action, Key};
use crate::library::Library;
use crate::library::drafts::Drafts;
use crate::library::notebook::Notebook;
use crate::play::{Keeper, Session};
use crate::present::Surface;
use crate::settings::Settings;

#[derive(Debug)]
pub(crate) struct Context {
    pub surface: Surface,
    pub settings: Settings,
    /// The settings as they were when the program started.
    pub settings_at_start: Settings,
    pub library: Library,
    pub keeper: Keeper,
    pub drafts: Drafts,
    pub notebook: Notebook,
    /// Whether the keyboard reports key releases.
    pub sees_releases: bool,
    pub has_seen_a_touch: bool,
    /// Whether a key or a gamepad's button has been pressed.
    pub has_seen_a_key: bool,
}

impl Context {
    /// Whether the player has touched the screen, and has used neither a keyboard nor a gamepad.
    pub fn is_touch_only(&self) -> bool {
        self.has_seen_a_touch && !self.has_seen_a_key
    }

    pub fn game(&self) -> Option<&Session> {
        self.keeper.session()
    }

    pub fn has_two_players(&self) -> bool {
        self.game().is_some_and(Session::has_two_players)
    }

    /// The seat that a key controls during play, and its action.
    pub fn action(&self, key: Key) -> Option<(usize, Action)> {
        self.settings.keys.action(key, self.has_two_players())
    }

    /// Whether a key moves the piece in play.
    pub fn steers(&self, key: Key) -> bool {
        self.action(key).is_some_and(|(_, action)| action.steers())
    }
}

//! The read-only state that a screen can see.

use crate::input::{Action, Key};
use crate::library::Library;
use crate::library::drafts::Drafts;
use crate::library::notebook::Notebook;
use crate::play::{Keeper, Session};
use crate::present::Surface;
use crate::settings::Settings;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Context<'a> {
    pub surface: Surface,
    pub settings: &'a Settings,
    /// The settings as they were when the program started.
    pub settings_at_start: &'a Settings,
    pub library: &'a Library,
    pub keeper: &'a Keeper,
    pub drafts: &'a Drafts,
    pub notebook: &'a Notebook,
    /// Whether the keyboard reports key releases.
    pub sees_releases: bool,
    /// Whether the player has touched the screen, and has used neither a keyboard nor a gamepad.
    pub is_touch_only: bool,
}

impl<'a> Context<'a> {
    pub fn game(&self) -> Option<&'a Session> {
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

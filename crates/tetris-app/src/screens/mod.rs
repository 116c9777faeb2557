//! One file for each screen. A screen describes itself as a menu or a scene, and turns input into a
//! [`Command`]. It changes only its own state.
//!
//! To add a screen, write its file and implement [`Screen`] there.

mod command;
mod context;
mod items;
mod menu;
mod navigation;

mod best_games;
mod clear_drills;
mod confirm_delete;
mod confirm_import;
mod drill;
mod editor;
mod game_charts;
mod help;
mod home;
mod keys;
mod new_game;
mod not_saved;
mod own_board;
mod paused;
mod playing;
mod records;
mod replays;
mod results;
mod settings;
mod train;
mod versus;
mod viewer;
mod watch;

use std::any::Any;
use std::fmt::Debug;
use std::time::Duration;

pub(crate) use best_games::BestGames;
pub(crate) use clear_drills::ClearDrills;
pub(crate) use command::{Command, Destination};
pub(crate) use confirm_delete::ConfirmDelete;
pub(crate) use confirm_import::ConfirmImport;
pub(crate) use context::Context;
pub(crate) use drill::Drill;
pub(crate) use editor::Editor;
pub(crate) use game_charts::GameCharts;
pub(crate) use help::Help;
pub(crate) use home::Home;
pub(crate) use keys::Keys;
pub use menu::{Item, Menu};
pub(crate) use navigation::menu_control;
pub(crate) use new_game::NewGame;
pub(crate) use not_saved::NotSaved;
pub(crate) use own_board::OwnBoard;
pub(crate) use paused::Paused;
pub(crate) use playing::Playing;
pub(crate) use records::Records;
pub(crate) use replays::Replays;
pub(crate) use results::Results;
pub(crate) use settings::SettingsMenu;
pub(crate) use train::Train;
pub(crate) use versus::Versus;
pub(crate) use viewer::Viewer;
pub(crate) use watch::Watch;

use crate::input::{Action, EditorControl, Key, KeyEvent, ReplayControl};
use crate::present::Scene;

/// Any input to a screen, other than using one of its menu items.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ScreenInput<'a> {
    Key(KeyEvent),
    /// A gamepad button outside play, given as the key with the same effect. It cannot be bound to
    /// an action.
    PadKey(Key),
    /// A gamepad's or a touch screen's button in play, with the number of its player.
    Button(usize, Action, KeyEvent),
    Replay(ReplayControl),
    Editor(EditorControl),
    Paste(&'a str),
    Text(&'a str),
    /// The whole new text of the selected field, in answer to `Request::EditText`.
    EditedText(&'a str),
}

/// The behaviour of a screen. Most screens implement only `menu`.
pub(crate) trait Screen: Any + Debug {
    fn menu(&self, _: &Context) -> Option<Menu> {
        None
    }

    /// The scene to draw. With `None`, the scene of the screen below is drawn.
    fn scene<'a>(&'a self, _: &'a Context) -> Option<Scene<'a>> {
        None
    }

    /// A command to run before the screen is shown.
    fn on_opening(&self, _: &Context) -> Command {
        Command::Nothing
    }

    /// Handles an item of the menu. Only a screen with [its own items](Item::own) needs this.
    fn use_item(&mut self, item: Item, how: ItemUse, context: &Context) -> Command {
        items::command_of(item, how, context)
    }

    /// What Esc does.
    fn back(&mut self) -> Command {
        Command::Close
    }

    /// Handles an input. Returning `None` passes a key on to menu navigation. `selected` is the
    /// index of the selected item.
    fn input(&mut self, _: ScreenInput<'_>, _selected: usize, _: &Context) -> Option<Command> {
        None
    }

    /// Whether the screen is waiting for a key to bind, and so needs every key untranslated.
    fn awaits_any_key(&self) -> bool {
        false
    }

    /// Whether the player controls a piece on this screen.
    fn takes_buttons(&self) -> bool {
        false
    }

    /// Whether letters are text while this item is selected.
    fn takes_text(&self, _selected: usize) -> bool {
        false
    }

    /// Advances an animated screen to `now`.
    fn catch_up(&mut self, _now: Duration) -> Option<Command> {
        None
    }

    fn next_change(&self) -> Option<Duration> {
        None
    }

    /// Stops any animation, because the player cannot be watching.
    fn pause(&mut self) {}
}

impl dyn Screen {
    pub fn is<S: Screen>(&self) -> bool {
        (self as &dyn Any).is::<S>()
    }
}

/// What is done to one item of a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ItemUse {
    Choose,
    Step { up: bool },
    Delete,
}

impl ItemUse {
    /// Whether a value should go up. Choosing an adjustable item steps it up.
    pub fn is_up(self) -> bool {
        self != Self::Step { up: false }
    }
}

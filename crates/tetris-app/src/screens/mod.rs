//! One file for each screen. A screen describes itself as a menu or a scene, and turns input into a
//! [`Command`]. It changes only its own state.
//!
//! To add a screen, write its file, implement [`ScreenLogic`] there, and add it to `screens!`
//! below.

mod command;
mod context;
mod items;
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

use std::time::Duration;

pub(crate) use command::Command;
pub(crate) use context::Context;
pub(crate) use navigation::menu_control;

use crate::input::{Action, EditorControl, Key, KeyEvent, ReplayControl};
use crate::present::{Menu, Scene};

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

/// The behaviour of a screen. Most screens implement only `menu` and `choose`.
pub(crate) trait Show {
    /// The data attached to each menu item. Use [`Command`] if choosing an item simply runs a
    /// command.
    type Row;

    fn menu(&self, _: &Context<'_>) -> Option<Menu<Self::Row>> {
        None
    }

    /// The scene to draw. With `None`, the scene of the screen below is drawn.
    fn scene<'a>(&'a self, _: &Context<'a>) -> Option<Scene<'a>> {
        None
    }

    /// A command to run before the screen is shown.
    fn on_opening(&self, _: &Context<'_>) -> Command {
        Command::Nothing
    }

    fn choose(&mut self, row: Self::Row, context: &Context<'_>) -> Command;

    /// Changes an item's value by a step, up if `true`.
    fn step(&mut self, _: Self::Row, _up: bool, _: &Context<'_>) -> Command {
        Command::Nothing
    }

    fn delete(&mut self, _: Self::Row, _: &Context<'_>) -> Command {
        Command::Nothing
    }

    /// What Esc does.
    fn back(&mut self) -> Command {
        Command::Close
    }

    /// Handles an input. Returning `None` passes a key on to menu navigation. `selected` is the
    /// index of the selected item.
    fn input(&mut self, _: ScreenInput<'_>, _selected: usize, _: &Context<'_>) -> Option<Command> {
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

/// Declares [`Screen`], and `with_screen!` to call the same code on whichever variant it is.
macro_rules! screens {
    ($($module:ident::$name:ident,)+) => {
        $(pub(crate) use $module::$name;)+

        #[derive(Clone, Debug)]
        pub(crate) enum Screen {
            $($name(Box<$name>),)+
        }

        $(impl From<$name> for Screen {
            fn from(screen: $name) -> Self {
                Self::$name(Box::new(screen))
            }
        })+

        macro_rules! with_screen {
            ($value:expr, $screen:ident => $code:expr) => {
                match $value {
                    $(Screen::$name($screen) => $code,)+
                }
            };
        }
    };
}

screens! {
    best_games::BestGames,
    clear_drills::ClearDrills,
    confirm_delete::ConfirmDelete,
    confirm_import::ConfirmImport,
    drill::Drill,
    editor::Editor,
    game_charts::GameCharts,
    help::Help,
    home::Home,
    keys::Keys,
    new_game::NewGame,
    not_saved::NotSaved,
    own_board::OwnBoard,
    paused::Paused,
    playing::Playing,
    records::Records,
    replays::Replays,
    results::Results,
    settings::SettingsMenu,
    train::Train,
    versus::Versus,
    viewer::Viewer,
    watch::Watch,
}

/// What is done to one item of a menu.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ItemUse {
    Choose,
    Step { up: bool },
    Delete,
}

impl Screen {
    pub fn menu(&self, context: &Context<'_>) -> Option<Menu> {
        with_screen!(self, screen => screen.menu(context).map(Menu::without_rows))
    }

    pub fn scene<'a>(&'a self, context: &Context<'a>) -> Option<Scene<'a>> {
        with_screen!(self, screen => screen.scene(context))
    }

    pub fn on_opening(&self, context: &Context<'_>) -> Command {
        with_screen!(self, screen => screen.on_opening(context))
    }

    pub fn use_item(&mut self, index: usize, how: ItemUse, context: &Context<'_>) -> Command {
        with_screen!(self, screen => use_item(&mut **screen, index, how, context))
    }

    pub fn back(&mut self) -> Command {
        with_screen!(self, screen => screen.back())
    }

    pub fn input(
        &mut self,
        input: ScreenInput<'_>,
        selected: usize,
        context: &Context<'_>,
    ) -> Option<Command> {
        with_screen!(self, screen => screen.input(input, selected, context))
    }

    pub fn awaits_any_key(&self) -> bool {
        with_screen!(self, screen => screen.awaits_any_key())
    }

    pub fn takes_buttons(&self) -> bool {
        with_screen!(self, screen => screen.takes_buttons())
    }

    pub fn takes_text(&self, selected: usize) -> bool {
        with_screen!(self, screen => screen.takes_text(selected))
    }

    pub fn catch_up(&mut self, now: Duration) -> Option<Command> {
        with_screen!(self, screen => screen.catch_up(now))
    }

    pub fn next_change(&self) -> Option<Duration> {
        with_screen!(self, screen => screen.next_change())
    }

    pub fn pause(&mut self) {
        with_screen!(self, screen => screen.pause());
    }
}

fn use_item(screen: &mut impl Show, index: usize, how: ItemUse, context: &Context<'_>) -> Command {
    let Some(item) = screen.menu(context).and_then(|menu| menu.items.into_iter().nth(index)) else {
        return Command::Nothing;
    };
    match how {
        ItemUse::Choose => screen.choose(item.row, context),
        ItemUse::Step { up } if item.is_adjustable => screen.step(item.row, up, context),
        ItemUse::Delete if item.is_deletable => screen.delete(item.row, context),
        _ => Command::Nothing,
    }
}

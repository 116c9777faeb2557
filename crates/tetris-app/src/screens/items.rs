//! Menu items that several screens have.

use super::navigation::is_reserved;
use super::{Command, Context, Editor, Screen};
use crate::input::bindings::Player;
use crate::input::{Action, Key};
use crate::library::Entry;
use crate::play::{Leaving, Opening};
use crate::present::{Item, Surface, format_time};
use crate::settings::setting::Setting;

/// An item that opens another screen.
pub(super) fn opener(label: &str, screen: impl Into<Screen>) -> Item<Command> {
    Item::new(label, Command::open(screen))
}

/// Makes the action's first bound key that menus can spare the item's shortcut.
pub(super) fn with_key_of(
    action: Action,
    item: Item<Command>,
    context: &Context<'_>,
) -> Item<Command> {
    let keys = context.settings.keys.of(Player::Solo).keys(action);
    item.shortcut(keys.iter().copied().find(|&key| !is_reserved(key)))
}

/// A letter for a shortcut, unless the player has bound it.
pub(super) fn free_key(letter: char, context: &Context<'_>) -> Option<Key> {
    let is_bound =
        |key| context.settings.keys.of(Player::Solo).action(key).is_some() || context.steers(key);
    Some(Key::Char(letter)).filter(|&key| !is_bound(key))
}

/// The Quit item. `None` in a browser, where a page cannot quit.
pub(super) fn quit(context: &Context<'_>) -> Option<Item<Command>> {
    (context.surface != Surface::Browser)
        .then(|| Item::new("Quit", Command::Quit).shortcut(free_key('q', context)))
}

pub(super) fn restart(label: &str, context: &Context<'_>) -> Option<Item<Command>> {
    let item = Item::new(label, Command::restart_as(context.game()?.choice.again()));
    Some(with_key_of(Action::Restart, item, context))
}

/// Goes back to the game that was given up for this one.
pub(super) fn undo_restart(context: &Context<'_>) -> Option<Item<Command>> {
    let opening = Opening::Stored(context.keeper.given_up()?.clone());
    Some(Item::new("Undo the restart", Command::Begin(opening, Leaving::GivingUp)))
}

/// The item that opens the board editor. `None` in a terminal, and during any game but practice.
pub(super) fn editor(label: &str, context: &Context<'_>) -> Option<Item<Command>> {
    let is_practice = context.game().is_none_or(|game| game.view().rules().undo);
    (is_practice && context.surface != Surface::Terminal).then(|| opener(label, Editor::default()))
}

/// A row of a list of games. Choosing it shows the replay, or with `resumes`, goes on with a game
/// that has not ended.
pub(super) fn game(label: String, entry: &Entry, resumes: bool) -> Item<Command> {
    let command = if resumes && entry.can_resume {
        Command::resume(&entry.place)
    } else {
        Command::Watch(entry.place.clone())
    };
    // A duel's title already says that it is one.
    let apart = entry.apart.as_ref().filter(|why| entry.duel.is_none() || *why != "versus");
    let apart = apart.map(|why| format!("({why}) ")).unwrap_or_default();
    let by = entry.player.as_ref().map(|player| format!(", by {player}")).unwrap_or_default();
    let hint = format!(
        "{} lines and {} pieces in {}{by}",
        entry.lines,
        entry.pieces,
        format_time(entry.time, false)
    );
    Item {
        is_deletable: true,
        ..Item::new(label, command).value(apart + &entry.headline()).hint(hint)
    }
}

/// Asks before deleting the game of a row that [`game`] made.
pub(super) fn delete_game(row: Command) -> Command {
    match row {
        Command::Watch(place) | Command::Begin(Opening::Stored(place), _) => {
            Command::open(super::ConfirmDelete(place))
        }
        _ => Command::Nothing,
    }
}

/// A row of a screen that changes settings.
#[derive(Debug)]
pub(crate) enum SettingRow {
    Setting(&'static Setting),
    Other(Command),
}

impl SettingRow {
    pub(super) fn item(setting: &'static Setting, context: &Context<'_>) -> Item<Self> {
        Item::new(setting.label, Self::Setting(setting))
            .adjustable(setting.shown(context.settings))
            .hint(setting.about)
    }

    /// The row's command. For a setting, that steps its value up or down.
    pub(super) fn command(self, up: bool, context: &Context<'_>) -> Command {
        match self {
            Self::Setting(setting) => {
                let stepped = setting.stepped(context.settings, context.settings_at_start, up);
                Command::ChangeSettings(Box::new(stepped))
            }
            Self::Other(command) => command,
        }
    }
}

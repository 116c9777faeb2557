//! Menu items that several screens have.

use super::menu::Effect;
use super::navigation::is_reserved;
use super::{Command, Context, Destination, Editor, Item, ItemUse, Screen};
use crate::input::bindings::Player;
use crate::input::{Action, Key};
use crate::library::Entry;
use crate::play::{Leaving, Opening};
use crate::present::{Surface, format_time};
use crate::settings::setting::Setting;

/// An item that opens another screen.
pub(super) fn opener(label: &str, screen: impl Screen) -> Item {
    Item::new(label, Command::open(screen))
}

/// Makes the action's first bound key that menus can spare the item's shortcut.
pub(super) fn with_key_of(action: Action, item: Item, context: &Context) -> Item {
    let keys = context.settings.keys.of(Player::Solo).keys(action);
    item.shortcut(keys.iter().copied().find(|&key| !is_reserved(key)))
}

/// A letter for a shortcut, unless the player has bound it.
pub(super) fn free_key(letter: char, context: &Context) -> Option<Key> {
    let is_bound =
        |key| context.settings.keys.of(Player::Solo).action(key).is_some() || context.steers(key);
    Some(Key::Char(letter)).filter(|&key| !is_bound(key))
}

/// The Quit item. `None` in a browser, where a page cannot quit.
pub(super) fn quit(context: &Context) -> Option<Item> {
    (context.surface != Surface::Browser)
        .then(|| Item::new("Quit", Command::Go(Destination::Exit)).shortcut(free_key('q', context)))
}

pub(super) fn restart(label: &str, context: &Context) -> Option<Item> {
    let item = Item::new(label, Command::restart_as(context.game()?.choice.again()));
    Some(with_key_of(Action::Restart, item, context))
}

/// Goes back to the game that was given up for this one.
pub(super) fn undo_restart(context: &Context) -> Option<Item> {
    let opening = Opening::Stored(context.keeper.given_up()?.clone());
    Some(Item::new("Undo the restart", Command::Go(Destination::Game(opening, Leaving::GivingUp))))
}

/// The item that opens the board editor. `None` in a terminal, and during any game but practice.
pub(super) fn editor(label: &str, context: &Context) -> Option<Item> {
    let is_practice = context.game().is_none_or(|game| game.view().rules().undo);
    (is_practice && context.surface != Surface::Terminal).then(|| opener(label, Editor::default()))
}

/// A row of a list of games. Choosing it shows the replay, or with `resumes`, goes on with a game
/// that has not ended.
pub(super) fn game(label: String, entry: &Entry, resumes: bool) -> Item {
    let command = if resumes && entry.can_resume {
        Command::resume(&entry.place)
    } else {
        Command::Watch(entry.place.clone())
    };
    // A duel's title already says that it is one.
    let why_no_record =
        entry.why_no_record.as_ref().filter(|why| entry.duel.is_none() || *why != "versus");
    let why_no_record = why_no_record.map(|why| format!("({why}) ")).unwrap_or_default();
    let by = entry.player.as_ref().map(|player| format!(", by {player}")).unwrap_or_default();
    let hint = format!(
        "{} lines and {} pieces in {}{by}",
        entry.lines,
        entry.pieces,
        format_time(entry.time, false)
    );
    Item {
        is_deletable: true,
        ..Item::new(label, command).value(why_no_record + &entry.headline()).hint(hint)
    }
}

/// A row that shows a setting and changes it.
pub(super) fn setting(setting: &'static Setting, context: &Context) -> Item {
    Item::with_effect(setting.label, Effect::Step(setting))
        .adjustable(setting.shown(&context.settings))
        .hint(setting.about)
}

/// The command for an item that runs one or steps a setting. Deleting a row that [`game`] made asks
/// first.
pub(super) fn command_of(item: Item, how: ItemUse, context: &Context) -> Command {
    match (item.effect, how) {
        (
            Effect::Run(
                Command::Watch(place) | Command::Go(Destination::Game(Opening::Stored(place), _)),
            ),
            ItemUse::Delete,
        ) => Command::open(super::ConfirmDelete(place)),
        (Effect::Run(command), ItemUse::Choose) => command,
        (Effect::Step(setting), _) => {
            let stepped =
                setting.stepped(&context.settings, &context.settings_at_start, how.is_up());
            Command::ChangeSettings(Box::new(stepped))
        }
        _ => Command::Nothing,
    }
}

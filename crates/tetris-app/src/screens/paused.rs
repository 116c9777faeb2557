//! The menu over a game that is paused.

use super::items::{self, opener, with_key_of};
use super::navigation::is_reserved;
use super::not_saved::make_room;
use super::{Command, Context, Destination, Help, Item, Menu, Screen, ScreenInput, SettingsMenu};
use crate::input::Action;
use crate::play::handling_note;

#[derive(Debug)]
pub(crate) struct Paused;

impl Screen for Paused {
    fn menu(&self, context: &Context) -> Option<Menu> {
        let items = [
            Some(with_key_of(Action::Pause, Item::new("Resume", Command::Continue), context)),
            items::restart("Restart", context),
            items::undo_restart(context),
            items::editor("Edit the board", context),
            context.keeper.is_failing().then(make_room),
            Some(opener("Settings", SettingsMenu)),
            Some(opener("Help", Help)),
            Some(Item::new("Save and leave", Command::Go(Destination::Home))),
            items::quit(context),
        ];
        let note = handling_note(context.game()?, &context.settings);
        Some(
            Menu::new("PAUSED", items.into_iter().flatten())
                .lead(note.unwrap_or_default())
                .dialog(),
        )
    }

    fn back(&mut self) -> Command {
        Command::Continue
    }

    fn input(&mut self, input: ScreenInput<'_>, _: usize, context: &Context) -> Option<Command> {
        let ScreenInput::Key(event) = input else { return None };
        (event.is_fresh()
            && !is_reserved(event.key)
            && context.action(event.key)?.1 == Action::Pause)
            .then_some(Command::Continue)
    }
}

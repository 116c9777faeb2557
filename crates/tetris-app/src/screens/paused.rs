//! The menu over a game that is paused.

use super::items::{self, opener, with_key_of};
use super::navigation::is_reserved;
use super::not_saved::make_room;
use super::{Command, Context, Help, ScreenInput, SettingsMenu, Show};
use crate::input::Action;
use crate::play::handling_note;
use crate::present::{Item, Menu};

#[derive(Clone, Debug)]
pub(crate) struct Paused;

impl Show for Paused {
    type Row = Command;

    fn menu(&self, context: &Context<'_>) -> Option<Menu<Command>> {
        let items = [
            Some(with_key_of(Action::Pause, Item::new("Resume", Command::Continue), context)),
            items::restart("Restart", context),
            items::undo_restart(context),
            items::editor("Edit the board", context),
            context.keeper.is_failing().then(make_room),
            Some(opener("Settings", SettingsMenu)),
            Some(opener("Help", Help)),
            Some(Item::new("Save and leave", Command::GoHome)),
            items::quit(context),
        ];
        let note = handling_note(context.game()?, context.settings);
        Some(
            Menu::new("PAUSED", items.into_iter().flatten())
                .lead(note.unwrap_or_default())
                .dialog(),
        )
    }

    fn choose(&mut self, command: Command, _: &Context<'_>) -> Command {
        command
    }

    fn back(&mut self) -> Command {
        Command::Continue
    }

    fn input(
        &mut self,
        input: ScreenInput<'_>,
        _: usize,
        context: &Context<'_>,
    ) -> Option<Command> {
        let ScreenInput::Key(event) = input else { return None };
        (event.is_fresh()
            && !is_reserved(event.key)
            && context.action(event.key)?.1 == Action::Pause)
            .then_some(Command::Continue)
    }
}

//! How to play, with the keys of whoever is playing.

use super::items::opener;
use super::{Command, Context, Keys, Show};
use crate::input::bindings::Player;
use crate::present::{Item, Menu};

#[derive(Clone, Debug)]
pub(crate) struct Help;

impl Show for Help {
    type Row = Command;

    fn menu(&self, context: &Context<'_>) -> Option<Menu<Command>> {
        let (lead, mut items) = if context.has_two_players() {
            let left = opener("Change the left player's keys", Keys::of(Player::Left));
            let right = opener("Change the right player's keys", Keys::of(Player::Right));
            ("The left player's keys come first, and then the right player's.", vec![left, right])
        } else {
            let change = opener("Change keys", Keys::of(Player::Solo));
            ("Fill rows to clear them. Four at once, T-spins and combos score most.", vec![change])
        };
        items.push(Item::new("Back", Command::Close));
        Some(
            Menu::new("Help", items)
                .lead(lead)
                .facts(context.settings.keys.help(None, context.has_two_players())),
        )
    }

    fn choose(&mut self, command: Command, _: &Context<'_>) -> Command {
        command
    }
}

//! How to play, with the keys or the touch buttons of whoever is playing.

use super::items::opener;
use super::{Command, Context, Item, Keys, Menu, Screen};
use crate::input::bindings::Player;
use crate::present::touch::TOUCH_BUTTONS;

#[derive(Debug)]
pub(crate) struct Help;

impl Screen for Help {
    fn menu(&self, context: &Context) -> Option<Menu> {
        let back = Item::new("Back", Command::Close);
        if context.is_touch_only() {
            let buttons = TOUCH_BUTTONS.map(|(action, text)| (action.label(), text.to_owned()));
            let lead = "Fill rows to clear them. Tap the buttons at the bottom, or keep a finger \
                        on an arrow to slide. Undo, redo and hint are for practice.";
            return Some(Menu::new("Help", [back]).lead(lead).facts(buttons));
        }
        let (lead, mut items) = if context.has_two_players() {
            let left = opener("Change the left player's keys", Keys::of(Player::Left));
            let right = opener("Change the right player's keys", Keys::of(Player::Right));
            ("The left player's keys come first, and then the right player's.", vec![left, right])
        } else {
            let change = opener("Change keys", Keys::of(Player::Solo));
            ("Fill rows to clear them. Four at once, T-spins and combos score most.", vec![change])
        };
        items.push(back);
        Some(
            Menu::new("Help", items)
                .lead(lead)
                .facts(context.settings.keys.help(None, context.has_two_players())),
        )
    }
}

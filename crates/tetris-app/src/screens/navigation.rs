//! The keys that navigate every menu.

use super::Menu;
use super::context::Context;
use crate::input::{Key, KeyEvent, MenuControl, step_wrapping};

const ITEMS_IN_A_PAGE: usize = 10;

/// Whether a menu cannot be used without this key. It then never acts as a shortcut, whatever the
/// player has bound it to.
pub(super) fn is_reserved(key: Key) -> bool {
    [Key::UP, Key::DOWN, Key::ENTER].contains(&key)
}

pub(crate) fn menu_control(event: KeyEvent, menu: &Menu, context: &Context) -> Option<MenuControl> {
    let (key, selected, count) = (event.key, menu.selected, menu.items.len().max(1));
    let shortcut = menu.items.iter().position(|item| item.shortcut == Some(key));
    Some(match key {
        _ if let Some(index) = shortcut.filter(|_| event.is_fresh()) => MenuControl::Choose(index),
        Key::UP | Key::Char('k' | 'w') => {
            MenuControl::Select(step_wrapping(selected, count, false))
        }
        Key::DOWN | Key::Char('j' | 's') | Key::Named("Tab") => {
            MenuControl::Select(step_wrapping(selected, count, true))
        }
        Key::Named("PageUp") => MenuControl::Select(selected.saturating_sub(ITEMS_IN_A_PAGE)),
        Key::Named("PageDown") => MenuControl::Select((selected + ITEMS_IN_A_PAGE).min(count - 1)),
        Key::Named("Home") => MenuControl::Select(0),
        Key::Named("End") => MenuControl::Select(count - 1),
        Key::LEFT | Key::Char('h' | 'a') => MenuControl::Step(selected, false),
        Key::RIGHT | Key::Char('l' | 'd') => MenuControl::Step(selected, true),
        _ if !event.is_fresh() => return None,
        // A held hard drop would go on to choose "Retry", and hide the results.
        Key::SPACE if menu.is_dialog => return None,
        Key::ENTER | Key::SPACE => MenuControl::Choose(selected),
        Key::ESCAPE | Key::Named("Backspace") => MenuControl::Back,
        Key::Char('q') if !context.steers(key) => MenuControl::Back,
        Key::Named("Delete") => MenuControl::Delete(selected),
        _ => return None,
    })
}

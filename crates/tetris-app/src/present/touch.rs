//! The buttons of a touch screen.

use tetris_core::Button;

use crate::input::Action;

/// Each action that has a button, and the text on that button.
pub(crate) const TOUCH_BUTTONS: [(Action, &str); 12] = [
    (Action::Button(Button::Left), "←"),
    (Action::Button(Button::Right), "→"),
    (Action::Button(Button::SoftDrop), "↓"),
    (Action::Button(Button::HardDrop), "⇓"),
    (Action::Button(Button::Clockwise), "↻"),
    (Action::Button(Button::Anticlockwise), "↺"),
    (Action::Button(Button::HalfTurn), "180"),
    (Action::Button(Button::Hold), "hold"),
    (Action::Undo, "undo"),
    (Action::Redo, "redo"),
    (Action::Hint, "hint"),
    (Action::Pause, "Pause"),
];

/// The text on an action's touch button, if it has one.
pub fn touch_label(action: Action) -> Option<&'static str> {
    TOUCH_BUTTONS.iter().find(|(known, _)| *known == action).map(|&(_, text)| text)
}

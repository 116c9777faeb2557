//! What a player can do, by keyboard, gamepad, mouse or touch, and the guards against slips.

pub(crate) mod bindings;
mod controls;
pub(crate) mod guard;
mod key;
pub(crate) mod steering;

pub use bindings::Action;
pub use controls::{EditorControl, MenuControl, ReplayControl};
pub use key::{Key, KeyEvent, Motion};

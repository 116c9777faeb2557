//! Input from keyboard, gamepad, mouse and touch, and the filters that ignore accidental presses.

pub(crate) mod bindings;
mod controls;
pub(crate) mod guard;
pub(crate) mod held_drop;
mod key;
pub(crate) mod steering;
mod wrapping;

pub use bindings::Action;
pub use controls::{EditorControl, MenuControl, ReplayControl};
pub use key::{Key, KeyEvent, KeyPhase};
pub(crate) use wrapping::step_wrapping;

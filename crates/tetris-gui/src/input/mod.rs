//! Keys, gamepads and fingers.

#[cfg(any(feature = "devices", not(target_os = "linux")))]
pub mod gamepads;
mod keyboard;
mod pad;
mod touch;

pub use keyboard::Keyboard;
pub use pad::{Pad, PadEvent};
pub use touch::Touches;

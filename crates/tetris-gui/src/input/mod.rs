//! Keys, gamepads and fingers.

#[cfg(any(feature = "devices", not(target_os = "linux")))]
pub mod gamepads;
pub mod keyboard;
mod pad;
pub mod timing;
mod touch;

pub use keyboard::Keyboard;
pub use pad::{Pad, PadEvent, PadSeats};
pub use touch::Touches;

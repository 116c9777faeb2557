//! What differs between the desktop and a browser.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(target_family = "wasm")]
mod browser_storage;
#[cfg(target_family = "wasm")]
mod browser_text;
#[cfg(not(target_family = "wasm"))]
mod desktop;

#[cfg(target_family = "wasm")]
pub use browser::{grant, run};
#[cfg(not(target_family = "wasm"))]
pub use desktop::{grant, run};

//! The Tetris Bot Protocol, in both directions: [`serve`] a bot, or run an [`External`] one.
//!
//! The protocol describes only one game: 10 by 40 cells, with SRS and hold. It has no message for
//! queued garbage.

mod external;
mod location;
mod message;
mod process;
mod server;

pub use external::External;
pub use location::centre_of;
pub use server::serve;

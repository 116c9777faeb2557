//! The game in play and its files. Only [`Keeper`] can start, replace or drop a game.

pub(crate) mod clear_finder;
pub(crate) mod clock;
pub(crate) mod coach;
mod countdown;
mod files;
mod hint;
mod keeper;
mod opening;
pub(crate) mod reach;
mod rival;
pub(crate) mod routes;
mod seats;
mod session;
mod thinker;
pub(crate) mod tracked;

pub(crate) use coach::Coach;
pub(crate) use keeper::{Keeper, Leaving, RESTARTED_GAMES_KEPT, Refusal};
pub(crate) use opening::{Opening, handling_note};
pub(crate) use session::Session;

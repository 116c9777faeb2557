//! The steps of a game, each written once, for searches and for game loops of your own. An
//! [`Engine`](crate::Engine) is these steps plus a queue of pieces, a score and a clock.
//!
//! | Step | State | Start at |
//! |---|---|---|
//! | A piece enters, shifts, turns or falls | [`ActivePiece`] | [`ActivePiece::enter`] |
//! | Buttons and time act on it | [`PieceState`] | [`PieceSimulator::step`] |
//! | It locks, clears rows and cancels garbage | [`Exchange`], which holds the [`Streak`] | [`Exchange::lock`] |
//!
//! Each state is small, `Copy` and `Hash`, and each step returns a new one.

pub(crate) mod active_piece;
pub(crate) mod buttons;
mod exchange;
pub(crate) mod garbage_queue;
pub(crate) mod handling;
pub(crate) mod host;
pub(crate) mod input;
pub(crate) mod moves;
pub(crate) mod pad;
pub(crate) mod simulator;
pub(crate) mod streak;
pub(crate) mod ticks;

pub use active_piece::ActivePiece;
pub use exchange::Exchange;
pub use simulator::{AfterStep, PieceSimulator, PieceState};
pub use streak::Streak;

/// Whether to compile the fast paths. They make the code larger, so microcontrollers go without.
pub(crate) const HAS_FAST_PATHS: bool = cfg!(not(target_os = "none"));

//! Bots for [`tetris_core`], with the move generator of [`tetris_search`] re-exported.
//!
//! ```
//! use tetris_bot::{Budget, Modern, Position};
//! use tetris_core::{Engine, Game, Rules};
//!
//! let mut game = Engine::new(Rules::guideline(), 1)?;
//! let bot = Modern::new(Budget::Nodes(5000));
//! for _ in 0..30 {
//!     game.place(bot.rank(&Position::of(&game.view()))[0])?;
//! }
//! assert!(game.view().attack() > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | List every placement, or the keys to one | [`MoveGenerator`] |
//! | Play for attack, score or lines, or dig | [`Modern`] |
//! | Play in real time, by presses and releases | [`RealTimeBot`] |
//! | Write a bot of your own | [`Position`] and [`Bot`] |
//! | Play one piece at a time, for lines | [`Classic`] |
//! | Set two players against each other | [`Duel`] |
//! | Serve a bot, or run someone else's | [`protocol`] |

#![forbid(unsafe_code)]

mod bot;
mod classic;
mod duel;
mod modern;
mod position;
pub mod protocol;
mod real_time;
mod round;
#[doc(hidden)]
pub mod unhurried;
mod vectors;

pub use bot::{Bot, Forfeit};
pub use classic::{Classic, Features, Policy, Run};
pub use duel::{Duel, DuelSeat, Verdict};
pub use modern::{Aim, Budget, Modern, Review};
pub use position::Position;
pub use real_time::RealTimeBot;
#[doc(hidden)]
pub use real_time::RouteFollower;
pub use round::Ending;
pub use tetris_search::{
    InputSpeed, Key, MAX_PERFT_DEPTH, MoveGenerator, Moves, PerftError, Placements, Route,
    RouteStart, TapRateError, TimedGenerator, perft,
};

/// For the trainer in this repository. It is not a stable API, as features come and go.
#[doc(hidden)]
pub mod tuning {
    pub use crate::classic::weights::TRAINED as CLASSIC;
    pub use crate::modern::weights::{Style, TUNED as MODERN};
    pub use crate::real_time::weights::TUNED as REAL_TIME;
}

//! Bots for [`tetris_core`]. They find their moves with [`tetris_search`].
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
//! | List every placement, or the keys to one | [`tetris_search::MoveGenerator`] |
//! | Play for attack, score or lines, or dig | [`Modern`] |
//! | Play in real time, by presses and releases | [`RealTimeBot`] |
//! | Write a bot of your own | [`Position`] and [`Bot`] |
//! | Play one piece at a time, for lines | [`Classic`] |
//! | Train other weights or a network for a bot | [`tuning`] |
//! | Think a little in each frame, without threads | [`Modern::think`] |
//! | Set two bots against each other | [`play_round`] |
//! | Serve a bot, or run someone else's | [`protocol`] |

#![forbid(unsafe_code)]

mod bot;
mod classic;
mod modern;
mod nes;
mod network;
pub mod placing;
mod position;
pub mod protocol;
mod real_time;
mod round;
mod shape;
pub mod tuning;
mod vectors;
mod weights;

pub use bot::{Bot, Forfeit};
pub use classic::{Classic, Features, Policy, Run};
pub use modern::{Aim, Budget, Modern, Review, Thinking};
pub use position::Position;
pub use real_time::{Planner, RealTimeBot};
pub use round::{Ending, play_round};

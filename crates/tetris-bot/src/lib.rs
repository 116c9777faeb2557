//! Every place that a piece can reach, and the keys that take it there.
//!
//! ```
//! use tetris_bot::MoveGenerator;
//! use tetris_core::{Engine, Game, Rules};
//!
//! let mut game = Engine::new(Rules::guideline(), 1)?;
//! let generator = MoveGenerator::new(game.rules())?;
//! let kind = game.view().piece().unwrap().kind();
//! let lowest = generator.moves(game.board(), kind).into_iter().min_by_key(|place| place.y).unwrap();
//! for key in generator.keys(game.board(), lowest).unwrap() {
//!     key.play(&mut game, &mut |_| {});
//! }
//! assert_eq!(game.view().pieces(), 1);
//! # Ok::<(), tetris_core::SetupError>(())
//! ```

#![forbid(unsafe_code)]

mod moves;
mod perft;
pub mod protocol;

pub use moves::{Key, MoveGenerator, Moves, Placements};
pub use perft::{MAX_PERFT_DEPTH, PerftError, perft};

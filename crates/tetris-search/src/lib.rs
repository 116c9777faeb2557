//! Searches over [`tetris_core`]'s rules: every placement of a piece, the keys that lead to one,
//! perfect clears, and set-ups.
//!
//! ```
//! use tetris_core::{Board, Kind::*, Rules};
//! use tetris_search::PerfectClear;
//!
//! let board: Board = "XXXX....XX\nXXXX...XXX\nXXXX..XXXX\nXXXX...XXX".parse()?;
//! let solver = PerfectClear::new(&Rules::guideline(), &board);
//! let solution = solver.solve(&[T, I, L, J])?.finish()?.expect("this queue can clear");
//! assert_eq!(solution.placements().len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | List every placement, or the keys to one | [`MoveGenerator`] |
//! | List those that a player can reach under gravity, with timed presses | [`TimedGenerator`] |
//! | Find a perfect clear, or the chance of one | [`PerfectClear`] |
//! | Find set-ups, spins and combos, and the queues that can build them | [`Study`] |
//! | Evaluate many boards at once in your own vector code | [`simd`] |
//! | Test or time a move generator | [`perft`] |

#![forbid(unsafe_code)]

mod bits;
mod moves;
mod perft;
pub mod simd;
mod solver;
mod timed;

pub use moves::{Key, MoveGenerator, Moves, Placements};
pub use perft::{MAX_PERFT_DEPTH, PerftError, perft};
pub use solver::{
    Chance, Clear, Coverage, Goal, PatternBranch, PerfectClear, Plan, Queues, Search, Solution,
    Solutions, SolveError, Study,
};
pub use timed::{InputSpeed, Route, RouteStart, TapRateError, TimedGenerator};

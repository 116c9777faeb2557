//! The solver: perfect clears, and studies of set-ups. `docs/perfect-clears.md` and
//! `docs/studies.md` explain how it counts and how it works.
//!
//! In this module, a *tile* is one piece in one position on the starting board, and a *tiling* is a
//! set of tiles that fills the cells that a problem asks for. A queue can *build* a tiling if its
//! pieces can be played, in some order that hold allows, into exactly those tiles.

mod answers;
mod columns;
mod error;
mod fewest;
mod field;
mod found;
mod goal;
mod memory;
mod meter;
mod options;
mod orders;
mod perfect_clear;
mod placer;
mod previews;
mod puzzle;
mod queues;
mod schedule;
mod search;
mod searcher;
mod settled;
mod slices;
mod solution;
mod stages;
mod study;
mod supply;
mod tasks;
mod tiler;

pub use answers::{Chance, Coverage, Queues, Solutions};
pub use error::SolveError;
pub use goal::Goal;
pub use perfect_clear::PerfectClear;
pub use queues::PatternBranch;
pub use search::Search;
pub use solution::{Clear, Solution};
pub use study::{Plan, Study};

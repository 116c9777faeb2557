//! Checks the move generators against slow searches and against the engine.
//!
//! These are not unit tests, because those would compile the vector code a second time.

mod moves;
mod timed;

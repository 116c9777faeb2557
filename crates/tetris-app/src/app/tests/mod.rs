//! The whole game as a player meets it, on storage in memory and a clock that the tests turn.

mod coach;
mod drills;
mod editor;
mod figures;
mod keys;
mod lists;
mod never_lost;
mod player;
mod released;
mod saving;
mod settings;
mod storage;

//! Every format through its public API. `own_tables.rs` is apart, as it counts allocations.

mod clones;
mod corpus;
mod fumen;
mod own_pieces;
mod pasted;
mod practice;
mod replay;
mod rules_file;
mod script;
mod studies;
mod text;

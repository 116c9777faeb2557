//! The Tetris Bot Protocol.

mod location;

pub use location::centre_of;

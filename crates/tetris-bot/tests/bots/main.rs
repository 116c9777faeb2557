//! The bots through their public API. It is one program, so that their generic code is compiled once.

mod duel;
mod position;
mod protocol;

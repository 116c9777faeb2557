//! The rules by example: reference tables, and short games with their boards drawn.

mod buttons;
mod clearing;
mod falling;
mod finesse;
mod garbage;
mod hold;
mod kicks;
mod losing;
mod modes;
mod nes_frames;
mod nes_scoring;
mod randomness;
mod scoring;
mod shapes;
mod small_games;
mod small_turns;
mod spins;
mod support;
mod tgm_frames;
mod tgm_scoring;
mod vectors;

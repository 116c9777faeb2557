//! The rules by example: reference tables, and short games with their boards drawn.

mod board_text;
mod buttons;
mod clearing;
mod events;
mod falling;
mod finesse;
mod garbage;
mod hold;
mod kicks;
mod layers;
mod league;
mod losing;
mod modes;
mod nes_frames;
mod nes_games;
mod nes_scoring;
mod outside_game;
mod own_pieces;
mod own_tables;
mod parts;
mod placing;
#[path = "../common/quirks.rs"]
mod quirks;
mod randomness;
mod scoring;
mod shapes;
mod small_games;
mod small_turns;
mod spins;
mod support;
mod tgm_frames;
mod tgm_scoring;
mod validation;
mod vectors;
mod view;

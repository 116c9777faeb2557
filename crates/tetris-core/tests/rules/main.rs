//! The rules by example: reference tables, and short games with their boards drawn.

mod finesse;
mod kicks;
mod nes_frames;
mod nes_scoring;
mod randomness;
mod shapes;
mod support;
mod tgm_frames;
mod tgm_scoring;
mod vectors;

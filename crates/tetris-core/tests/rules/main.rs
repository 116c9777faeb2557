//! The rules by example: reference tables, and short games with their boards drawn.

mod finesse;
mod kicks;
mod shapes;
mod support;
mod vectors;

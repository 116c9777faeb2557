//! The adapter against simulated hardware.

mod controls;
mod driver;
mod graphics;
mod leds;
mod support;

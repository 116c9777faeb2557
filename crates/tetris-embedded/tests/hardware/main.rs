//! Tests of the driver, controls and screens against simulated hardware.

mod controls;
mod driver;
mod graphics;
mod leds;
mod support;

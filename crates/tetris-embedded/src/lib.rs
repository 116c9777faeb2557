//! Runs any [`Game`](tetris_core::Game) on a microcontroller, with no allocator.
//!
//! A [`Driver`] joins a game, some [`Controls`] and a [`Screen`]:
//!
//! ```
//! use embedded_hal::digital::{InputPin, OutputPin};
//! use tetris_core::{Button, Engine, Rules, Tiny};
//! use tetris_embedded::{Buttons, Driver, LedGrid, Panel, Pins, Poll};
//!
//! fn play<O: OutputPin>([data, clock, latch]: [O; 3], turn: impl InputPin, millis: fn() -> u32) {
//!     let mut game = Engine::builder(Rules::led()).capacity::<Tiny>().build().unwrap();
//!     let buttons = Buttons::new([(turn, Button::Clockwise)]);
//!     let grid = LedGrid::new(Pins::new(data, clock, latch), &Panel::TWO_IN_ORDER).unwrap();
//!     let mut driver = Driver::new(buttons, grid);
//!     while let Ok(Poll::Playing) = driver.poll(&mut game, millis()) {}
//! }
//! ```
//!
//! | Part | Choices |
//! |---|---|
//! | [`Controls`] | [`Buttons`], [`Stick`], or a pair of any two |
//! | [`Screen`] | [`LedGrid`] over [`Pins`] or [`Spi`]; [`Renderer`] for embedded-graphics; your own from a [`Frame`] |

#![no_std]
#![forbid(unsafe_code)]

mod controls;
mod driver;
mod graphics;
mod leds;

pub use controls::{Buttons, Controls, PairError, Stick};
pub use driver::{Driver, DriverError, Poll, Screen};
pub use graphics::{Palette, Renderer};
pub use leds::{Frame, LedGrid, Panel, Pins, ShiftRegisters, Spi, WiringError};

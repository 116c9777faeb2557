//! Converts button pins and stick readings to game inputs.

mod buttons;
mod stick;

use core::fmt;

pub use buttons::Buttons;
pub use stick::Stick;
use tetris_core::Input;

/// An input device. A pair of `Controls` also implements this trait, and is polled in order.
pub trait Controls {
    /// The error from reading the hardware.
    type Error;

    /// Calls `send` with each new input, in order, without blocking. `now_ms` may wrap around.
    fn poll(&mut self, now_ms: u32, send: &mut dyn FnMut(Input)) -> Result<(), Self::Error>;
}

/// Which of a pair of [`Controls`] failed, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairError<A, B> {
    /// The first of the pair failed.
    First(A),
    /// The second of the pair failed.
    Second(B),
}

impl<A: fmt::Debug, B: fmt::Debug> fmt::Display for PairError<A, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::First(error) => write!(f, "the first controls failed: {error:?}"),
            Self::Second(error) => write!(f, "the second controls failed: {error:?}"),
        }
    }
}

impl<A: fmt::Debug, B: fmt::Debug> core::error::Error for PairError<A, B> {}

impl<A: Controls, B: Controls> Controls for (A, B) {
    type Error = PairError<A::Error, B::Error>;

    fn poll(&mut self, now_ms: u32, send: &mut dyn FnMut(Input)) -> Result<(), Self::Error> {
        self.0.poll(now_ms, send).map_err(PairError::First)?;
        self.1.poll(now_ms, send).map_err(PairError::Second)
    }
}

//! Chained 74HC595 shift registers.

use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiDevice;

/// A chain of shift registers with a common latch.
pub trait ShiftRegisters {
    /// The error from the pins or the bus.
    type Error;

    /// Shifts the bytes out in order, highest bit first, and latches them. So the last byte ends
    /// in the register nearest the processor, with bit 0 on its output QA.
    fn write(&mut self, bytes: &[u8]) -> Result<(), Self::Error>;
}

/// Shift registers driven by bit-banging three output pins. The pins must not switch faster than
/// the registers can follow: about once every 50 ns for a 74HC595 at 3.3 V.
#[derive(Debug)]
pub struct Pins<D, C, L> {
    data: D,
    clock: C,
    latch: L,
}

impl<D, C, L> Pins<D, C, L> {
    /// Takes the pins wired to SER, SRCLK and RCLK.
    pub const fn new(data: D, clock: C, latch: L) -> Self {
        Self { data, clock, latch }
    }
}

impl<D, C, L> ShiftRegisters for Pins<D, C, L>
where
    D: OutputPin,
    C: OutputPin<Error = D::Error>,
    L: OutputPin<Error = D::Error>,
{
    type Error = D::Error;

    fn write(&mut self, bytes: &[u8]) -> Result<(), D::Error> {
        self.latch.set_low()?;
        for mut byte in bytes.iter().copied() {
            for _ in 0..8u8 {
                self.data.set_state((byte & 0x80 != 0).into())?;
                byte <<= 1;
                self.clock.set_low()?;
                self.clock.set_high()?;
            }
        }
        self.latch.set_high()
    }
}

/// Shift registers on an SPI bus in mode 0, with chip select as the latch.
#[derive(Debug)]
pub struct Spi<S>(S);

impl<S: SpiDevice> Spi<S> {
    /// Takes an SPI device whose MOSI, SCK and chip select are wired to SER, SRCLK and RCLK.
    pub const fn new(device: S) -> Self {
        Self(device)
    }
}

impl<S: SpiDevice> ShiftRegisters for Spi<S> {
    type Error = S::Error;

    fn write(&mut self, bytes: &[u8]) -> Result<(), S::Error> {
        self.0.write(bytes)
    }
}

//! Chained 74HC595 shift registers.

use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiDevice;

/// A chain of shift registers with a common latch.
pub trait ShiftRegisters {
    /// What the pins or the bus can fail with.
    type Error;

    /// Shifts the bytes out in order, highest bit first, and latches them. So the last byte ends
    /// in the register nearest the processor, with bit 0 on its output QA.
    fn write(&mut self, bytes: &[u8]) -> Result<(), Self::Error>;
}

/// A chain on three pins. They must not switch faster than the registers can follow, which for a
/// 74HC595 at 3.3 V is about every 50 ns.
#[derive(Debug)]
pub struct Pins<D, C, L> {
    data: D,
    clock: C,
    latch: L,
}

impl<D, C, L> Pins<D, C, L> {
    /// The pins that go to SER, SRCLK and RCLK.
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

/// A chain on an SPI bus in mode 0, with its chip select as the latch.
#[derive(Debug)]
pub struct Spi<S>(S);

impl<S: SpiDevice> Spi<S> {
    /// The device whose MOSI, SCK and chip select go to SER, SRCLK and RCLK.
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

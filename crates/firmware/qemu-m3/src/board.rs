//! QEMU's lm3s6965evb: its registers, keys, serial port and display.
//!
//! This is the minimum set-up that the emulator needs. A real board would also need its clock
//! gating and pin functions configured.

use core::convert::Infallible;
use core::fmt;

use embedded_graphics::pixelcolor::Gray4;
use embedded_graphics::prelude::*;
use embedded_hal::digital::{ErrorType, InputPin};

#[derive(Clone, Copy)]
struct Register(usize);

impl Register {
    fn read(self) -> u32 {
        // SAFETY: every `Register` is made in this file, from the address of a device's register.
        unsafe { (self.0 as *const u32).read_volatile() }
    }

    fn write(self, value: u32) {
        // SAFETY: as in `read`.
        unsafe { (self.0 as *mut u32).write_volatile(value) }
    }

    fn wait_for(self, mask: u32, value: u32) {
        while self.read() & mask != value {}
    }
}

/// A key, which reads low while it is down.
pub struct Key {
    port: Register,
    mask: u32,
    was_ever_high: bool,
}

impl Key {
    /// Up, down, left, right and select, which is Ctrl.
    pub fn all() -> [Key; 5] {
        let (arrows, select) = (Register(0x4002_403c), Register(0x4002_5008));
        [(arrows, 1), (arrows, 2), (arrows, 4), (arrows, 8), (select, 2)].map(|(port, mask)| Key {
            port,
            mask,
            was_ever_high: false,
        })
    }
}

impl ErrorType for Key {
    type Error = Infallible;
}

impl InputPin for Key {
    /// QEMU holds each key's pin low until the key is first released, so the first press is
    /// invisible. That first release is reported as a press instead.
    fn is_low(&mut self) -> Result<bool, Infallible> {
        let is_high = self.port.read() & self.mask != 0;
        let is_down = is_high != self.was_ever_high;
        self.was_ever_high |= is_high;
        Ok(is_down)
    }

    fn is_high(&mut self) -> Result<bool, Infallible> {
        self.is_low().map(|is_low| !is_low)
    }
}

/// UART 0.
pub struct Serial;

impl Serial {
    const DATA: Register = Register(0x4000_c000);
    const FLAGS: Register = Register(0x4000_c018);

    pub fn enable() {
        Register(0x4000_c030).write(0x301);
    }

    pub fn receive(&mut self) -> Option<u8> {
        (Self::FLAGS.read() & 0x10 == 0).then(|| Self::DATA.read() as u8)
    }
}

impl fmt::Write for Serial {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            Self::FLAGS.wait_for(0x20, 0);
            Self::DATA.write(byte.into());
        }
        Ok(())
    }
}

/// The SSD0323 display, with a frame buffer. Each byte holds two pixels, the left one in the high
/// nibble.
pub struct Oled {
    rows: [[u8; 64]; 64],
    changed_rows: u64,
}

impl Oled {
    pub fn new() -> Self {
        let (command_pin_output, select_output, select) = (0x4000_6400, 0x4000_7400, 0x4000_7004);
        let (frame_format, prescaler, enable) = (0x4000_8000, 0x4000_8010, 0x4000_8004);
        for (address, value) in [
            (command_pin_output, 0x80),
            (select_output, 1),
            (select, 1),
            (frame_format, 7),
            (prescaler, 2),
            (enable, 2),
        ] {
            Register(address).write(value);
        }
        let (remap, on) = (0xa0, 0xaf);
        Self::send(false, &[remap, 0x52, on]);
        Self { rows: [[0; 64]; 64], changed_rows: u64::MAX }
    }

    /// Sends the rows that were drawn on since the last flush to the display.
    pub fn flush(&mut self) {
        let (columns, rows) = (0x15, 0x75);
        for y in (0..64).filter(|y| self.changed_rows >> y & 1 != 0) {
            Self::send(false, &[columns, 0, 63, rows, y, y]);
            Self::send(true, &self.rows[usize::from(y)]);
        }
        self.changed_rows = 0;
    }

    fn send(is_data: bool, bytes: &[u8]) {
        let (data, status) = (Register(0x4000_8008), Register(0x4000_800c));
        Register(0x4000_6200).write(u32::from(is_data) << 7);
        for &byte in bytes {
            status.wait_for(2, 2);
            data.write(byte.into());
            status.wait_for(4, 4);
            data.read();
        }
    }
}

impl OriginDimensions for Oled {
    fn size(&self) -> Size {
        Size::new(128, 64)
    }
}

impl DrawTarget for Oled {
    type Color = Gray4;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray4>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            if let (x @ 0..128, y @ 0..64) = point.into() {
                let (pair, shift) = (&mut self.rows[y as usize][x as usize / 2], 4 - x % 2 * 4);
                *pair = *pair & !(0xf << shift) | color.luma() << shift;
                self.changed_rows |= 1 << y;
            }
        }
        Ok(())
    }
}

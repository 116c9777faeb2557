//! Simulated hardware: a chain of 74HC595s that drives LED panels, and a display.

use std::cell::RefCell;
use std::rc::Rc;

use embedded_graphics::prelude::*;
use embedded_hal::digital::{self, InputPin, OutputPin};
use embedded_hal::spi::{self, Operation, SpiDevice};

pub const DATA: usize = 0;
pub const CLOCK: usize = 1;
pub const LATCH: usize = 2;
pub const BUTTON: usize = 3;

/// Four shift registers, driven only by the edges on their data, clock and latch pins.
#[derive(Default)]
pub struct Circuit {
    pub levels: [bool; 4],
    pub broken: bool,
    shifted: u32,
    /// The outputs after each rising edge of the latch.
    pub latched: Vec<u32>,
}

#[derive(Clone, Default)]
pub struct Bench(pub Rc<RefCell<Circuit>>);

impl Bench {
    pub fn pin(&self, line: usize) -> Pin {
        Pin(self.clone(), line)
    }

    pub fn drive(&self, line: usize, high: bool) -> Result<(), digital::ErrorKind> {
        let circuit = &mut *self.0.borrow_mut();
        if circuit.broken {
            return Err(digital::ErrorKind::Other);
        }
        let rises = !std::mem::replace(&mut circuit.levels[line], high) && high;
        match line {
            CLOCK if rises => {
                circuit.shifted = circuit.shifted << 1 | u32::from(circuit.levels[DATA])
            }
            LATCH if rises => circuit.latched.push(circuit.shifted),
            _ => {}
        }
        Ok(())
    }

    /// The picture that a viewer would see over the last 16 latch pulses, which make one full scan.
    /// Each panel is given as its anode outputs, then its cathode outputs.
    pub fn picture(&self, panels: &[[[u8; 8]; 2]]) -> String {
        let circuit = self.0.borrow();
        let moments = &circuit.latched[circuit.latched.len() - 16..];
        let high = |outputs: u32, output: u8| outputs >> output & 1 != 0;
        let mut picture = String::new();
        for [anodes, cathodes] in panels {
            for &cathode in cathodes {
                let selected: Vec<_> = moments.iter().filter(|&&now| !high(now, cathode)).collect();
                assert_eq!(selected.len(), 1, "each row has one turn in a scan");
                picture
                    .extend(anodes.map(|anode| if high(*selected[0], anode) { '#' } else { '.' }));
                picture.push('\n');
            }
        }
        for &now in moments {
            let low_cathodes =
                panels.iter().flat_map(|panel| panel[1]).filter(|&line| !high(now, line));
            assert_eq!(low_cathodes.count(), 1, "one row is lit at a time");
        }
        picture
    }
}

pub struct Pin(Bench, usize);

impl digital::ErrorType for Pin {
    type Error = digital::ErrorKind;
}

impl OutputPin for Pin {
    fn set_low(&mut self) -> Result<(), Self::Error> {
        self.0.drive(self.1, false)
    }

    fn set_high(&mut self) -> Result<(), Self::Error> {
        self.0.drive(self.1, true)
    }
}

impl InputPin for Pin {
    fn is_high(&mut self) -> Result<bool, Self::Error> {
        let circuit = self.0.0.borrow();
        if circuit.broken { Err(digital::ErrorKind::Other) } else { Ok(circuit.levels[self.1]) }
    }

    fn is_low(&mut self) -> Result<bool, Self::Error> {
        self.is_high().map(|high| !high)
    }
}

impl spi::ErrorType for Bench {
    type Error = spi::ErrorKind;
}

/// Mode 0, highest bit first, with the chip select on the latch.
impl SpiDevice for Bench {
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), Self::Error> {
        let mut edges = vec![(LATCH, false)];
        for operation in operations {
            let Operation::Write(bytes) = operation else { panic!("a 74HC595 only listens") };
            for high in
                bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 != 0))
            {
                edges.extend([(DATA, high), (CLOCK, true), (CLOCK, false)]);
            }
        }
        edges.push((LATCH, true));
        edges
            .into_iter()
            .try_for_each(|(line, high)| self.drive(line, high).or(Err(spi::ErrorKind::Other)))
    }
}

/// A display of any size, which counts the pixels that it is sent.
pub struct Display<C> {
    pub size: Size,
    pub pixels: Vec<Option<C>>,
    pub drawn: usize,
    /// Drawing returns an error when `drawn` reaches this count.
    pub fails_at: usize,
}

impl<C: Copy> Display<C> {
    pub fn new(width: u32, height: u32) -> Self {
        let pixels = vec![None; (width * height) as usize];
        Self { size: Size::new(width, height), pixels, drawn: 0, fails_at: usize::MAX }
    }
}

impl<C> OriginDimensions for Display<C> {
    fn size(&self) -> Size {
        self.size
    }
}

impl<C: PixelColor> DrawTarget for Display<C> {
    type Color = C;
    type Error = &'static str;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Self::Error> {
        for Pixel(point, color) in pixels {
            self.drawn += 1;
            if self.drawn == self.fails_at {
                return Err("unplugged");
            }
            if self.bounding_box().contains(point) {
                self.pixels[(point.y as u32 * self.size.width + point.x as u32) as usize] =
                    Some(color);
            }
        }
        Ok(())
    }
}

//! A timer interrupt that lights one row after another, and counts the milliseconds.
//!
//! The game only writes to a buffer. So every row is lit for the same time, and the picture does
//! not flicker while the engine works.

use core::cell::Cell;
use core::convert::Infallible;

use avr_device::atmega328p::{PORTB, TC2};
use avr_device::interrupt::{self, Mutex};
use embedded_hal::digital::{ErrorType, OutputPin};
use tetris_embedded::{Pins, ShiftRegisters};

const ROWS: usize = 16;
const ROWS_A_MILLISECOND: u16 = 4;

/// The bits of port B for D11, D13 and D10.
const DATA: u8 = 1 << 3;
const CLOCK: u8 = 1 << 5;
const LATCH: u8 = 1 << 2;

/// For each row, the four bytes that light it.
static BUFFER: [Mutex<Cell<[u8; 4]>>; ROWS] = [const { Mutex::new(Cell::new([0; 4])) }; ROWS];
/// The number of rows scanned so far, which also serves as the clock. It wraps around.
static ROWS_SCANNED: Mutex<Cell<u16>> = Mutex::new(Cell::new(0));

/// Starts the row scan and the millisecond clock. Takes ownership of the port, so that nothing else
/// can drive its pins.
pub fn start(port: PORTB, timer: TC2) {
    port.ddrb().write(|register| register.pb2().set_bit().pb3().set_bit().pb5().set_bit());
    // 16 MHz, divided by 32 and then by 125, is 4,000 rows a second.
    timer.tccr2a().write(|register| register.wgm2().ctc());
    timer.tccr2b().write(|register| register.cs2().prescale_32());
    timer.ocr2a().write(|register| register.set(124));
    timer.timsk2().write(|register| register.ocie2a().set_bit());
    // SAFETY: this is not inside a critical section, and all data shared with the interrupt handler
    // is in a Mutex.
    unsafe { interrupt::enable() };
}

/// The low byte of the milliseconds since [`start`].
pub fn milliseconds() -> u8 {
    (interrupt::free(|lock| ROWS_SCANNED.borrow(lock).get()) / ROWS_A_MILLISECOND) as u8
}

#[avr_device::interrupt(atmega328p)]
fn TIMER2_COMPA() {
    let bytes = interrupt::free(|lock| {
        let scanned = ROWS_SCANNED.borrow(lock);
        BUFFER[usize::from(scanned.replace(scanned.get().wrapping_add(1))) % ROWS]
            .borrow(lock)
            .get()
    });
    let Ok(()) = Pins::new(Pin::<DATA>, Pin::<CLOCK>, Pin::<LATCH>).write(&bytes);
}

/// Stands in for the shift registers on the game's side: each write stores the next row in
/// `BUFFER`.
pub struct Picture {
    row: u8,
}

impl Picture {
    pub const fn new() -> Self {
        Self { row: 0 }
    }
}

impl ShiftRegisters for Picture {
    type Error = Infallible;

    fn write(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        if let Some(&bytes) = bytes.first_chunk() {
            interrupt::free(|lock| BUFFER[usize::from(self.row) % ROWS].borrow(lock).set(bytes));
        }
        self.row = self.row.wrapping_add(1);
        Ok(())
    }
}

/// An output pin of port B. Only the interrupt handler uses it.
struct Pin<const BIT: u8>;

impl<const BIT: u8> Pin<BIT> {
    #[inline(always)]
    fn change(change: impl FnOnce(u8) -> u8) -> Result<(), Infallible> {
        // SAFETY: `start` has taken the port from the rest of the program, and any byte is valid in it.
        unsafe { PORTB::steal().portb().modify(|old, new| new.bits(change(old.bits()))) };
        Ok(())
    }
}

impl<const BIT: u8> ErrorType for Pin<BIT> {
    type Error = Infallible;
}

impl<const BIT: u8> OutputPin for Pin<BIT> {
    #[inline(always)]
    fn set_low(&mut self) -> Result<(), Infallible> {
        Self::change(|pins| pins & !BIT)
    }

    #[inline(always)]
    fn set_high(&mut self) -> Result<(), Infallible> {
        Self::change(|pins| pins | BIT)
    }
}

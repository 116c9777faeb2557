//! The LED game on an Arduino Uno or Nano. `docs/embedded.md` has the wiring.

#![no_std]
#![no_main]
#![feature(abi_avr_interrupt)]

mod controls;
mod scan;

use core::convert::Infallible;

use avr_device::atmega328p::{EEPROM, Peripherals};
use games::led::{self, ButtonsOnly};
use panic_halt as _;
use tetris_embedded::Poll;

use self::controls::{AnalogueStick, FULL_SCALE, StickButton};

#[avr_device::entry]
fn main() -> ! {
    run();
    // Nothing can report a fault here: the panels stay dark.
    loop {
        avr_device::asm::sleep();
    }
}

/// Returns only if the LED wiring is invalid.
#[inline(always)]
fn run() -> Option<()> {
    let chip = Peripherals::take()?;
    // The high half of the seed counts power-ups, and the low half counts games since power-up.
    let mut seed = u64::from(count_power_up(&chip.EEPROM)) << 32;
    let stick = AnalogueStick::new(chip.ADC);
    let read_stick = move || Ok::<_, Infallible>(stick.read());
    let mut driver =
        led::driver(FULL_SCALE, read_stick, StickButton::new(chip.PORTD), scan::Picture::new());
    // Borrow the driver and the game in place. Moving them out of their `Option` or `Result` would
    // put a second copy on the call stack.
    let driver = driver.as_mut()?;
    scan::start(chip.PORTB, chip.TC2);

    let mut now_ms = 0u32;
    loop {
        let mut game = led::new_game(seed);
        let game = &mut ButtonsOnly(game.as_mut().ok()?);
        while !matches!(driver.poll(game, now_ms), Ok(Poll::Again)) {
            // After a long poll the clock catches up a millisecond at a time, so that the moments
            // at which the stick is read do not depend on how long the engine took.
            now_ms = now_ms.wrapping_add((now_ms as u8 != scan::milliseconds()).into());
        }
        seed += 1;
    }
}

/// Increments the power-up counter in the first two bytes of EEPROM, and returns it. The counter
/// seeds the games, because the chip has no reliable source of randomness. An EEPROM byte lasts for
/// 100,000 writes.
fn count_power_up(eeprom: &EEPROM) -> u16 {
    let select = |address: u16| {
        while eeprom.eecr().read().eepe().bit_is_set() {}
        eeprom.eear().write(|register| register.set(address));
    };
    let read = |address| {
        select(address);
        eeprom.eecr().write(|register| register.eere().set_bit());
        eeprom.eedr().read().bits()
    };
    let count = u16::from_le_bytes([read(0), read(1)]).wrapping_add(1);
    for (address, byte) in (0..).zip(count.to_le_bytes()) {
        select(address);
        eeprom.eedr().write(|register| register.set(byte));
        // The second write must follow within four cycles. Interrupts are still off.
        eeprom.eecr().write(|register| register.eempe().set_bit());
        eeprom.eecr().write(|register| register.eempe().set_bit().eepe().set_bit());
    }
    count
}

//! Plays the scripted `led` games on the Uno, where `usize` has 16 bits, and prints their checksum.

#![no_std]
#![no_main]

use avr_device::atmega328p::Peripherals;
use panic_halt as _;

#[avr_device::entry]
fn main() -> ! {
    if let (Some(chip), Ok(summary)) = (Peripherals::take(), games::scripted::play_led_on_tiny()) {
        chip.USART0.ucsr0b().write(|register| register.txen0().set_bit());
        // Format the hex digits by hand, because with `core::fmt` the image would not fit in flash.
        let bytes = summary.checksum.to_be_bytes();
        let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        for letter in digits.map(|digit| b"0123456789abcdef"[usize::from(digit)]).chain(*b"\n") {
            while chip.USART0.ucsr0a().read().udre0().bit_is_clear() {}
            chip.USART0.udr0().write(|register| register.set(letter));
        }
    }
    // Sleeping with interrupts disabled makes the simulator exit.
    loop {
        avr_device::asm::sleep();
    }
}

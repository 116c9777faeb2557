//! Plays the scripted games of every preset, and prints a line for each.

#![no_std]
#![no_main]

use cortex_m_semihosting::{debug, hprintln};
use panic_semihosting as _;
use tetris_core::rules::Preset;

#[cortex_m_rt::entry]
fn main() -> ! {
    for preset in Preset::ALL {
        hprintln!("{}", games::scripted::play(preset).expect("presets are valid"));
    }
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}

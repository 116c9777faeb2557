//! The LED game on a Raspberry Pi Pico. `docs/embedded.md` has the wiring.

#![no_std]
#![no_main]

use embedded_hal::digital::{ErrorType, OutputPin};
use games::led::{self, ButtonsOnly};
use panic_halt as _;
use rp2040_hal::adc::AdcPin;
use rp2040_hal::clocks::init_clocks_and_plls;
use rp2040_hal::gpio;
use rp2040_hal::rosc::{Enabled, RingOscillator};
use rp2040_hal::{Adc, Sio, Timer, Watchdog, entry, pac};
use tetris_embedded::{Pins, Poll};

const CRYSTAL_HZ: u32 = 12_000_000;
/// The largest reading of the stick.
const FULL_SCALE: u16 = 4095;

/// The boot ROM looks for the flash chip's loader at the very start of the image.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

#[entry]
fn main() -> ! {
    run();
    // Nothing can report a fault here: the panels stay dark.
    loop {
        rp2040_hal::arch::wfi();
    }
}

/// Returns only if the hardware cannot be set up.
fn run() -> Option<()> {
    let mut chip = pac::Peripherals::take()?;
    let resets = &mut chip.RESETS;
    let watchdog = &mut Watchdog::new(chip.WATCHDOG);
    let clocks = init_clocks_and_plls(
        CRYSTAL_HZ,
        chip.XOSC,
        chip.CLOCKS,
        chip.PLL_SYS,
        chip.PLL_USB,
        resets,
        watchdog,
    );
    let timer = Timer::new(chip.TIMER, resets, &clocks.ok()?);
    let pins =
        gpio::Pins::new(chip.IO_BANK0, chip.PADS_BANK0, Sio::new(chip.SIO).gpio_bank0, resets);
    let noise = RingOscillator::new(chip.ROSC).initialize();

    let mut adc = Adc::new(chip.ADC, resets);
    let mut x = AdcPin::new(pins.gpio26.into_floating_input()).ok()?;
    let mut y = AdcPin::new(pins.gpio27.into_floating_input()).ok()?;
    let read_stick = move || adc.read(&mut x).and_then(|x| Ok([x, adc.read(&mut y)?]));
    let chain = Pins::new(
        Slow(pins.gpio19.into_push_pull_output()),
        Slow(pins.gpio18.into_push_pull_output()),
        Slow(pins.gpio17.into_push_pull_output()),
    );
    let mut driver = led::driver(FULL_SCALE, read_stick, pins.gpio22.into_pull_up_input(), chain);
    // Borrow the driver and the game in place. Moving them out of their `Option` or `Result` would
    // put a second copy on the call stack.
    let driver = driver.as_mut()?;

    let (mut counted_micros, mut now_ms) = (timer.get_counter_low(), 0u32);
    loop {
        let mut game = led::new_game(fresh_seed(&noise));
        let game = &mut ButtonsOnly(game.as_mut().ok()?);
        // Ignore errors: a failed ADC conversion only loses one reading of the stick.
        while !matches!(driver.poll(game, now_ms), Ok(Poll::Again)) {
            while timer.get_counter_low().wrapping_sub(counted_micros) >= 1000 {
                (counted_micros, now_ms) =
                    (counted_micros.wrapping_add(1000), now_ms.wrapping_add(1));
            }
        }
    }
}

/// Gathers a seed from the ring oscillator, which drifts against the crystal. Its bits are biased,
/// so many are XORed together.
fn fresh_seed(noise: &RingOscillator<Enabled>) -> u64 {
    (0..1024).fold(0, |seed: u64, _| seed.rotate_left(1) ^ u64::from(noise.get_random_bit()))
}

/// An output pin that waits about 100 ns after each write, because a 74HC595 cannot keep up with a
/// pin driven at 125 MHz.
struct Slow<P>(P);

impl<P: ErrorType> ErrorType for Slow<P> {
    type Error = P::Error;
}

impl<P: OutputPin> OutputPin for Slow<P> {
    fn set_low(&mut self) -> Result<(), P::Error> {
        self.0.set_low().inspect(|()| rp2040_hal::arch::delay(12))
    }

    fn set_high(&mut self) -> Result<(), P::Error> {
        self.0.set_high().inspect(|()| rp2040_hal::arch::delay(12))
    }
}

//! The guideline game on QEMU's lm3s6965evb.
//!
//! The arrow keys move, rotate and soft drop, and Ctrl hard drops. On the serial port, `z` rotates
//! anticlockwise and `c` holds. Each game is printed to the serial port as a script for
//! `tetris run`.

#![no_std]
#![no_main]

mod board;

use core::borrow::Borrow;
use core::convert::Infallible;
use core::fmt::Write;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_6X10;
use embedded_graphics::pixelcolor::Gray4;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Alignment, Text};
use panic_semihosting as _;
use tetris_core::{Button, Engine, Event, Game, Input, Rules, Standard, View};
use tetris_embedded::{Buttons, Controls, Driver, Poll, Renderer};

use self::board::{Key, Oled, Serial};

const SYSTICK_HZ: u32 = 12_500_000;

static NOW_MS: AtomicU32 = AtomicU32::new(0);

/// Constant rules, so that the compiler can drop the code for all others.
struct Guideline;

impl Borrow<Rules> for Guideline {
    #[inline(always)]
    fn borrow(&self) -> &Rules {
        &const { Rules::guideline() }
    }
}

#[cortex_m_rt::exception]
fn SysTick() {
    NOW_MS.fetch_add(1, Relaxed);
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut systick = cortex_m::Peripherals::take().expect("taken once").SYST;
    systick.set_clock_source(SystClkSource::Core);
    systick.set_reload(SYSTICK_HZ / 1000 - 1);
    systick.enable_interrupt();
    systick.enable_counter();
    Serial::enable();

    let [up, down, left, right, select] = Key::all();
    let mut keys = Buttons::new([
        (up, Button::Clockwise),
        (left, Button::Left),
        (right, Button::Right),
        (down, Button::SoftDrop),
        (select, Button::HardDrop),
    ]);
    let mut oled = Oled::new();
    wait_on_the_title(&mut oled, &mut keys);

    let mut driver = Driver::new((keys, Serial), Renderer::new(oled));
    loop {
        // Seed from the time of the player's key press, which is the only thing that differs
        // between runs.
        let seed = u64::from(NOW_MS.load(Relaxed)) << 24 | u64::from(SYST::get_current());
        let game = Engine::builder(Guideline).capacity::<Standard>().seed(seed).build();
        let mut game = Printed { game: game.expect("presets are valid"), printed_ticks: 0 };
        _ = writeln!(Serial, "# seed {seed}");
        let mut last = Poll::Playing;
        while last != Poll::Again {
            let Ok(poll) = driver.poll(&mut game, NOW_MS.load(Relaxed));
            driver.screen_mut().display_mut().flush();
            if (last, poll) == (Poll::Playing, Poll::Over) {
                game.print_time();
                _ = writeln!(Serial, "# over");
            }
            last = poll;
            cortex_m::asm::wfi();
        }
    }
}

fn wait_on_the_title(oled: &mut Oled, keys: &mut impl Controls<Error = Infallible>) {
    let text = "TETRIS\n\nArrows steer\nCtrl drops\nPress a key";
    let style = MonoTextStyle::new(&FONT_6X10, Gray4::WHITE);
    let Ok(_) = Text::with_alignment(text, Point::new(64, 14), style, Alignment::Center).draw(oled);
    oled.flush();
    _ = writeln!(Serial, "# ready");
    let mut pressed = false;
    while !pressed {
        let Ok(()) = keys
            .poll(NOW_MS.load(Relaxed), &mut |input| pressed |= matches!(input, Input::Release(_)));
        cortex_m::asm::wfi();
    }
}

impl Controls for Serial {
    type Error = Infallible;

    fn poll(&mut self, _: u32, send: &mut dyn FnMut(Input)) -> Result<(), Infallible> {
        match self.receive().map(|letter| letter.to_ascii_lowercase()) {
            Some(b'z') => send(Input::Tap(Button::Anticlockwise)),
            Some(b'c') => send(Input::Tap(Button::Hold)),
            _ => {}
        }
        Ok(())
    }
}

/// Wraps a game, and prints each button input and its timing to the serial port.
struct Printed<G> {
    game: G,
    printed_ticks: u64,
}

impl<G: Game> Printed<G> {
    fn print_time(&mut self) {
        let ticks = self.game.view().ticks();
        _ = write!(Serial, "{} ", ticks - core::mem::replace(&mut self.printed_ticks, ticks));
    }
}

impl<G: Game> Game for Printed<G> {
    fn input(&mut self, input: Input, emit: &mut dyn FnMut(Event)) {
        let (sign, button) = match input {
            Input::Press(button) => ("+", button),
            Input::Release(button) => ("-", button),
            Input::Tap(button) => ("", button),
            _ => return,
        };
        self.print_time();
        _ = writeln!(Serial, "{sign}{}", button.word());
        self.game.input(input, emit);
    }

    fn advance(&mut self, ticks: u32, emit: &mut dyn FnMut(Event)) {
        self.game.advance(ticks, emit);
    }

    fn view(&self) -> View<'_> {
        self.game.view()
    }
}

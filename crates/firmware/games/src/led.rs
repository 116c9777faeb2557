//! The 8 by 16 LED game, shared by the Uno and Pico firmware and by the image that measures it.

use core::borrow::Borrow;

use embedded_hal::digital::InputPin;
use tetris_core::factory::SevenBag;
use tetris_core::{Button, Engine, Event, Game, Input, Rules, SetupError, Tiny, View};
use tetris_embedded::{Buttons, Controls, Driver, LedGrid, Panel, Screen, ShiftRegisters, Stick};

/// Which shift-register output drives each LED row and column. Change this to match your panels.
static WIRING: [Panel; 2] = Panel::TWO_IN_ORDER;

/// The `led` rules as a zero-sized type, so that they take no RAM and the compiler can drop the
/// code for all other rules.
pub struct Led;

impl Borrow<Rules> for Led {
    #[inline(always)]
    fn borrow(&self) -> &Rules {
        &const { Rules::led() }
    }
}

pub type LedEngine = Engine<SevenBag, Tiny, Led>;

/// Starts a game. Not inlined, so that its locals take no call-stack space during play.
#[inline(never)]
pub fn new_game(seed: u64) -> Result<LedEngine, SetupError> {
    Engine::builder(Led).capacity::<Tiny>().factory(SevenBag::new(seed)).build()
}

/// Forwards only taps, presses and releases, which are all that a stick and a button produce. This
/// lets the compiler drop the engine's code for placements and slides, and likewise for events, which
/// the LEDs do not show.
pub struct ButtonsOnly<'a>(pub &'a mut LedEngine);

impl Game for ButtonsOnly<'_> {
    fn input(&mut self, input: Input, _: &mut dyn FnMut(Event)) {
        if let Input::Tap(_) | Input::Press(_) | Input::Release(_) = input {
            self.0.input(input, &mut Event::ignore);
        }
    }

    fn advance(&mut self, ticks: u32, _: &mut dyn FnMut(Event)) {
        self.0.advance(ticks, &mut Event::ignore);
    }

    #[inline(always)]
    fn view(&self) -> View<'_> {
        self.0.view()
    }
}

/// Builds the driver for the stick, the button and the LED panels. `read_stick` returns both axes,
/// from 0 to `full_scale`. Returns `None` if `WIRING` is invalid.
#[inline(never)]
pub fn driver<E>(
    full_scale: u16,
    mut read_stick: impl FnMut() -> Result<[u16; 2], E>,
    button: impl InputPin,
    chain: impl ShiftRegisters,
) -> Option<Driver<impl Controls, impl Screen>> {
    // The usual stick module reads low when it is pushed up.
    let stick = Stick::new(full_scale, move || read_stick().map(|[x, y]| [x, full_scale - y]));
    let controls = (stick, Buttons::new([(button, Button::Clockwise)]));
    Some(Driver::new(controls, LedGrid::new(chain, &WIRING).ok()?))
}

//! The 8 by 16 LED game, as it runs on the Pico and as it is measured.

use core::borrow::Borrow;

use embedded_hal::digital::InputPin;
use tetris_core::factory::SevenBag;
use tetris_core::{Button, Engine, Rules, SetupError, Tiny};
use tetris_embedded::{Buttons, Controls, Driver, LedGrid, Panel, Screen, ShiftRegisters, Stick};

/// The largest reading of the stick.
pub const FULL_SCALE: u16 = 4095;

/// Which output drives which line. Change it to match your panels.
static WIRING: [Panel; 2] = Panel::TWO_IN_ORDER;

/// The rules as a type, so that they take no RAM and the code for all others is dropped.
pub struct Led;

impl Borrow<Rules> for Led {
    #[inline(always)]
    fn borrow(&self) -> &Rules {
        &const { Rules::led() }
    }
}

pub type LedGame = Engine<SevenBag, Tiny, Led>;

const _: () = assert!(size_of::<LedGame>() <= 256);

#[inline(never)]
pub fn new_game(seed: u64) -> Result<LedGame, SetupError> {
    Engine::builder(Led).capacity::<Tiny>().factory(SevenBag::new(seed)).build()
}

/// `None` if the wiring is impossible.
#[inline(never)]
pub fn driver<E>(
    read_stick: impl FnMut() -> Result<[u16; 2], E>,
    button: impl InputPin,
    chain: impl ShiftRegisters,
) -> Option<Driver<impl Controls, impl Screen>> {
    let controls =
        (Stick::new(FULL_SCALE, read_stick), Buttons::new([(button, Button::Clockwise)]));
    Some(Driver::new(controls, LedGrid::new(chain, &WIRING).ok()?))
}

use std::time::Duration;

use embedded_hal::digital::ErrorKind;
use tetris_core::rules::Preset;
use tetris_core::{Button, Engine, Game, Rules, View};
use tetris_embedded::{
    Buttons, Driver, DriverError, LedGrid, PairError, Panel, Pins, Poll, Screen, Stick,
};

use crate::support::{BUTTON, Bench, CLOCK, DATA, LATCH, Pin};

/// A screen that records the game tick of each `show` call.
#[derive(Default)]
struct Shown(Vec<u64>);

impl Screen for Shown {
    type Error = ();

    fn show(&mut self, view: &View<'_>) -> Result<(), ()> {
        self.0.push(view.ticks());
        Ok(())
    }
}

fn no_buttons() -> Buttons<Pin, 0> {
    Buttons::new([])
}

#[test]
fn no_tick_is_lost_at_any_rate_or_when_the_clock_wraps() {
    for preset in Preset::ALL {
        let mut game = Engine::new(preset.rules(), 1).unwrap();
        let mut driver = Driver::new(no_buttons(), Shown::default());
        for ms in (0..=14_000u32).step_by(7) {
            assert_eq!(driver.poll(&mut game, ms.wrapping_sub(5000)), Ok(Poll::Playing));
        }
        assert_eq!(game.view().ticks(), game.rules().tick_rate.ticks_in(Duration::from_secs(14)));
    }
}

#[test]
fn the_screen_is_drawn_only_when_something_moves() {
    let mut game = Engine::new(Rules::led(), 1).unwrap();
    let mut driver = Driver::new(no_buttons(), Shown::default());
    (0..1200).for_each(|ms| _ = driver.poll(&mut game, ms));
    driver.resume();
    assert_eq!(driver.poll(&mut game, 90_000), Ok(Poll::Playing));
    assert_eq!(driver.screen_mut().0, [0, 500, 1000, 1199]);
}

#[test]
fn a_lost_game_waits_for_the_button_and_not_the_stick() {
    let bench = Bench::default();
    bench.drive(BUTTON, true).unwrap();
    let tilt = std::cell::Cell::new([0, 0]);
    let stick = Stick::new(1023, || Ok::<_, ()>(tilt.get()));
    let mut driver = Driver::new(
        (stick, Buttons::new([(bench.pin(BUTTON), Button::Clockwise)])),
        Shown::default(),
    );
    let mut game = Engine::new(Rules::led(), 1).unwrap();
    let end = (0..100_000).find(|&ms| driver.poll(&mut game, ms) == Ok(Poll::Over)).unwrap();
    for (ms, position) in [(100, [512, 1023]), (200, [512, 0])] {
        tilt.set(position);
        assert_eq!(driver.poll(&mut game, end + ms), Ok(Poll::Over));
    }
    bench.drive(BUTTON, false).unwrap();
    assert_eq!(driver.poll(&mut game, end + 300), Ok(Poll::Again));
    let mut next = Engine::new(Rules::led(), 2).unwrap();
    assert_eq!(driver.poll(&mut next, end + 5000), Ok(Poll::Playing));
    assert_eq!(driver.screen_mut().0.last(), Some(&0));
}

#[test]
fn faults_are_returned_and_the_game_goes_on_after_them() {
    let (leds, pad) = (Bench::default(), Bench::default());
    let chain = Pins::new(leds.pin(DATA), leds.pin(CLOCK), leds.pin(LATCH));
    let controls = (no_buttons(), Buttons::new([(pad.pin(BUTTON), Button::Left)]));
    let mut driver = Driver::new(controls, LedGrid::new(chain, &Panel::TWO_IN_ORDER).unwrap());
    let mut game = Engine::new(Rules::led(), 1).unwrap();
    for (ms, broken, expected) in [
        (0, [true, false], Err(DriverError::Screen(ErrorKind::Other))),
        (50, [false, true], Err(DriverError::Controls(PairError::Second(ErrorKind::Other)))),
        (90, [false, false], Ok(Poll::Playing)),
    ] {
        [leds.0.borrow_mut().broken, pad.0.borrow_mut().broken] = broken;
        assert_eq!(driver.poll(&mut game, ms), expected);
    }
    assert_eq!(game.view().ticks(), 90);
}

use std::cell::Cell;

use tetris_core::Button::{Clockwise, Hold, Left, Right, SoftDrop};
use tetris_core::Input::{self, Press, Release, Tap};
use tetris_embedded::{Buttons, Controls, Stick};

use crate::support::{BUTTON, Bench};

fn sent(controls: &mut impl Controls, now_ms: u32) -> Vec<Input> {
    let mut inputs = vec![];
    assert!(controls.poll(now_ms, &mut |input| inputs.push(input)).is_ok());
    inputs
}

/// Plays a waveform into one button, and returns each input with its time. `wave` has one character
/// per millisecond, and `_` means that the button is pressed.
fn edges(start_ms: u32, wave: &str) -> Vec<(u32, Input)> {
    let bench = Bench::default();
    let mut buttons = Buttons::new([(bench.pin(BUTTON), Hold)]);
    let at = |(ms, level)| {
        bench.drive(BUTTON, level != '_').unwrap();
        sent(&mut buttons, start_ms.wrapping_add(ms)).into_iter().map(move |input| (ms, input))
    };
    (0..).zip(wave.chars()).flat_map(at).collect()
}

#[test]
fn a_bouncing_contact_is_one_press_at_its_first_edge_even_as_the_clock_wraps() {
    for start_ms in [0, u32::MAX - 14] {
        let wave = "------------_-_-__-_________-_--_------------";
        assert_eq!(edges(start_ms, wave), [(12, Press(Hold)), (28, Release(Hold))]);
    }
}

#[test]
fn a_press_shorter_than_the_bounce_is_still_released() {
    assert_eq!(edges(0, "------------__------------"), [(12, Press(Hold)), (22, Release(Hold))]);
}

#[test]
fn a_button_that_starts_down_waits_for_its_next_press() {
    assert_eq!(edges(0, "____________------------__"), [(24, Press(Hold))]);
}

#[test]
fn a_button_may_be_active_high_and_bounce_for_longer() {
    let bench = Bench::default();
    let mut buttons =
        Buttons::new([(bench.pin(BUTTON), Hold)]).with_active_high().with_bounce_ms(20);
    for (ms, high, expected) in [
        (0, false, &[][..]),
        (20, true, &[Press(Hold)]),
        (39, false, &[]),
        (40, false, &[Release(Hold)]),
    ] {
        bench.drive(BUTTON, high).unwrap();
        assert_eq!(sent(&mut buttons, ms), expected, "at {ms} ms");
    }
}

#[test]
fn a_stick_takes_another_interval_and_dead_zone() {
    let position = Cell::new([500; 2]);
    let stick = Stick::new(1000, || Ok::<_, ()>(position.get()));
    let mut stick = stick.with_interval_ms(20).with_dead_zone_percent(30);
    for (ms, x, expected) in [(0, 200, &[][..]), (19, 0, &[]), (20, 199, &[Tap(Left)])] {
        position.set([x, 500]);
        assert_eq!(sent(&mut stick, ms), expected, "at {ms} ms");
    }
}

#[test]
fn the_stick_keeps_its_own_clock_and_its_dead_zone() {
    let position = Cell::new([500; 2]);
    let mut stick = Stick::new(1000, || Ok::<_, ()>(position.get()));
    for (ms, readings, expected) in [
        (0u32, [410, 590], &[][..]),
        (99, [0, 500], &[]),
        (100, [409, 500], &[Tap(Left)]),
        (200, [0, 650], &[Tap(Left)]),
        (300, [1000, 1000], &[Tap(Clockwise), Tap(Right)]),
        (400, [500, 1000], &[]),
        (500, [0, 0], &[Tap(Left), Press(SoftDrop)]),
        (600, [500, 0], &[]),
        (700, [500, 1000], &[Release(SoftDrop), Tap(Clockwise)]),
    ] {
        position.set(readings);
        assert_eq!(sent(&mut stick, ms.wrapping_sub(150)), expected, "at {ms} ms");
    }
}

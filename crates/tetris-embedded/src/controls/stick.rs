//! A two-axis analogue stick.

use core::fmt;

use tetris_core::{Button, Input};

use super::Controls;

/// An analogue stick, read every 100 ms whatever the game is doing.
///
/// Pushing up rotates the piece clockwise once. Left and right shift it on every reading, and down
/// holds soft drop. A diagonal does both of its actions: a rotation comes before the shift, and a
/// soft drop after it.
///
/// embedded-hal has no ADC trait, so a closure supplies the readings of the two axes:
///
/// ```
/// use tetris_core::{Button, Input};
/// use tetris_embedded::{Controls, Stick};
///
/// let mut stick = Stick::new(1023, || Ok::<_, ()>([0, 512]));
/// let mut sent = None;
/// stick.poll(0, &mut |input| sent = Some(input))?;
/// assert_eq!(sent, Some(Input::Tap(Button::Left)));
/// # Ok::<(), ()>(())
/// ```
pub struct Stick<F> {
    read: F,
    read_at: Option<u32>,
    full_scale: u16,
    interval_ms: u16,
    dead_percent: u8,
    /// The vertical direction at the last reading: 1 for up, -1 for down, and 0 for neither.
    vertical: i8,
}

impl<E, F: FnMut() -> Result<[u16; 2], E>> Stick<F> {
    /// Creates a stick. `read` returns `[x, y]`, each from 0 to `full_scale`, increasing to the
    /// right and upwards.
    pub fn new(full_scale: u16, read: F) -> Self {
        Self { read, read_at: None, full_scale, interval_ms: 100, dead_percent: 9, vertical: 0 }
    }

    /// Sets the time between readings.
    #[must_use]
    pub fn with_interval_ms(self, interval_ms: u16) -> Self {
        Self { interval_ms, ..self }
    }

    /// Sets the dead zone: how far from the centre a reading must be to count, as a percentage of
    /// `full_scale`. The default is 9.
    #[must_use]
    pub fn with_dead_zone_percent(self, percent: u8) -> Self {
        Self { dead_percent: percent, ..self }
    }

    /// Converts readings to -1, 0 or 1 on each axis. An axis that is tilted less than half as far
    /// as the other is ignored, so that a slight lean does not count as a diagonal.
    fn direction(&self, readings: [u16; 2]) -> [i8; 2] {
        let scale = i32::from(self.full_scale);
        // Doubled, so that the centre of the scale is a whole number.
        let [x, y] = readings.map(|reading| 2 * i32::from(reading) - scale);
        let counts = |tilt: i32, other: i32| {
            tilt.abs() * 50 > scale * i32::from(self.dead_percent) && 2 * tilt.abs() >= other.abs()
        };
        [(x, y), (y, x)]
            .map(|(tilt, other)| if counts(tilt, other) { tilt.signum() as i8 } else { 0 })
    }
}

impl<E, F: FnMut() -> Result<[u16; 2], E>> Controls for Stick<F> {
    type Error = E;

    fn poll(&mut self, now_ms: u32, send: &mut dyn FnMut(Input)) -> Result<(), E> {
        if self.read_at.is_some_and(|then| now_ms.wrapping_sub(then) < self.interval_ms.into()) {
            return Ok(());
        }
        let readings = (self.read)()?;
        let [horizontal, vertical] = self.direction(readings);
        let before = core::mem::replace(&mut self.vertical, vertical);
        self.read_at = Some(now_ms);
        if before < 0 && vertical >= 0 {
            send(Input::Release(Button::SoftDrop));
        }
        if before <= 0 && vertical > 0 {
            send(Input::Tap(Button::Clockwise));
        }
        if horizontal != 0 {
            send(Input::Tap(if horizontal < 0 { Button::Left } else { Button::Right }));
        }
        if before >= 0 && vertical < 0 {
            send(Input::Press(Button::SoftDrop));
        }
        Ok(())
    }
}

impl<F> fmt::Debug for Stick<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stick").field("full_scale", &self.full_scale).finish_non_exhaustive()
    }
}

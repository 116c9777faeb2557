//! Debounced push buttons.

use embedded_hal::digital::InputPin;
use tetris_core::{Button, Input};

use super::Controls;

/// Debounced push buttons, each of which pulls its pin low when pressed. They send press and
/// release inputs.
///
/// A change on a pin takes effect at once, and the pin is then ignored for 10 ms while the contact
/// bounces. A button that is held at start-up is ignored until it has been released.
///
/// ```
/// use embedded_hal::digital::InputPin;
/// use tetris_core::Button;
/// use tetris_embedded::{Buttons, Controls};
///
/// fn pad<P: InputPin>(left: P, right: P) -> impl Controls {
///     Buttons::new([(left, Button::Left), (right, Button::Right)]).with_bounce_ms(20)
/// }
/// ```
#[derive(Debug)]
pub struct Buttons<P, const N: usize> {
    contacts: [Contact<P>; N],
    bounce_ms: u8,
    active_high: bool,
}

#[derive(Debug)]
struct Contact<P> {
    pin: P,
    button: Button,
    state: State,
    /// The time of the last change, or `None` once the debounce time has passed.
    changed_at: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    NeverUp,
    Up,
    Down,
}

impl<P: InputPin, const N: usize> Buttons<P, N> {
    /// Takes each pin with the game button that it controls. Changes seen in the same poll are sent
    /// in this order.
    pub fn new(pins: [(P, Button); N]) -> Self {
        let contact =
            |(pin, button)| Contact { pin, button, state: State::NeverUp, changed_at: None };
        Self { contacts: pins.map(contact), bounce_ms: 10, active_high: false }
    }

    /// Sets the debounce time: how long a pin is ignored after it changes.
    #[must_use]
    pub fn with_bounce_ms(self, bounce_ms: u8) -> Self {
        Self { bounce_ms, ..self }
    }

    /// Treats a high pin as pressed, for buttons that pull their pins high.
    #[must_use]
    pub fn with_active_high(self) -> Self {
        Self { active_high: true, ..self }
    }
}

impl<P: InputPin, const N: usize> Controls for Buttons<P, N> {
    type Error = P::Error;

    fn poll(&mut self, now_ms: u32, send: &mut dyn FnMut(Input)) -> Result<(), P::Error> {
        for contact in &mut self.contacts {
            contact.changed_at.take_if(|then| now_ms.wrapping_sub(*then) >= self.bounce_ms.into());
            if contact.changed_at.is_some() {
                continue;
            }
            let is_down = contact.pin.is_high()? == self.active_high;
            match (contact.state, is_down) {
                (State::Up, true) => send(Input::Press(contact.button)),
                (State::Down, false) => send(Input::Release(contact.button)),
                (State::NeverUp, false) => {}
                _ => continue,
            }
            contact.state = if is_down { State::Down } else { State::Up };
            contact.changed_at = Some(now_ms);
        }
        Ok(())
    }
}

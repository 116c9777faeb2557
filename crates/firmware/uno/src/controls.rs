//! The analogue stick on A0 and A1, and its button on D2.

use core::convert::Infallible;

use avr_device::atmega328p::{ADC, PORTD};
use embedded_hal::digital::{ErrorType, InputPin};

/// The largest reading of the stick.
pub const FULL_SCALE: u16 = 1023;

pub struct AnalogueStick(ADC);

impl AnalogueStick {
    pub fn new(converter: ADC) -> Self {
        Self(converter)
    }

    /// Reads the X and Y axes. Each conversion takes about 0.1 ms.
    pub fn read(&self) -> [u16; 2] {
        self.0.admux().write(|register| register.refs().avcc().mux().adc0());
        let x = self.convert();
        self.0.admux().write(|register| register.refs().avcc().mux().adc1());
        [x, self.convert()]
    }

    fn convert(&self) -> u16 {
        // The ADC clock must be under 200 kHz for full 10-bit accuracy.
        let control = self.0.adcsra();
        control.write(|register| register.aden().set_bit().adps().prescaler_128().adsc().set_bit());
        while control.read().adsc().bit_is_set() {}
        self.0.adc().read().bits()
    }
}

/// The stick's push button, which connects its pin to ground while pressed.
pub struct StickButton(PORTD);

impl StickButton {
    /// Turns the pin's pull-up resistor on.
    pub fn new(port: PORTD) -> Self {
        port.portd().write(|register| register.pd2().set_bit());
        Self(port)
    }
}

impl ErrorType for StickButton {
    type Error = Infallible;
}

impl InputPin for StickButton {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.0.pind().read().pd2().bit_is_set())
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        self.is_high().map(|is_high| !is_high)
    }
}

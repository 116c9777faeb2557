//! Margin time: gravity and attack that grow late in a long game, so that a duel ends.

use super::TickRate;

/// A steady increase that starts partway through a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Growth {
    /// When the increase starts, in seconds from the start of the game.
    pub from_second: u16,
    /// The increase each second, in ten-thousandths. With 0 there is none.
    pub per_second: u16,
}

impl Growth {
    /// No increase.
    pub const NONE: Self = Self { from_second: 0, per_second: 0 };

    /// The whole increase by this tick, in millionths.
    pub(super) fn millionths(self, rate: TickRate, ticks: u64) -> u64 {
        let micros = ticks.saturating_mul(rate.micros().into());
        let growing = micros.saturating_sub(u64::from(self.from_second) * 1_000_000);
        growing.saturating_mul(self.per_second.into()) / 10_000
    }
}

//! Values that change as the level rises.

use super::Rules;
use crate::custom::{Custom, Source};
use crate::list::List;

/// A falling speed that applies from a level on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct SpeedStep {
    pub level: u32,
    pub rows: u32,
    /// 0 means instant gravity.
    pub ticks: u32,
}

/// A delay that applies from a level on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct DelayStep {
    pub level: u16,
    pub ticks: u16,
}

pub(crate) type Speeds = List<SpeedStep, 64>;
pub(crate) type Delays = List<DelayStep, 32>;

const MUST_RISE: &str = "each entry must have a higher level than the one before";

/// Validates and collects `(level, rows, ticks)` entries. An error states the limit that was
/// broken.
pub(super) const fn speeds(entries: &[(u32, u32, u32)]) -> Result<Speeds, &'static str> {
    let (mut list, mut index) = (List::empty(SpeedStep { level: 0, rows: 0, ticks: 0 }), 0);
    while index < entries.len() {
        let (level, rows, ticks) = entries[index];
        if index > 0 && level <= entries[index - 1].0 {
            return Err(MUST_RISE);
        }
        // These limits keep the engine's 32-bit counters exact, even under the fastest soft drop.
        if rows < 1 || rows > 1_000_000 || ticks > 100_000_000 {
            return Err("rows must be 1 to 1000000, and ticks 0 to 100000000");
        }
        if !list.extend(&[SpeedStep { level, rows, ticks }]) {
            return Err("there can be at most 64 entries");
        }
        index += 1;
    }
    Ok(list)
}

/// Validates and collects `(level, ticks)` entries. An error states the limit that was broken.
pub(super) const fn delays(
    entries: &[(u16, u16)],
    may_be_zero: bool,
) -> Result<Delays, &'static str> {
    let (mut list, mut index) = (List::empty(DelayStep { level: 0, ticks: 0 }), 0);
    while index < entries.len() {
        let (level, ticks) = entries[index];
        if index > 0 && level <= entries[index - 1].0 {
            return Err(MUST_RISE);
        }
        if ticks == 0 && !may_be_zero {
            return Err("ticks must be 1 to 65535");
        }
        if !list.extend(&[DelayStep { level, ticks }]) {
            return Err("there can be at most 32 entries");
        }
        index += 1;
    }
    Ok(list)
}

/// A delay that depends on the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DelayTable {
    pub(crate) steps: Custom<Delays>,
    /// The ticks below the first step's level. `None` stands for the NES's varying delay.
    pub(crate) usual: Option<u16>,
}

impl DelayTable {
    /// `None` if there are no steps.
    pub(super) const fn new(steps: Source<'_, Delays>, usual: Option<u16>) -> Option<Self> {
        if steps.as_slice().is_empty() {
            None
        } else {
            Some(Self { steps: Custom::of(steps), usual })
        }
    }

    /// Uses the first step below its own level too, if there is no usual delay.
    pub(super) const fn or_its_first(mut self) -> Self {
        if let (None, [first, ..]) = (self.usual, self.steps.get().as_slice()) {
            self.usual = Some(first.ticks);
        }
        self
    }

    pub(super) fn at(&self, level: u32, rules: &Rules) -> Option<u16> {
        let step = self.steps.iter().rfind(|step| u32::from(step.level) <= level);
        step.map(|step| rules.ticks_from_table(step.ticks)).or(self.usual)
    }
}

//! The error for rules, sizes and handling that cannot be played.

use core::fmt;
use core::ops::RangeInclusive;

/// A value that no game can start with. It names the field, the value and what is accepted.
///
/// ```
/// let mut rules = tetris_core::Rules::guideline();
/// rules.width = 3;
/// assert_eq!(rules.validate().unwrap_err().to_string(), "width is 3, but must be 4 to 64");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetupError {
    field: &'static str,
    value: u32,
    accepted: RangeInclusive<u32>,
    reason: &'static str,
}

impl SetupError {
    /// The field's dotted path as serde spells it, such as `levels.start`.
    pub fn field(&self) -> &'static str {
        self.field
    }

    pub(crate) fn because(self, reason: &'static str) -> Self {
        Self { reason, ..self }
    }
}

pub(crate) fn check_range(
    field: &'static str,
    value: impl Into<u32>,
    accepted: RangeInclusive<u32>,
) -> Result<(), SetupError> {
    let value = value.into();
    if accepted.contains(&value) {
        Ok(())
    } else {
        Err(SetupError { field, value, accepted, reason: "" })
    }
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {}, but ", self.field, self.value)?;
        match (*self.accepted.start(), *self.accepted.end()) {
            (least, most) if least > most => write!(f, "cannot be used")?,
            (least, most) if least == most => write!(f, "must be {least}")?,
            (least, u32::MAX) => write!(f, "must be at least {least}")?,
            (least, most) => write!(f, "must be {least} to {most}")?,
        }
        if !self.reason.is_empty() {
            write!(f, " ({})", self.reason)?;
        }
        Ok(())
    }
}

impl core::error::Error for SetupError {}

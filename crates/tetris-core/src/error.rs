//! The error for invalid rules, board sizes and handling.

use core::fmt;
use core::ops::RangeInclusive;

/// A setting that a game cannot start with. The message names the field, its value and the accepted
/// values.
///
/// ```
/// let mut rules = tetris_core::Rules::guideline();
/// rules.width = 3;
/// assert_eq!(rules.validate().unwrap_err().to_string(), "width is 3, but must be 4 to 64");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetupError {
    field: &'static str,
    /// The value and its accepted range. `None` if the error is a conflict with another field.
    out_of_range: Option<(u32, RangeInclusive<u32>)>,
    reason: &'static str,
}

impl SetupError {
    /// The field's dotted path as serde spells it, such as `levels.start`.
    pub fn field(&self) -> &'static str {
        self.field
    }

    /// An error for a field that conflicts with other settings. The message is the field's name
    /// followed by `reason`.
    pub(crate) fn conflict(field: &'static str, reason: &'static str) -> Self {
        Self { field, out_of_range: None, reason }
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
        Err(SetupError { field, out_of_range: Some((value, accepted)), reason: "" })
    }
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((value, accepted)) = &self.out_of_range else {
            return write!(f, "{} {}", self.field, self.reason);
        };
        write!(f, "{} is {value}, but ", self.field)?;
        match (*accepted.start(), *accepted.end()) {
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

//! The values that a setting can take.

use std::ops::RangeInclusive;

use crate::input::step_wrapping;

pub(crate) enum Values {
    Switch,
    Names(Vec<String>),
    Number {
        range: RangeInclusive<u32>,
        /// How much one step in the menu changes the value.
        step: u32,
        unit: &'static str,
        /// A word, such as `instant`, that is accepted besides the range and stored as 0.
        zero: Option<&'static str>,
    },
}

impl Values {
    pub fn text(&self, value: u32) -> String {
        match self {
            Values::Switch => ["off", "on"][value as usize].to_owned(),
            Values::Names(names) => names[value as usize].clone(),
            Values::Number { zero: Some(word), .. } if value == 0 => (*word).to_owned(),
            Values::Number { unit, .. } => format!("{value}{unit}"),
        }
    }

    /// The next value up or down. Lists wrap around, and so does a range that has a `zero` word.
    pub fn stepped(&self, value: u32, up: bool) -> u32 {
        let round = |count: u32| step_wrapping(value as usize, count as usize, up) as u32;
        match self {
            Values::Switch => round(2),
            Values::Names(names) => round(names.len() as u32),
            Values::Number { range, zero: Some(_), .. } => match round(range.end() + 1) {
                next if next == 0 || range.contains(&next) => next,
                _ => u32::from(up) * range.start(),
            },
            Values::Number { range, step, .. } if up => {
                ((value / step + 1) * step).min(*range.end())
            }
            Values::Number { range, step, .. } => {
                (value.saturating_sub(1) / step * step).max(*range.start())
            }
        }
    }

    /// Describes the accepted values, for the file's comments and for error messages.
    pub fn accepted(&self) -> String {
        match self {
            Values::Switch => "true or false".to_owned(),
            Values::Names(names) => format!("one of \"{}\"", names.join("\", \"")),
            Values::Number { range, zero, .. } => {
                let word = zero.map(|word| format!(" or \"{word}\"")).unwrap_or_default();
                format!("{} to {}{word}", range.start(), range.end())
            }
        }
    }
}

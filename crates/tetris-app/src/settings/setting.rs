//! Each setting: its name in the file, its words in the menu, and the values that it takes.

use std::ops::RangeInclusive;

use tetris_core::Mode;
use tetris_core::rules::Preset;

use crate::Theme;
use crate::opponent::LEVELS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Das,
    Arr,
    SoftDrop,
    KeepCharge,
    Theme,
    Ghost,
    Previews,
    Effects,
    ReducedMotion,
    Volume,
    Mode,
    Rules,
    Level,
    Width,
    Height,
    Opponent,
}

pub(crate) struct Spec {
    /// `section.key` in the file.
    pub path: &'static str,
    pub label: &'static str,
    pub about: &'static str,
    pub default: u32,
    pub values: Values,
}

pub(crate) enum Values {
    Switch,
    Names(Vec<&'static str>),
    Number {
        range: RangeInclusive<u32>,
        /// In the menu.
        step: u32,
        unit: &'static str,
        /// A word that stands for 0, beside the range.
        zero: Option<&'static str>,
    },
}

impl Setting {
    pub(crate) const ALL: &[Setting] = {
        use Setting::*;
        &[
            Das,
            Arr,
            SoftDrop,
            KeepCharge,
            Theme,
            Ghost,
            Previews,
            Effects,
            ReducedMotion,
            Volume,
            Mode,
            Rules,
            Level,
            Width,
            Height,
            Opponent,
        ]
    };

    #[rustfmt::skip]
    pub(crate) fn spec(self) -> Spec {
        let number = |range, step, unit| Values::Number { range, step, unit, zero: None };
        let or = |word, range, unit| Values::Number { range, step: 1, unit, zero: Some(word) };
        let themes = || Values::Names(Theme::ALL.iter().map(|theme| theme.name).collect());
        let modes = || Values::Names(Mode::ALL.iter().map(|mode| mode.name()).collect());
        let opponents = || Values::Names(LEVELS.iter().map(|level| level.name).chain(["friend"]).collect());
        let presets = || Values::Names(Preset::ALL.iter().map(Preset::name).collect());
        let (path, label, default, values, about) = match self {
            Self::Das => ("handling.das_ms", "DAS", 167, number(0..=1000, 5, " ms"), "How long a direction is held before it repeats"),
            Self::Arr => ("handling.arr_ms", "ARR", 33, number(0..=500, 1, " ms"), "The time between repeats; 0 slides to the wall"),
            Self::SoftDrop => ("handling.soft_drop", "Soft drop", 20, or("instant", 1..=255, "x"), "How many times faster than gravity a soft drop is"),
            Self::KeepCharge => ("handling.keep_charge", "Keep charge", 1, Values::Switch, "With both directions held, whether the older keeps its DAS"),
            Self::Theme => ("display.theme", "Theme", 0, themes(), "The colours and patterns of the pieces"),
            Self::Ghost => ("display.ghost", "Ghost", 1, Values::Switch, "Shows where the piece will land, if the rules do"),
            Self::Previews => ("display.previews", "Previews", 8, number(0..=8, 1, ""), "The most coming pieces to show, if the rules have them"),
            Self::Effects => ("display.effects", "Effects", 1, Values::Switch, "Flashes and words for clears, spins and combos"),
            Self::ReducedMotion => ("window.reduced_motion", "Reduced motion", 0, Values::Switch, "Keeps the words, but nothing flashes, shakes or flies"),
            Self::Volume => ("window.volume", "Volume", 50, number(0..=100, 10, "%"), "How loud the sounds are"),
            Self::Mode => ("game.mode", "Mode", 0, modes(), "The mode that the menu starts"),
            Self::Rules => ("game.rules", "Rules", 0, presets(), "The rule set that the menu starts"),
            Self::Level => ("game.level", "Level", 0, or("usual", 1..=998, ""), "The level to start at, where the rules have levels"),
            Self::Width => ("game.width", "Width", 0, or("usual", 4..=64, ""), "Columns"),
            Self::Height => ("game.height", "Height", 0, or("usual", 4..=60, ""), "Rows"),
            Self::Opponent => ("game.opponent", "Opponent", 0, opponents(), "The bot at one of five levels, or a friend at this keyboard"),
        };
        Spec { path, label, about, default, values }
    }
}

impl Values {
    pub fn text(&self, value: u32) -> String {
        match self {
            Values::Switch => ["off", "on"][value as usize].to_owned(),
            Values::Names(names) => names[value as usize].to_owned(),
            Values::Number { zero: Some(word), .. } if value == 0 => (*word).to_owned(),
            Values::Number { unit, .. } => format!("{value}{unit}"),
        }
    }

    /// The next value up or down. Lists go round, and so does a range that has a word beside it.
    pub fn stepped(&self, value: u32, up: bool) -> u32 {
        let round = |count: u32| (value + if up { 1 } else { count - 1 }) % count;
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

    /// In words, for the file's comments and for complaints.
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

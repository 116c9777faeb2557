//! Each setting's name in the file, its text in the menu, and the values that it accepts.
//!
//! The file and the menu treat every setting as a number: a switch is 0 or 1, and a name is its
//! index in a list. Only this module converts between those numbers and the fields of [`Settings`].

use std::ops::RangeInclusive;

use tetris_core::rules::Preset;
use tetris_core::{Mode, SoftDropSpeed};

use super::Settings;
use super::values::Values;
use crate::launch::Opponent;
use crate::present::Theme;

#[derive(Debug)]
pub(crate) struct Setting {
    /// `section.key` in the file.
    pub path: &'static str,
    pub label: &'static str,
    pub about: &'static str,
    pub(super) values: fn() -> Values,
    pub(super) get: fn(&Settings) -> u32,
    pub(super) set: fn(&mut Settings, u32),
}

/// In the order of the file and the menu.
#[rustfmt::skip]
pub(crate) static ALL: [&Setting; 19] = [
    &Setting {
        path: "handling.das_ms", label: "DAS", about: "How long a direction is held before it repeats",
        values: || number(0..=1000, 5, " ms"),
        get: |all| all.handling.das_ms.into(), set: |all, ms| all.handling.das_ms = ms as u16,
    },
    &Setting {
        path: "handling.arr_ms", label: "ARR", about: "The time between repeats; 0 slides to the wall",
        values: || number(0..=500, 1, " ms"),
        get: |all| all.handling.arr_ms.into(), set: |all, ms| all.handling.arr_ms = ms as u16,
    },
    &Setting {
        path: "handling.soft_drop", label: "Soft drop", about: "How many times faster than gravity a soft drop is",
        values: || word_or_number("instant", 1..=255, "x"),
        get: |all| if let SoftDropSpeed::Times(times) = all.handling.soft_drop { times.into() } else { 0 },
        set: |all, times| all.handling.soft_drop = unless_zero(times).map_or(SoftDropSpeed::Instant, SoftDropSpeed::Times),
    },
    &Setting {
        path: "handling.keep_charge", label: "Keep charge", about: "With both directions held, whether the older keeps its DAS",
        values: || Values::Switch,
        get: |all| all.handling.keep_charge.into(), set: |all, on| all.handling.keep_charge = on != 0,
    },
    &Setting {
        path: "handling.das_cut_ms", label: "DAS cut", about: "How long a held direction waits after a turn or a new piece",
        values: || number(0..=500, 5, " ms"),
        get: |all| all.handling.das_cut_ms.into(), set: |all, ms| all.handling.das_cut_ms = ms as u16,
    },
    &Setting {
        path: "display.theme", label: "Theme", about: "The colours and patterns of the pieces",
        values: || names(Theme::ALL.iter().map(|theme| theme.name)),
        get: |all| place_of(all.theme, &Theme::ALL), set: |all, place| all.theme = &Theme::ALL[place as usize],
    },
    &Setting {
        path: "display.ghost", label: "Ghost", about: "Shows where the piece will land, if the rules do",
        values: || Values::Switch,
        get: |all| all.ghost.into(), set: |all, on| all.ghost = on != 0,
    },
    &Setting {
        path: "display.previews", label: "Previews", about: "The most coming pieces to show, if the rules have them",
        values: || number(0..=8, 1, ""),
        get: |all| all.previews.into(), set: |all, count| all.previews = count as u8,
    },
    &Setting {
        path: "display.effects", label: "Effects", about: "Flashes and words for clears, spins and combos",
        values: || Values::Switch,
        get: |all| all.effects.into(), set: |all, on| all.effects = on != 0,
    },
    &Setting {
        path: "display.live_figures", label: "Live figures", about: "Speed, pace, attack or drought, as suits the game",
        values: || Values::Switch,
        get: |all| all.live_figures.into(), set: |all, on| all.live_figures = on != 0,
    },
    &Setting {
        path: "window.reduced_motion", label: "Reduced motion", about: "Keeps the words, but nothing flashes, shakes or flies",
        values: || Values::Switch,
        get: |all| all.reduced_motion.into(), set: |all, on| all.reduced_motion = on != 0,
    },
    &Setting {
        path: "window.volume", label: "Volume", about: "How loud the sounds are",
        values: || number(0..=100, 10, "%"),
        get: |all| all.volume, set: |all, percent| all.volume = percent,
    },
    &MODE, &CHEESE_GOAL, &RULES, &LEVEL, &WIDTH, &HEIGHT, &OPPONENT,
];

#[rustfmt::skip]
pub(crate) static MODE: Setting = Setting {
    path: "game.mode", label: "Mode", about: "The mode that the menu starts",
    values: || names(MODES.iter()),
    get: |all| place_of(all.game.mode, MODES), set: |all, place| all.game.mode = MODES[place as usize],
};

/// The modes in menu order. The menu skips `dig`, which only the settings file can select.
const MODES: [Mode; 7] = [
    Mode::Marathon,
    Mode::Sprint,
    Mode::Ultra,
    Mode::Cheese,
    Mode::Dig,
    Mode::Endless,
    Mode::Practice,
];
const CHEESE_GOALS: [u32; 3] = [10, 18, 100];

#[rustfmt::skip]
pub(crate) static CHEESE_GOAL: Setting = Setting {
    path: "game.cheese_goal", label: "Cheese goal", about: "The rows to dig in a cheese race",
    values: || number(1..=1_000_000, 1, " rows"),
    get: |all| all.game.cheese_goal, set: |all, rows| all.game.cheese_goal = rows,
};

#[rustfmt::skip]
pub(crate) static RULES: Setting = Setting {
    path: "game.rules", label: "Rules", about: "The rule set that the menu starts",
    values: || names(Preset::ALL.iter().map(Preset::name)),
    get: |all| place_of(all.game.preset, Preset::ALL.iter().map(Preset::name)),
    set: |all, place| all.game.preset = Preset::ALL[place as usize].name(),
};

#[rustfmt::skip]
pub(crate) static LEVEL: Setting = Setting {
    path: "game.level", label: "Level", about: "The level to start at, where the rules have levels",
    values: || word_or_number("usual", 1..=998, ""),
    get: |all| all.game.level.unwrap_or(0), set: |all, level| all.game.level = unless_zero(level),
};

#[rustfmt::skip]
pub(crate) static WIDTH: Setting = Setting {
    path: "game.width", label: "Width", about: "Columns",
    values: || word_or_number("usual", 4..=64, ""),
    get: |all| all.game.width.map_or(0, u32::from), set: |all, width| all.game.width = unless_zero(width),
};

#[rustfmt::skip]
pub(crate) static HEIGHT: Setting = Setting {
    path: "game.height", label: "Height", about: "Rows",
    values: || word_or_number("usual", 4..=60, ""),
    get: |all| all.game.height.map_or(0, u32::from), set: |all, height| all.game.height = unless_zero(height),
};

#[rustfmt::skip]
pub(crate) static OPPONENT: Setting = Setting {
    path: "game.opponent", label: "Opponent", about: "The bot at one of five levels, or a friend at this keyboard",
    values: || names(Opponent::built_in().map(|opponent| opponent.name())),
    get: |all| place_of(all.game.opponent.clone(), Opponent::built_in()),
    set: |all, place| all.game.opponent = Opponent::built_in().nth(place as usize).unwrap_or(Opponent::Friend),
};

impl Setting {
    /// The setting's value as the menu shows it. A level or a size that is left at the preset's
    /// default shows as the actual number.
    pub fn shown(&self, settings: &Settings) -> String {
        match self.in_rules(|| settings.game.rules()) {
            Some(number) => number.to_string(),
            None => (self.values)().text((self.get)(settings)),
        }
    }

    /// A copy of `settings` with this setting stepped up or down. An unset level or size starts
    /// from the preset's value. A step never passes the default or the value in `at_start`, so that
    /// both can be set again.
    pub fn stepped(&self, settings: &Settings, at_start: &Settings, up: bool) -> Settings {
        let usual = self.in_rules(|| settings.game.preset().rules());
        let from = self.in_rules(|| settings.game.rules()).unwrap_or((self.get)(settings));
        let mut value = match (self.path == CHEESE_GOAL.path, CHEESE_GOALS) {
            (true, goals @ [first, ..]) if up => {
                goals.into_iter().find(|&goal| goal > from).unwrap_or(first)
            }
            (true, goals @ [.., last]) => {
                goals.into_iter().rfind(|&goal| goal < from).unwrap_or(last)
            }
            (false, _) => (self.values)().stepped(from, up),
        };
        for stop in [at_start, &Settings::default()].map(self.get) {
            let passed = if up { from + 1..value } else { value + 1..from };
            if passed.contains(&stop) {
                value = stop;
            }
        }
        let mut stepped = settings.clone();
        (self.set)(&mut stepped, if Some(value) == usual { 0 } else { value });
        let game = &mut stepped.game;
        match self.path {
            path if path == MODE.path && game.mode == Mode::Dig => {
                return self.stepped(&stepped, at_start, up);
            }
            // Each rule set counts its levels in its own way.
            path if path == RULES.path => game.level = None,
            // Past the rules' highest level, go back to the usual one.
            path if path == LEVEL.path && game.solo().level != game.level => game.level = None,
            _ => {}
        }
        stepped
    }

    /// This setting's value in `rules`, if it is one that defaults to the preset: level, width or
    /// height.
    fn in_rules(&self, rules: impl FnOnce() -> tetris_core::Rules) -> Option<u32> {
        match self.path {
            path if path == LEVEL.path => Some(rules().levels.start),
            path if path == WIDTH.path => Some(rules().width.into()),
            path if path == HEIGHT.path => Some(rules().height.into()),
            _ => None,
        }
    }
}

fn unless_zero<T: TryFrom<u32>>(number: u32) -> Option<T> {
    T::try_from(number).ok().filter(|_| number != 0)
}

fn place_of<T: PartialEq>(wanted: T, all: impl IntoIterator<Item = T>) -> u32 {
    all.into_iter().position(|each| each == wanted).unwrap_or(0) as u32
}

fn number(range: RangeInclusive<u32>, step: u32, unit: &'static str) -> Values {
    Values::Number { range, step, unit, zero: None }
}

fn word_or_number(word: &'static str, range: RangeInclusive<u32>, unit: &'static str) -> Values {
    Values::Number { range, step: 1, unit, zero: Some(word) }
}

fn names(names: impl Iterator<Item: ToString>) -> Values {
    Values::Names(names.map(|name| name.to_string()).collect())
}

//! The player's settings.

mod file;
mod setting;

pub use setting::Setting;
use tetris_core::rules::Preset;
use tetris_core::{Handling, Mode, Rules, SoftDropSpeed};

use crate::bindings::{Bindings, PAIR};
use crate::{Action, GameOptions, Opponent, Theme};

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// In the order of `Setting::ALL`.
    values: Vec<u32>,
    /// For playing alone, and then for the left and the right of two players.
    pub(crate) bindings: [Bindings; 3],
    pub(crate) player: String,
}

impl Default for Settings {
    fn default() -> Self {
        let values = Setting::ALL.iter().map(|setting| setting.spec().default).collect();
        Self { values, bindings: [0, PAIR[0], PAIR[1]].map(Bindings::set), player: String::new() }
    }
}

impl Settings {
    /// A number, a switch as 0 or 1, or a place in a list of names.
    pub fn get(&self, setting: Setting) -> u32 {
        self.values[setting as usize]
    }

    pub(crate) fn set(&mut self, setting: Setting, value: u32) {
        self.values[setting as usize] = value;
    }

    pub fn is_on(&self, setting: Setting) -> bool {
        self.get(setting) != 0
    }

    pub fn theme(&self) -> &'static Theme {
        &Theme::ALL[self.get(Setting::Theme) as usize]
    }

    pub(crate) fn handling(&self) -> Handling {
        let mut handling = Handling::default();
        (handling.das_ms, handling.arr_ms) =
            (self.get(Setting::Das) as u16, self.get(Setting::Arr) as u16);
        handling.soft_drop = match self.get(Setting::SoftDrop) {
            0 => SoftDropSpeed::Instant,
            times => SoftDropSpeed::Times(times as u8),
        };
        handling.keep_charge = self.is_on(Setting::KeepCharge);
        handling
    }

    pub(crate) fn help_for_two(&self, rules: &Rules) -> Vec<(&'static str, String)> {
        let keys = |action| {
            format!("{} {:>5}", self.bindings[1].text(action), self.bindings[2].text(action))
        };
        Action::of_set(1)
            .filter(|action| action.applies(rules))
            .map(|action| (action.label(), keys(action)))
            .collect()
    }

    /// The duel that the menu starts.
    pub(crate) fn versus(&self) -> GameOptions {
        let name = Setting::Opponent.spec().values.text(self.get(Setting::Opponent));
        GameOptions { versus: Opponent::parse(&name).ok(), mode: None, level: None, ..self.game() }
    }

    /// The game that the menu starts. The level is brought within what the rules have.
    pub(crate) fn game(&self) -> GameOptions {
        let (preset, mode) = (
            &Preset::ALL[self.get(Setting::Rules) as usize],
            Mode::ALL[self.get(Setting::Mode) as usize],
        );
        let chosen = |setting| Some(self.get(setting)).filter(|&value| value != 0);
        let has_level = |&level: &u32| {
            let mut rules = preset.rules().in_mode(mode);
            rules.levels.start = level;
            rules.validate().is_ok()
        };
        GameOptions {
            rules: Some(preset.name().into()),
            mode: Some(mode),
            level: (1..=self.get(Setting::Level)).rfind(has_level),
            width: chosen(Setting::Width).map(|width| width as u8),
            height: chosen(Setting::Height).map(|height| height as u8),
            ..GameOptions::default()
        }
    }
}

//! The player's settings.

mod file;
pub(crate) mod setting;
mod values;

use tetris_core::rules::Preset;
use tetris_core::{Handling, Mode, Rules, View};

use crate::input::bindings::KeyMap;
use crate::launch::{GameOptions, Opponent};
use crate::present::{Feedback, Seat, Theme};

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub handling: Handling,
    pub theme: &'static Theme,
    pub ghost: bool,
    /// The maximum number of previews to show.
    pub previews: u8,
    /// Whether to show flashes and banners for clears.
    pub effects: bool,
    pub live_figures: bool,
    pub reduced_motion: bool,
    /// In percent.
    pub volume: u32,
    pub(crate) game: MenuGame,
    pub(crate) keys: KeyMap,
    /// The name on the player's replays.
    pub(crate) player: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            handling: Handling::default(),
            theme: &Theme::ALL[0],
            ghost: true,
            previews: 8,
            effects: true,
            live_figures: true,
            reduced_motion: false,
            volume: 50,
            game: MenuGame {
                mode: Mode::Marathon,
                cheese_goal: 18,
                preset: Preset::ALL[0].name(),
                level: None,
                width: None,
                height: None,
                opponent: Opponent::Level(0),
            },
            keys: KeyMap::default(),
            player: String::new(),
        }
    }
}

impl Settings {
    /// A seat with the player's preview and ghost settings applied.
    pub(crate) fn seat<'a>(&self, view: View<'a>, feedback: &'a Feedback) -> Seat<'a> {
        Seat::new(view, feedback, self.previews, self.ghost)
    }
}

/// The game that the menu starts. A field that is `None` uses the preset's value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MenuGame {
    pub mode: Mode,
    pub cheese_goal: u32,
    pub preset: &'static str,
    pub level: Option<u32>,
    pub width: Option<u8>,
    pub height: Option<u8>,
    pub opponent: Opponent,
}

impl MenuGame {
    pub fn preset(&self) -> &'static Preset {
        Preset::from_name(self.preset).unwrap_or(&Preset::ALL[0])
    }

    /// The options for a solo game. A starting level that is too high for the rules is lowered to
    /// their highest.
    pub fn solo(&self) -> GameOptions {
        let has_level = |&level: &u32| {
            let mut rules = self.preset().rules().in_mode(self.mode);
            rules.levels.start = level;
            rules.validate().is_ok()
        };
        GameOptions {
            rules: Some(self.preset.into()),
            mode: Some(self.mode),
            level: (1..=self.level.unwrap_or(0)).rfind(has_level),
            goal: (self.mode == Mode::Cheese).then_some(self.cheese_goal),
            width: self.width,
            height: self.height,
            ..GameOptions::default()
        }
    }

    /// The same rules and size in another mode.
    pub fn in_mode(&self, mode: Mode) -> GameOptions {
        Self { mode, ..self.clone() }.solo()
    }

    pub fn versus(&self) -> GameOptions {
        GameOptions {
            versus: Some(self.opponent.clone()),
            mode: None,
            goal: None,
            level: None,
            ..self.solo()
        }
    }

    /// The rules of the solo game.
    pub fn rules(&self) -> Rules {
        self.solo().choose(self.mode).map(|choice| choice.setup.rules).unwrap_or_default()
    }
}

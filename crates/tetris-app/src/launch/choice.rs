//! The game that the player chose, from the menu or the command line.

use tetris_core::Mode;
use tetris_formats::text::printable;
use tetris_formats::{Pattern, Replay, Setup};

use super::opponent::Opponent;

/// A validated game setup, with its rules' name, its mode and any opponent.
#[derive(Clone, Debug)]
pub struct Choice {
    pub setup: Setup,
    /// The preset's name, or that of the rules file.
    pub rules_name: String,
    pub mode: Mode,
    pub opponent: Option<Opponent>,
    /// Whether a restart deals the same pieces again.
    pub(crate) fixed_seed: bool,
    /// The `--queue` pattern, if any. Each new seed draws a new queue from it.
    pub(crate) pattern: Option<Pattern>,
    /// How many pages the fumen of `--board` has, or 0 if there is none.
    pub(crate) pages: usize,
}

impl Choice {
    pub(crate) fn of(replay: &Replay) -> Self {
        Self {
            setup: replay.setup().clone(),
            rules_name: label(replay, "rules").unwrap_or_else(|| "custom".to_owned()),
            mode: replay.label("mode").and_then(Mode::from_name).unwrap_or(Mode::Marathon),
            opponent: None,
            fixed_seed: false,
            pattern: None,
            pages: 0,
        }
    }

    pub fn labelled(&self, replay: Replay) -> Replay {
        replay.with_label("rules", &self.rules_name).with_label("mode", self.mode.name())
    }

    /// Labels the replay of a game that no person played, so that it sets no record. `by` is "bot"
    /// or "script".
    pub fn labelled_as_played_by(&self, by: &str, replay: Replay) -> Replay {
        self.labelled(replay).with_label("apart", by)
    }

    /// Whether the game is ranked by time rather than by score.
    pub(crate) fn is_race(&self) -> bool {
        matches!(self.mode, Mode::Sprint | Mode::Dig | Mode::Cheese)
    }

    pub(crate) fn title(&self) -> String {
        match &self.opponent {
            Some(opponent) => format!("{} versus {}", self.rules_name, opponent.name()),
            None => format!("{} {}", self.rules_name, self.mode),
        }
    }

    /// The same choice for a restart, with a fresh seed unless the seed is fixed.
    pub(crate) fn again(&self) -> Self {
        self.with_seed(if self.fixed_seed { self.setup.seed } else { fresh_seed() })
    }

    /// The same choice with another seed. If there is a pattern, the queue is redrawn from that
    /// seed.
    pub fn with_seed(&self, seed: u64) -> Self {
        let mut other = self.clone();
        other.setup.seed = seed;
        self.pattern.iter().for_each(|pattern| other.setup.queue = Some(pattern.draw(seed)));
        other
    }
}

/// One of a replay's labels, made safe to print and cut to 40 characters. `None` if it is missing
/// or empty.
pub(crate) fn label(replay: &Replay, name: &str) -> Option<String> {
    let text = replay.label(name).filter(|text| !text.is_empty())?;
    Some(printable(text).chars().take(40).collect())
}

/// A random 32-bit seed, which is short enough to type and which any JSON parser reads exactly.
#[cfg(not(test))]
pub fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}

/// In tests, seeds are sequential, so that failures are reproducible.
#[cfg(test)]
pub fn fresh_seed() -> u64 {
    NEXT_SEED.replace(NEXT_SEED.get() + 1)
}

#[cfg(test)]
thread_local!(pub(crate) static NEXT_SEED: std::cell::Cell<u64> = const { std::cell::Cell::new(1) });

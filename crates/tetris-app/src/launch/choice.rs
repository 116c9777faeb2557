//! A game that has been chosen.

use tetris_core::Mode;
use tetris_formats::text::printable;
use tetris_formats::{Pattern, Replay, Setup};

use super::opponent::Opponent;

/// A game that is known to start, and what to call it.
#[derive(Clone, Debug)]
pub struct Choice {
    pub setup: Setup,
    /// The preset's name, or that of the rules file.
    pub rules_name: String,
    pub mode: Mode,
    pub opponent: Option<Opponent>,
    /// Whether a restart deals the same pieces again.
    pub(crate) fixed_seed: bool,
    /// What each new seed draws the queue from, if it comes from `--queue`.
    pub(crate) pattern: Option<Pattern>,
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
        }
    }

    pub fn labelled(&self, replay: Replay) -> Replay {
        replay.with_label("rules", &self.rules_name).with_label("mode", self.mode.name())
    }

    /// The replay of a game that no person played, which sets no record. `by` is "bot" or "script".
    pub fn labelled_as_played_by(&self, by: &str, replay: Replay) -> Replay {
        self.labelled(replay).with_label("apart", by)
    }

    /// Whether the goal is to finish soon, and not to score.
    pub(crate) fn is_race(&self) -> bool {
        matches!(self.mode, Mode::Sprint | Mode::Dig | Mode::Cheese)
    }

    pub(crate) fn title(&self) -> String {
        match &self.opponent {
            Some(opponent) => format!("{} versus {}", self.rules_name, opponent.name()),
            None => format!("{} {}", self.rules_name, self.mode),
        }
    }

    /// The same choice for another game.
    pub(crate) fn again(&self) -> Self {
        self.with_seed(if self.fixed_seed { self.setup.seed } else { fresh_seed() })
    }

    /// The same choice under another seed, which also draws any pattern's queue.
    pub fn with_seed(&self, seed: u64) -> Self {
        let mut other = self.clone();
        other.setup.seed = seed;
        self.pattern.iter().for_each(|pattern| other.setup.queue = Some(pattern.draw(seed)));
        other
    }
}

/// A label that is safe to show, and short enough to.
pub(crate) fn label(replay: &Replay, name: &str) -> Option<String> {
    let text = replay.label(name).filter(|text| !text.is_empty())?;
    Some(printable(text).chars().take(40).collect())
}

/// A random seed that is short enough to type, and exact in any reader of JSON.
#[cfg(not(test))]
pub fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}

/// Tests count their seeds, so that a failure can be repeated.
#[cfg(test)]
pub fn fresh_seed() -> u64 {
    NEXT_SEED.replace(NEXT_SEED.get() + 1)
}

#[cfg(test)]
thread_local!(pub(crate) static NEXT_SEED: std::cell::Cell<u64> = const { std::cell::Cell::new(1) });

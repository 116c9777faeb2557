//! The hint that a player asks for in practice.

use std::ops::ControlFlow;

use tetris_core::{Event, View};

use super::clear_finder::{ClearFinder, advice_for};
use super::coach;
use crate::present::Advice;

/// The tallest perfect clear that a hint looks for.
const MAX_LINES: u8 = 8;

/// A perfect clear with the visible pieces if there is one, and otherwise the bot's move.
#[derive(Debug)]
pub(super) enum Hint {
    Off,
    Searching(Box<ClearFinder>),
    Shown(Advice),
}

impl Hint {
    pub fn asked_for(view: &View<'_>) -> Self {
        let lines = view.stack_height().max(1)..=MAX_LINES;
        Self::Searching(Box::new(ClearFinder::new(view, view.previews(), lines)))
    }

    pub fn advice(&self) -> Option<&Advice> {
        if let Self::Shown(advice) = self { Some(advice) } else { None }
    }

    pub fn is_searching(&self) -> bool {
        matches!(self, Self::Searching(_))
    }

    /// Searches for a moment, if the search is not over.
    pub fn think(&mut self, view: &View<'_>) {
        if let Self::Searching(finder) = self
            && let ControlFlow::Break(found) = finder.think()
        {
            let clear = found.and_then(|solution| advice_for(&solution, view));
            *self = clear.or_else(|| coach::hint(view)).map_or(Self::Off, Self::Shown);
        }
    }

    /// A hint is for one piece, so a lock ends it, and a hold asks again.
    pub fn note(&mut self, event: Event, view: &View<'_>) {
        match event {
            Event::Locked(_) | Event::Rewound => *self = Self::Off,
            Event::Held(_) if !matches!(self, Self::Off) => *self = Self::asked_for(view),
            _ => {}
        }
    }
}

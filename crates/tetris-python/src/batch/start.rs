//! The board and the pieces that a game starts with.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tetris_core::{
    Capacity, Engine, Game, Kind, PieceFactory, Randomizer, Rules, SetupError, Stack,
};
use tetris_formats::{Pattern, Setup};

use super::error::BatchError;

/// The engine of a game in a batch. All the games share one copy of the rules.
pub(super) type LiveEngine<C> = Engine<Supply, C, Arc<Rules>>;

/// Where a game starts. The fields are those of a [`Setup`], which also has the rules and the seed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Start {
    /// The cells to start with.
    pub stack: Option<Stack>,
    /// The first pieces.
    pub queue: Option<Vec<Kind>>,
    /// Without a `queue`, each seed draws one from this pattern.
    #[serde(skip)]
    pub pattern: Option<Pattern>,
    /// Whether the randomizer takes over when the queue ends.
    pub then_random: bool,
    /// The piece in hold.
    pub held: Option<Kind>,
}

impl Start {
    /// The set-up of the game with this seed.
    pub fn setup(&self, rules: Rules, seed: u64) -> Setup {
        let mut setup = Setup::new(rules, seed);
        (setup.stack, setup.queue, setup.held) = (self.stack.clone(), self.draw(seed), self.held);
        setup.then_random = self.then_random && setup.queue.is_some();
        setup
    }

    fn draw(&self, seed: u64) -> Option<Vec<Kind>> {
        self.queue.clone().or_else(|| Some(self.pattern.as_ref()?.draw(seed)))
    }

    /// The same start, with the queue that this seed draws in place of any pattern.
    pub(super) fn for_seed(self: &Arc<Self>, seed: u64) -> Arc<Self> {
        match self.pattern {
            None => Arc::clone(self),
            Some(_) => {
                Arc::new(Self { queue: self.draw(seed), pattern: None, ..Self::clone(self) })
            }
        }
    }

    /// Checks that a game can start here with any seed, so that no later episode can fail to.
    pub(super) fn check<C: Capacity>(&self, rules: &Arc<Rules>) -> Result<(), BatchError> {
        let first = self.queue.as_ref().and_then(|queue| queue.first());
        for kind in rules.kinds().filter(|kind| first.is_none_or(|first| first == kind)) {
            let start = Arc::new(Self { queue: Some(vec![kind]), pattern: None, ..self.clone() });
            let engine = try_engine::<C>(rules, 0, Some(&start))?;
            if !engine.view().piece().is_some_and(|piece| engine.board().fits(piece)) {
                return Err(BatchError::NoRoomToSpawn(kind));
            }
        }
        Ok(())
    }
}

/// A new game. `start` must have been [checked](Start::check) and [drawn from](Start::for_seed).
pub(super) fn engine<C: Capacity>(
    rules: &Arc<Rules>,
    seed: u64,
    start: Option<&Arc<Start>>,
) -> LiveEngine<C> {
    try_engine(rules, seed, start).expect("the rules and the start have been checked")
}

/// Inlined, so that the engine is not copied out of its `Result`.
#[inline(always)]
fn try_engine<C: Capacity>(
    rules: &Arc<Rules>,
    seed: u64,
    start: Option<&Arc<Start>>,
) -> Result<LiveEngine<C>, SetupError> {
    let randomizer = Randomizer::for_rules(rules, seed);
    let supply = Supply { randomizer, start: start.cloned(), dealt: 0 };
    let mut builder = Engine::builder(Arc::clone(rules)).capacity().seed(seed).factory(supply);
    if let Some(stack) = start.and_then(|start| start.stack.as_ref()) {
        builder = builder.stack(stack);
    }
    if let Some(kind) = start.and_then(|start| start.held) {
        builder = builder.held(kind);
    }
    builder.build()
}

/// Deals a start's queue, or else the randomizer's pieces.
///
/// Serde stores only the randomizer. `saved.rs` stores the other fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Supply {
    randomizer: Randomizer,
    #[serde(skip)]
    pub start: Option<Arc<Start>>,
    /// How many pieces of the queue have been dealt.
    #[serde(skip)]
    pub dealt: usize,
}

impl Supply {
    #[cold]
    #[inline(never)]
    fn next_with_a_start(&mut self) -> Option<Kind> {
        if let Some(Start { queue: Some(queue), then_random, .. }) = self.start.as_deref() {
            if let Some(&kind) = queue.get(self.dealt) {
                self.dealt += 1;
                return Some(kind);
            } else if !then_random {
                return None;
            }
        }
        self.randomizer.next_piece()
    }
}

impl PieceFactory for Supply {
    #[inline]
    fn next_piece(&mut self) -> Option<Kind> {
        if self.start.is_some() { self.next_with_a_start() } else { self.randomizer.next_piece() }
    }

    #[inline]
    fn elapse(&mut self, ticks: u32) {
        self.randomizer.elapse(ticks);
    }

    fn reseed(&mut self, seed: u64) {
        self.randomizer.reseed(seed);
    }
}

//! The pieces of a set-up.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tetris_core::factory::Sequence;
use tetris_core::{Kind, PieceFactory, Randomizer};

use crate::Setup;

/// Deals the pieces of a [`Setup`]: those of its factory, else its queue, else its seed.
#[derive(Clone, Debug)]
pub struct Dealer(Source);

#[derive(Clone, Debug)]
enum Source {
    Seed(Randomizer),
    Queue(Sequence<Arc<[Kind]>>),
    Tape { tape: Tape, asked: usize },
}

impl Dealer {
    /// Starts at the first piece, for a [`Game`](tetris_core::Game) of your own.
    pub fn of(setup: &Setup) -> Self {
        Self(match (&setup.tape, &setup.queue) {
            (Some(tape), _) => Source::Tape { tape: tape.clone(), asked: 0 },
            (None, Some(queue)) => Source::Queue(Sequence::new(queue[..].into())),
            (None, None) => Source::Seed(Randomizer::new(setup.rules.randomizer, setup.seed)),
        })
    }
}

impl PieceFactory for Dealer {
    #[inline]
    fn next_piece(&mut self) -> Option<Kind> {
        match &mut self.0 {
            Source::Seed(factory) => factory.next_piece(),
            Source::Queue(factory) => factory.next_piece(),
            Source::Tape { tape, asked } => {
                *asked += 1;
                tape.answer(*asked - 1)
            }
        }
    }

    #[inline]
    fn elapse(&mut self, ticks: u32) {
        match &mut self.0 {
            Source::Seed(factory) => factory.elapse(ticks),
            Source::Queue(_) => {}
            Source::Tape { tape, .. } => tape.elapse(ticks),
        }
    }
}

type Factory = Box<dyn PieceFactory + Send>;

/// Every answer of a factory, `None` included: one that has run out may deal again later.
#[derive(Clone)]
pub(crate) struct Tape(Arc<Mutex<Reel>>);

struct Reel {
    answers: Vec<Option<Kind>>,
    factory: Option<Factory>,
}

impl Tape {
    pub fn new(answers: Vec<Option<Kind>>, factory: Option<Factory>) -> Self {
        Self(Arc::new(Mutex::new(Reel { answers, factory })))
    }

    pub fn answers(&self) -> Vec<Option<Kind>> {
        self.reel().answers.clone()
    }

    fn answer(&self, index: usize) -> Option<Kind> {
        let Reel { answers, factory } = &mut *self.reel();
        if let Some(factory) = factory.as_mut().filter(|_| index == answers.len()) {
            answers.push(factory.next_piece());
        }
        *answers.get(index)?
    }

    fn elapse(&self, ticks: u32) {
        if let Some(factory) = &mut self.reel().factory {
            factory.elapse(ticks);
        }
    }

    fn reel(&self) -> MutexGuard<'_, Reel> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PartialEq for Tape {
    fn eq(&self, other: &Self) -> bool {
        self.answers() == other.answers()
    }
}

impl Eq for Tape {}

impl fmt::Debug for Tape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.answers()).finish()
    }
}

//! The pieces that a custom factory has dealt, kept for replays and for undo.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tetris_core::{Kind, PieceFactory};

/// Every answer of a factory, `None` included: one that has run out may deal again later. Clones
/// of a log share the answers and the factory.
#[derive(Clone)]
pub(crate) struct PieceLog(Arc<Mutex<Shared>>);

struct Shared {
    answers: Vec<Option<Kind>>,
    factory: Option<Box<dyn Factory>>,
    /// The ticks that the factory has been told of.
    ticks: u64,
    /// Whether cloned games must use this log, even if the factory could be copied.
    stays_shared: bool,
}

/// A factory, with a way to copy it if it has one.
trait Factory: Send {
    fn get(&mut self) -> &mut dyn PieceFactory;
    fn copy(&self) -> Option<Box<dyn Factory>>;
}

impl<F: PieceFactory + Send + 'static> Factory for (F, Option<fn(&F) -> F>) {
    fn get(&mut self) -> &mut dyn PieceFactory {
        &mut self.0
    }

    fn copy(&self) -> Option<Box<dyn Factory>> {
        Some(Box::new((self.1?(&self.0), self.1)))
    }
}

impl PieceLog {
    /// These answers, and no more.
    pub fn closed(answers: Vec<Option<Kind>>) -> Self {
        Self::new(answers, None, 0)
    }

    /// These answers, and then those of a factory.
    pub fn open<F: PieceFactory + Send + 'static>(
        answers: Vec<Option<Kind>>,
        factory: F,
        copy: Option<fn(&F) -> F>,
    ) -> Self {
        Self::new(answers, Some(Box::new((factory, copy))), 0)
    }

    fn new(answers: Vec<Option<Kind>>, factory: Option<Box<dyn Factory>>, ticks: u64) -> Self {
        Self(Arc::new(Mutex::new(Shared { answers, factory, ticks, stays_shared: false })))
    }

    /// A log of its own if the factory can be copied, and otherwise this one.
    pub fn for_cloned_game(&self) -> Self {
        let shared = self.lock();
        match shared
            .factory
            .as_ref()
            .filter(|_| !shared.stays_shared)
            .and_then(|factory| factory.copy())
        {
            Some(copy) => Self::new(shared.answers.clone(), Some(copy), shared.ticks),
            None => self.clone(),
        }
    }

    pub fn keep_shared(&self) {
        self.lock().stays_shared = true;
    }

    pub fn answers(&self) -> Vec<Option<Kind>> {
        self.lock().answers.clone()
    }

    /// The answer to a game's request number `index`, which it makes on this tick.
    pub fn answer(&self, index: usize, now: u64) -> Option<Kind> {
        let Shared { answers, factory, ticks, .. } = &mut *self.lock();
        if let Some(factory) = factory.as_mut().filter(|_| index == answers.len()) {
            while *ticks < now {
                let passing = u32::try_from(now - *ticks).unwrap_or(u32::MAX);
                factory.get().elapse(passing);
                *ticks += u64::from(passing);
            }
            answers.push(factory.get().next_piece());
        }
        *answers.get(index)?
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PartialEq for PieceLog {
    fn eq(&self, other: &Self) -> bool {
        self.answers() == other.answers()
    }
}

impl Eq for PieceLog {}

impl fmt::Debug for PieceLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.answers()).finish()
    }
}

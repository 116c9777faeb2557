//! The pieces that a custom factory has dealt, kept for replays and for undo.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tetris_core::{Kind, PieceFactory};

/// Every result of a factory's `next_piece`, in order. `None` is logged too, because a factory that
/// has run out may deal again later. Clones of a log share the results and the factory.
#[derive(Clone)]
pub(crate) struct PieceLog(Arc<Mutex<Shared>>);

struct Shared {
    dealt: Vec<Option<Kind>>,
    factory: Option<Box<dyn PieceFactory + Send>>,
    /// The total ticks passed to the factory's `elapse` so far.
    ticks: u64,
}

impl PieceLog {
    /// Creates a log that deals only `dealt`.
    pub fn closed(dealt: Vec<Option<Kind>>) -> Self {
        Self::new(dealt, None)
    }

    /// Creates a log that deals `dealt` and then continues with `factory`.
    pub fn new(dealt: Vec<Option<Kind>>, factory: Option<Box<dyn PieceFactory + Send>>) -> Self {
        Self(Arc::new(Mutex::new(Shared { dealt, factory, ticks: 0 })))
    }

    pub fn dealt(&self) -> Vec<Option<Kind>> {
        self.lock().dealt.clone()
    }

    /// The result of a game's request number `index`, made at tick `now`. The factory is asked only
    /// if the log does not have it yet.
    pub fn deal(&self, index: usize, now: u64) -> Option<Kind> {
        let Shared { dealt, factory, ticks } = &mut *self.lock();
        if let Some(factory) = factory.as_mut().filter(|_| index == dealt.len()) {
            while *ticks < now {
                let passing = u32::try_from(now - *ticks).unwrap_or(u32::MAX);
                factory.elapse(passing);
                *ticks += u64::from(passing);
            }
            dealt.push(factory.next_piece());
        }
        *dealt.get(index)?
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PartialEq for PieceLog {
    fn eq(&self, other: &Self) -> bool {
        self.dealt() == other.dealt()
    }
}

impl Eq for PieceLog {}

/// Hashes nothing: a clone of a game can add to the log, and that must not change the game's hash.
impl Hash for PieceLog {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl fmt::Debug for PieceLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.dealt()).finish()
    }
}

//! A cache of which queues are solvable from each state, shared among the search's threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::puzzle::State;
use crate::bits::BitSet;

/// The cache is emptied when it grows past this size. That costs time, but changes no answer.
const MAX_BYTES: usize = 256 << 20;
const BYTES_OF_AN_ENTRY: usize = 200;

#[derive(Debug, Default)]
pub(super) struct Settled(Mutex<Entries>);

#[derive(Debug, Default)]
struct Entries {
    /// The queues that can be solved from a state, and those that cannot.
    by_state: FxHashMap<State, [BitSet; 2]>,
    bytes: usize,
}

impl Settled {
    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns two subsets of `wanted`: the queues known to be solvable, and those not yet decided.
    pub fn look_up(&self, state: State, wanted: &BitSet) -> [BitSet; 2] {
        match self.entries().by_state.get(&state) {
            Some([solved, failed]) => {
                let unsolved = wanted.without(solved);
                [wanted.without(&unsolved), unsolved.without(failed)]
            }
            None => [wanted.without(wanted), wanted.clone()],
        }
    }

    pub fn add(&self, state: State, solved: &BitSet, failed: &BitSet) {
        let entries = &mut *self.entries();
        if let Some([all_solved, all_failed]) = entries.by_state.get_mut(&state) {
            all_solved.add_all(solved);
            return all_failed.add_all(failed);
        }
        entries.bytes += 2 * solved.bytes() + BYTES_OF_AN_ENTRY;
        if entries.bytes > MAX_BYTES {
            *entries = Entries::default();
        }
        entries.by_state.insert(state, [solved.clone(), failed.clone()]);
    }
}

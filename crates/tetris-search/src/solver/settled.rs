//! A cache of which queues are solvable from each state, shared among the search's threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::field::Cells;
use super::memory::MAX_SETTLED_BYTES;
use super::puzzle::State;
use super::queues::NodeId;
use crate::bits::BitSet;

/// A state's fields, and the kind of piece that must be left over, if any.
type Key = (Cells, NodeId, u8, Option<u8>);

/// What the allocator adds to each block of memory, at most.
const BYTES_OF_OVERHEAD: usize = 24;

fn key_of(State { empty, node, hold }: State, save: Option<u8>) -> Key {
    (empty, node, hold, save)
}

#[derive(Debug, Default)]
pub(super) struct Settled(Mutex<Entries>);

#[derive(Debug, Default)]
struct Entries {
    /// The queues that can be solved from a state, and those that cannot.
    by_state: FxHashMap<Key, [BitSet; 2]>,
    bytes_of_sets: usize,
}

impl Entries {
    /// The most memory that the hash table takes while one more entry is added. A full table is
    /// copied into one of twice the size, and for a moment both exist.
    fn bytes_of_table(&self) -> usize {
        let capacity = self.by_state.capacity();
        let bytes = capacity * 8 / 7 * (size_of::<(Key, [BitSet; 2])>() + 1);
        if self.by_state.len() == capacity { 3 * bytes } else { bytes }
    }
}

impl Settled {
    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns two subsets of `wanted`: the queues known to be solvable, and those not yet decided.
    pub fn look_up(&self, state: State, save: Option<u8>, wanted: &BitSet) -> [BitSet; 2] {
        match self.entries().by_state.get(&key_of(state, save)) {
            Some([solved, failed]) => {
                let unsolved = wanted.without(solved);
                [wanted.without(&unsolved), unsolved.without(failed)]
            }
            None => [wanted.without(wanted), wanted.clone()],
        }
    }

    pub fn add(&self, state: State, save: Option<u8>, solved: &BitSet, failed: &BitSet) {
        let (entries, key) = (&mut *self.entries(), key_of(state, save));
        if let Some([all_solved, all_failed]) = entries.by_state.get_mut(&key) {
            all_solved.add_all(solved);
            return all_failed.add_all(failed);
        }
        let bytes = 2 * (solved.bytes() + BYTES_OF_OVERHEAD);
        if entries.bytes_of_table() + entries.bytes_of_sets + bytes > MAX_SETTLED_BYTES {
            entries.by_state.clear();
            entries.bytes_of_sets = 0;
        }
        entries.bytes_of_sets += bytes;
        entries.by_state.insert(key, [solved.clone(), failed.clone()]);
    }
}

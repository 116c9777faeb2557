//! Tracks how many pieces of each kind the unsolved queues can supply, so that the tiler can skip
//! tilings that no queue has the pieces for.

use tetris_core::Kind;

use super::error::MAX_PIECES_TO_TILE;
use super::puzzle::State;
use super::queues::{Mixes, QueueTree};
use crate::bits::{BitSet, ones};

/// A bit for each group of [`Mixes`].
pub(super) type Groups = u64;

/// `supply_table[kind][count]` is the groups that have more than `count` pieces of that kind.
pub(super) type SupplyTable = [[Groups; MAX_PIECES_TO_TILE + 1]; 7];

/// What all of a tree's queues can supply.
pub(super) fn supply_table_of_all(tree: &QueueTree, start: State) -> SupplyTable {
    Wanted::new(tree, start, BitSet::full(tree.total())).supply_table(start.hold, None)
}

/// The pieces that some tiles use, and the groups that have those.
#[derive(Clone, Copy, Debug)]
pub(super) struct Used {
    counts: [u8; 7],
    groups: Groups,
}

impl Used {
    pub const NOTHING: Self = Self { counts: [0; 7], groups: Groups::MAX };

    /// With one more piece. `None` if no group has it.
    #[inline]
    pub fn with(mut self, kind: Kind, supply_table: &SupplyTable) -> Option<Self> {
        let count = &mut self.counts[kind as usize];
        self.groups &= supply_table[kind as usize].get(usize::from(*count))?;
        *count += 1;
        (self.groups != 0).then_some(self)
    }
}

/// The queues that still need a solution.
#[derive(Debug)]
pub(super) struct Wanted<'a> {
    pub queues: BitSet,
    /// The groups that contain at least one of `queues`.
    pub groups: Groups,
    mixes: &'a Mixes,
    queues_in_group: [u32; 64],
}

impl<'a> Wanted<'a> {
    pub fn new(tree: &'a QueueTree, state: State, queues: BitSet) -> Self {
        let (mixes, mut queues_in_group) = (tree.mixes(state.node), [0; 64]);
        queues
            .iter()
            .for_each(|queue| queues_in_group[usize::from(mixes.group_of_queue[queue])] += 1);
        let groups = queues_in_group.iter().rfold(0, |set, &count| set << 1 | u64::from(count > 0));
        Self { queues, groups, mixes, queues_in_group }
    }

    /// Removes a queue, which must be in the set.
    pub fn remove(&mut self, queue: usize) {
        let group = usize::from(self.mixes.group_of_queue[queue]);
        self.queues.remove(queue);
        self.queues_in_group[group] -= 1;
        self.groups &= !(Groups::from(self.queues_in_group[group] == 0) << group);
    }

    /// Undoes [`remove`](Self::remove).
    pub fn put_back(&mut self, queue: usize) {
        let group = usize::from(self.mixes.group_of_queue[queue]);
        self.queues.insert(queue);
        self.queues_in_group[group] += 1;
        self.groups |= 1 << group;
    }

    /// Each wanted group, with how many pieces of each kind it can place. This includes the held
    /// piece, and excludes one piece of the kind in `save`.
    pub fn supplies(&self, hold: u8, save: Option<u8>) -> impl Iterator<Item = (usize, [u8; 7])> {
        ones(self.groups).filter_map(move |group| {
            let [mut counts @ .., _] = self.mixes.counts_of_group[group];
            counts.get_mut(usize::from(hold)).into_iter().for_each(|count| *count += 1);
            if let Some(count) = save.map(|kind| &mut counts[usize::from(kind)]) {
                *count = count.checked_sub(1)?;
            }
            Some((group, counts))
        })
    }

    /// The [`supplies`](Self::supplies), in the form that the tiler looks up.
    pub fn supply_table(&self, hold: u8, save: Option<u8>) -> SupplyTable {
        let mut supply_table = SupplyTable::default();
        for (group, counts) in self.supplies(hold, save) {
            for (by_count, count) in supply_table.iter_mut().zip(counts) {
                by_count.iter_mut().take(count.into()).for_each(|groups| *groups |= 1 << group);
            }
        }
        supply_table
    }
}

//! What the solver returns for a pattern.

use std::sync::Arc;

use tetris_core::Kind;

use super::error::SolveError;
use super::queues::{PatternBranch, QueueTree};
use super::solution::Solution;
use crate::bits::BitSet;

/// Some of a pattern's queues.
#[derive(Clone, Debug)]
pub struct Queues {
    pub(super) tree: Arc<QueueTree>,
    pub(super) set: BitSet,
}

impl Queues {
    /// Every distinct queue of a pattern.
    pub fn of(pattern: &[PatternBranch]) -> Result<Self, SolveError> {
        Ok(Self::all(&Arc::new(QueueTree::whole(pattern)?.0)))
    }

    pub(super) fn all(tree: &Arc<QueueTree>) -> Self {
        Self { tree: Arc::clone(tree), set: BitSet::full(tree.total()) }
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.set.len() as u64
    }

    /// The queues, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = Vec<Kind>> {
        self.set.iter().map(|number| self.tree.queue(number))
    }
}

/// Which queues of a pattern succeed: they make a perfect clear, or build one of the set-ups.
#[derive(Clone, Debug)]
pub struct Chance {
    pub(super) failing: Queues,
    pub(super) cut_to: Option<usize>,
    pub(super) saves: Option<[u64; 7]>,
}

impl Chance {
    /// The chance of a study, in which the queues of these sets succeed.
    pub(super) fn of_any<'a>(
        tree: &Arc<QueueTree>,
        sets: impl Iterator<Item = &'a BitSet>,
    ) -> Self {
        let mut failing = Queues::all(tree);
        sets.for_each(|set| failing.set.remove_all(set));
        Self { failing, cut_to: None, saves: None }
    }

    /// The number of distinct queues. For a perfect clear, each is first cut to the pieces that the
    /// clear can use.
    pub fn total(&self) -> u64 {
        self.failing.tree.total() as u64
    }

    /// The length that the pattern's queues were cut to: the pieces that the clear needs, and one
    /// more if hold is allowed. `None` if no queue was cut.
    pub fn cut_to(&self) -> Option<usize> {
        self.cut_to
    }

    /// The number of queues that succeed.
    pub fn solvable(&self) -> u64 {
        self.total() - self.failing.count()
    }

    /// The queues that fail, in alphabetical order.
    pub fn failing(&self) -> impl Iterator<Item = Vec<Kind>> {
        self.failing.iter()
    }

    /// How many queues can clear with a piece of this kind left over. `None` unless the search was
    /// [`chance_with_saves`](crate::PerfectClear::chance_with_saves).
    pub fn saves(&self, kind: Kind) -> Option<u64> {
        self.saves?.get(kind as usize).copied()
    }
}

/// Which queues can build each of some set-ups.
#[derive(Clone, Debug)]
pub struct Coverage {
    pub(super) chance: Chance,
    pub(super) list: Vec<(usize, Queues)>,
    pub(super) is_proven_smallest: bool,
}

impl Coverage {
    /// Which queues can build at least one of the set-ups.
    pub fn chance(&self) -> &Chance {
        &self.chance
    }

    /// Each set-up's index with its queues, in the order given. After
    /// [`keeping_fewest`](crate::Study::keeping_fewest), only the chosen set-ups are here.
    pub fn list(&self) -> &[(usize, Queues)] {
        &self.list
    }

    /// Whether it is proven that no fewer set-ups cover the same queues.
    pub fn is_proven_smallest(&self) -> bool {
        self.is_proven_smallest
    }
}

/// Solutions for the queues of a pattern.
#[derive(Clone, Debug)]
pub struct Solutions {
    pub(super) chance: Chance,
    pub(super) list: Vec<Solution>,
    pub(super) is_proven_smallest: bool,
}

impl Solutions {
    /// Which queues can build at least one of the solutions.
    pub fn chance(&self) -> &Chance {
        &self.chance
    }

    /// The solutions. Those that the most queues can build come first.
    pub fn list(&self) -> &[Solution] {
        &self.list
    }

    /// Whether it is proven that no smaller set of solutions covers the same queues. Only
    /// [`fewest_solutions`](crate::PerfectClear::fewest_solutions) and
    /// [`keeping_fewest`](crate::Study::keeping_fewest) try to prove that.
    pub fn is_proven_smallest(&self) -> bool {
        self.is_proven_smallest
    }
}

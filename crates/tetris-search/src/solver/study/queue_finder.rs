//! Finds all the queues that can build a tiling at once.
//!
//! `OrderFinder` walks the tree queue by queue, which suits a search that wants only the few queues
//! that are still unsolved. A study wants them all, so this works out a set for each stage and node,
//! and shares it among the paths that lead there.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::bits::{BitSet, add_shifted, ones, words_of};
use crate::solver::error::{SolveError, too_much_memory};
use crate::solver::field::TileId;
use crate::solver::memory::MAX_STAGE_BYTES;
use crate::solver::meter::Meter;
use crate::solver::placer::Placer;
use crate::solver::puzzle::{HOLD_TO_FILL, Puzzle};
use crate::solver::queues::{Edge, NodeId};
use crate::solver::stages::{Stages, Tiles};

/// The state of a search partway through building a tiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct BuildState {
    left: Tiles,
    is_met: bool,
    hold: u8,
    node: NodeId,
}

/// The queues under a node that can finish the tiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum QueueSet {
    None,
    All,
    /// Their bits start at this index of `QueueFinder::words`.
    Some(u32),
}

#[derive(Debug)]
pub(super) struct QueueFinder<'a> {
    pub stages: Stages<'a>,
    pub meter: Meter<'a>,
    known: FxHashMap<BuildState, QueueSet>,
    words: Vec<u64>,
    /// The results for the edges of the nodes that are being worked out.
    parts: Vec<(Edge, QueueSet)>,
    dead_ends: FxHashSet<(Tiles, bool)>,
}

impl<'a> QueueFinder<'a> {
    pub fn new(puzzle: &'a Puzzle, meter: Meter<'a>) -> Self {
        let (known, words, parts, dead_ends) = Default::default();
        Self { stages: Stages::new(Placer::new(puzzle)), meter, known, words, parts, dead_ends }
    }

    pub async fn work(&mut self, steps: u64) {
        self.meter.work(steps + std::mem::take(&mut self.stages.placer.work)).await;
    }

    /// An order in which the tiles can be played and meet the goal, whatever the queue.
    pub fn any_order(&mut self, tiles: &[TileId]) -> Option<Vec<TileId>> {
        let all = self.stages.begin(self.stages.placer.puzzle.start.empty, tiles);
        self.dead_ends.clear();
        self.stages.any_order(all, self.stages.goal.starts_met(), &mut self.dead_ends)
    }

    /// The queues that can build the tiling, and the order in which the first of them does. `None`
    /// if there are none.
    pub fn queues(
        &mut self,
        tiles: &[TileId],
    ) -> Result<Option<(BitSet, Vec<TileId>)>, SolveError> {
        if self.any_order(tiles).is_none() {
            return Ok(None);
        }
        let (puzzle, left) = (self.stages.placer.puzzle, ((1u32 << tiles.len()) - 1) as Tiles);
        let is_met = self.stages.goal.starts_met();
        let start = BuildState { left, is_met, hold: puzzle.start.hold, node: puzzle.start.node };
        self.known.clear();
        self.words.clear();
        let (finishing_queues, total) = (self.finishing_queues(start), puzzle.queues.total());
        self.stages.placer.work += (4 * self.known.len() + self.words.len() / 4) as u64;
        let queues = match finishing_queues {
            _ if self.is_full() => {
                return Err(too_much_memory("one set-up's queues", MAX_STAGE_BYTES));
            }
            QueueSet::None => return Ok(None),
            QueueSet::All => BitSet::full(total),
            QueueSet::Some(at) => {
                BitSet::of_words(&self.words[at as usize..][..total.div_ceil(64)])
            }
        };
        let first = queues.iter().next().unwrap_or(0);
        Ok(Some((queues, self.order_for(start, first as u32))))
    }

    fn is_full(&self) -> bool {
        size_of_val(&self.words[..]) + 32 * self.known.len() > MAX_STAGE_BYTES / 2
    }

    /// The tiles that might be placed when the piece of `edge` comes.
    fn choices(&mut self, now: BuildState, edge: &Edge) -> impl Iterator<Item = usize> + use<> {
        let kinds = self.stages.of_kind[usize::from(edge.kind)]
            | self.stages.of_kind[usize::from(now.hold)];
        ones((self.stages.stage(now.left).possible() & kinds).into())
    }

    /// The moment after one of those choices, if it is playable.
    fn after(&mut self, now: BuildState, edge: &Edge, index: usize) -> Option<BuildState> {
        let is_current = self.stages.of_kind[usize::from(edge.kind)] >> index & 1 != 0;
        self.stages.is_playable(now.left, index).then(|| BuildState {
            left: now.left ^ 1 << index,
            is_met: now.is_met || self.stages.meets_goal(now.left, index),
            hold: if is_current { now.hold } else { edge.kind },
            node: edge.child,
        })
    }

    fn finishing_queues(&mut self, now: BuildState) -> QueueSet {
        if now.left == 0 || self.is_full() {
            return if now.is_met { QueueSet::All } else { QueueSet::None };
        } else if let Some(&known) = self.known.get(&now) {
            return known;
        }
        let (node, first_part) =
            (self.stages.placer.puzzle.queues.node(now.node), self.parts.len());
        for edge in &node.edges {
            if now.hold == HOLD_TO_FILL {
                let part =
                    self.finishing_queues(BuildState { hold: edge.kind, node: edge.child, ..now });
                self.parts.extend((part != QueueSet::None).then_some((*edge, part)));
                continue;
            }
            for index in self.choices(now, edge) {
                let part = self
                    .after(now, edge, index)
                    .map_or(QueueSet::None, |next| self.finishing_queues(next));
                self.parts.extend((part != QueueSet::None).then_some((*edge, part)));
                if part == QueueSet::All {
                    break;
                }
            }
        }
        let finishing_queues = self.join_parts(first_part, node.queues);
        self.known.insert(now, finishing_queues);
        finishing_queues
    }

    /// Takes the parts from `first` on, and joins them into a set of a node's `queues`.
    fn join_parts(&mut self, first: usize, queues: u32) -> QueueSet {
        let (parts, at) = (self.parts.drain(first..), self.words.len());
        let whole = parts.as_slice().iter().filter(|part| part.1 == QueueSet::All);
        if parts.len() == 0 {
            return QueueSet::None;
        } else if whole.map(|part| part.0.queues).sum::<u32>() == queues {
            return QueueSet::All;
        }
        self.words.resize(at + queues.div_ceil(64) as usize, 0);
        let (earlier, set) = self.words.split_at_mut(at);
        for (edge, part) in parts {
            let (start, count) = (edge.start as usize, edge.queues as usize);
            match part {
                QueueSet::Some(at) => {
                    add_shifted(set, start, &earlier[at as usize..][..count.div_ceil(64)])
                }
                _ => words_of(start..start + count).for_each(|(word, mask)| set[word] |= mask),
            }
        }
        QueueSet::Some(at as u32)
    }

    /// The order of play for a queue that can build the tiling.
    fn order_for(&mut self, mut now: BuildState, mut queue: u32) -> Vec<TileId> {
        let (tree, mut order) = (&self.stages.placer.puzzle.queues, Vec::new());
        while let Some(edge) = tree.node(now.node).edge_of(queue).filter(|_| now.left != 0) {
            queue -= edge.start;
            if now.hold == HOLD_TO_FILL {
                now = BuildState { hold: edge.kind, node: edge.child, ..now };
                continue;
            }
            for index in self.choices(now, edge) {
                let Some(next) = self.after(now, edge, index) else { continue };
                let can_finish = match self.finishing_queues(next) {
                    QueueSet::Some(at) => {
                        self.words[(at + queue / 64) as usize] >> (queue % 64) & 1 != 0
                    }
                    finishing_queues => finishing_queues == QueueSet::All,
                };
                if can_finish {
                    order.push(self.stages.tiles[index]);
                    now = next;
                    break;
                }
            }
        }
        order
    }
}

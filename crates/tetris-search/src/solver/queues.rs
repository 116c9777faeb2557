//! All the queues of a pattern, as a prefix tree in which equal subtrees are stored once.
//!
//! The queues under a node are numbered in alphabetical order. So the queues that continue with a
//! given piece have consecutive numbers, and any set of queues can be stored as a bit set.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use tetris_core::{Kind, Kinds};

use super::error::{MAX_QUEUES, MAX_WHOLE_QUEUES, SolveError, too_many_queues};

/// One branch of a queue pattern: a list of draws. A draw `(kinds, count)` takes `count` of the
/// listed pieces, in any order. A kind that is listed twice can be taken twice. `I,*p4` is `[(vec![I], 1), (Kind::ALL.to_vec(), 4)]`.
pub type PatternBranch = Vec<(Vec<Kind>, usize)>;

/// The most pieces in a queue that is not cut.
const LONGEST_QUEUE: usize = 64;

pub(super) fn length_of(branch: &PatternBranch) -> usize {
    branch.iter().map(|draw| draw.1).fold(0, usize::saturating_add)
}

/// Stands in for a kind where there is no piece: in an empty hold, or after the queue's end.
pub(super) const NO_PIECE: u8 = 7;

/// Overlapping branches can make a tree far larger than the pattern. This bounds its memory.
const MAX_BUILDING_STEPS: usize = 10_000_000;

pub(super) type NodeId = u32;

#[derive(Debug)]
pub(super) struct QueueTree {
    nodes: Vec<Node>,
    pub root: NodeId,
}

#[derive(Debug)]
pub(super) struct Node {
    /// The number of queues under this node.
    pub queues: u32,
    pub edges: Vec<Edge>,
    mixes: OnceLock<Mixes>,
}

impl Node {
    /// The edge that a queue follows. Queues are numbered from 0 under each node.
    pub fn edge_of(&self, queue: u32) -> Option<&Edge> {
        self.edges.iter().rfind(|edge| edge.start <= queue)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Edge {
    pub kind: u8,
    pub child: NodeId,
    /// The queues that continue with this kind are numbered `start..start + queues`, counting
    /// within the parent node.
    pub start: u32,
    pub queues: u32,
}

/// A node's queues, grouped by their mix: how many pieces of each kind they have.
///
/// There are at most 64 groups, so that a set of groups fits in a `u64`. If there are more mixes,
/// some share a group. That group's count for each kind is then the largest among its mixes.
#[derive(Debug, Default)]
pub(super) struct Mixes {
    pub group_of_queue: Vec<u8>,
    pub counts_of_group: Vec<[u8; 8]>,
}

impl QueueTree {
    /// Builds the tree, with every queue cut to `length` pieces or padded with [`NO_PIECE`].
    pub fn new(pattern: &[PatternBranch], length: usize) -> Result<Self, SolveError> {
        let mut builder = QueuesBuilder {
            slots: Vec::new(),
            by_slot: FxHashMap::default(),
            nodes: vec![Node { queues: 1, edges: Vec::new(), mixes: OnceLock::new() }],
            by_edges: FxHashMap::default(),
            by_cursors: FxHashMap::default(),
            steps: 0,
        };
        let cursors = pattern.iter().map(|branch| Ok((builder.add_slots(branch, length)?, 0)));
        let cursors = cursors.collect::<Result<_, SolveError>>()?;
        let root = builder.node(cursors)?;
        Ok(Self { nodes: builder.nodes, root })
    }

    /// The tree of a pattern's whole queues, and their length. One `NO_PIECE` follows each, so that
    /// the last piece can come out of hold.
    pub fn whole(pattern: &[PatternBranch]) -> Result<(Self, usize), SolveError> {
        let length = pattern.iter().map(length_of).max().unwrap_or(0);
        if length == 0 {
            return Err(SolveError::Pieces("the pattern has no pieces".to_owned()));
        } else if length > LONGEST_QUEUE {
            let cause = format!("the queue has {length} pieces, but the limit is {LONGEST_QUEUE}");
            return Err(SolveError::TooLarge(cause));
        }
        match Self::new(pattern, length + 1) {
            Ok(tree) if tree.total() <= MAX_WHOLE_QUEUES as usize => Ok((tree, length)),
            Err(error) if error != too_many_queues(MAX_QUEUES) => Err(error),
            _ => Err(too_many_queues(MAX_WHOLE_QUEUES)),
        }
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn total(&self) -> usize {
        self.node(self.root).queues as usize
    }

    /// The queue that has this number.
    pub fn queue(&self, number: usize) -> Vec<Kind> {
        let (mut node, mut number, mut queue) = (self.root, number as u32, Vec::new());
        while let Some(edge) = self.node(node).edge_of(number) {
            queue.extend(Kind::ALL.get(usize::from(edge.kind)));
            (node, number) = (edge.child, number - edge.start);
        }
        queue
    }

    pub fn mixes(&self, node: NodeId) -> &Mixes {
        self.node(node).mixes.get_or_init(|| {
            let mut mixes = Mixes::default();
            self.add_mixes(node, 0, &mut mixes, &mut FxHashMap::default());
            mixes
        })
    }

    /// Appends the group of each queue under node `id` to `mixes`. `counts` has a byte for each
    /// kind, which counts the pieces on the path to `id`.
    ///
    /// The same node with the same counts always gives the same groups, so `seen` records where
    /// they start in `group_of_queue`, to be copied from there.
    fn add_mixes(
        &self,
        id: NodeId,
        counts: u64,
        mixes: &mut Mixes,
        seen: &mut FxHashMap<(NodeId, u64), usize>,
    ) {
        let (node, here) = (self.node(id), mixes.group_of_queue.len());
        if let Some(&start) = seen.get(&(id, counts)) {
            return mixes.group_of_queue.extend_from_within(start..start + node.queues as usize);
        }
        seen.insert((id, counts), here);
        for edge in &node.edges {
            self.add_mixes(edge.child, counts + (1 << (8 * edge.kind)), mixes, seen);
        }
        if node.edges.is_empty() {
            let groups = &mut mixes.counts_of_group;
            let group = if groups.len() < 64 { groups.len() } else { seen.len() % 64 };
            groups.resize(groups.len().max(group + 1), [0; 8]);
            groups[group] =
                std::array::from_fn(|kind| groups[group][kind].max(counts.to_le_bytes()[kind]));
            mixes.group_of_queue.push(group as u8);
        }
    }
}

/// A number of pieces for each kind, and for `NO_PIECE`.
type Counts = [u8; 8];

/// One piece of a branch. Branches that end alike share their last slots.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slot {
    /// What this piece's draw can take.
    set: Counts,
    ends_draw: bool,
    next: Option<u32>,
}

/// The next slot of a branch that matches the pieces so far, and the `Counts` that its current draw
/// has taken.
type Cursor = (Option<u32>, u64);

struct QueuesBuilder {
    slots: Vec<Slot>,
    by_slot: FxHashMap<Slot, u32>,
    /// Node 0 is the leaf where every queue ends.
    nodes: Vec<Node>,
    by_edges: FxHashMap<Vec<Edge>, NodeId>,
    by_cursors: FxHashMap<Vec<Cursor>, NodeId>,
    steps: usize,
}

impl QueuesBuilder {
    /// Returns the branch's first slot.
    fn add_slots(
        &mut self,
        branch: &PatternBranch,
        length: usize,
    ) -> Result<Option<u32>, SolveError> {
        let mut slots = Vec::with_capacity(length);
        for (kinds, count) in branch {
            let mut set = Counts::default();
            for &kind in kinds {
                if !Kinds::TETROMINOES.contains(kind) {
                    let cause = format!("{kind} is not one of the seven tetrominoes");
                    return Err(SolveError::Pieces(cause));
                }
                set[kind as usize] = set[kind as usize].saturating_add(1);
            }
            if *count > kinds.len() {
                let cause = format!("{count} pieces cannot be drawn from a set of {}", kinds.len());
                return Err(SolveError::Pieces(cause));
            }
            slots.extend(
                (1..=*count).map(|drawn| (set, drawn == *count)).take(length - slots.len()),
            );
        }
        slots.resize(length, (std::array::from_fn(|kind| u8::from(kind == NO_PIECE.into())), true));
        Ok(slots.into_iter().rfold(None, |next, (set, ends_draw)| {
            let slot = Slot { set, ends_draw, next };
            Some(*self.by_slot.entry(slot).or_insert_with(|| {
                self.slots.push(slot);
                self.slots.len() as u32 - 1
            }))
        }))
    }

    fn node(&mut self, mut cursors: Vec<Cursor>) -> Result<NodeId, SolveError> {
        if cursors.first().is_none_or(|cursor| cursor.0.is_none()) {
            return Ok(0);
        }
        cursors.sort_unstable();
        cursors.dedup();
        if let Some(&known) = self.by_cursors.get(&cursors) {
            return Ok(known);
        }
        self.steps += 8 + cursors.len();
        if self.steps > MAX_BUILDING_STEPS {
            return Err(SolveError::TooLarge(
                "the pattern has too many overlapping branches".to_owned(),
            ));
        }
        let (mut edges, mut queues) = (Vec::new(), 0);
        for kind in 0..=NO_PIECE {
            let after = Vec::from_iter(cursors.iter().filter_map(|&(slot, taken)| {
                let Slot { set, ends_draw, next } = self.slots[slot? as usize];
                let is_left = taken.to_le_bytes()[usize::from(kind)] < set[usize::from(kind)];
                is_left.then(|| (next, if ends_draw { 0 } else { taken + (1 << (8 * kind)) }))
            }));
            if !after.is_empty() {
                let child = self.node(after)?;
                let count = self.nodes[child as usize].queues;
                edges.push(Edge { kind, child, start: queues, queues: count });
                queues += count;
            }
        }
        if queues > MAX_QUEUES {
            return Err(too_many_queues(MAX_QUEUES));
        }
        let id = *self.by_edges.entry(edges).or_insert_with_key(|edges| {
            self.nodes.push(Node { queues, edges: edges.clone(), mixes: OnceLock::new() });
            self.nodes.len() as NodeId - 1
        });
        self.by_cursors.insert(cursors, id);
        Ok(id)
    }
}

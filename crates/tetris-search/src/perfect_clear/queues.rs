//! All the queues of a pattern, as a prefix tree in which equal subtrees are stored once.
//!
//! The queues under a node are numbered in alphabetical order. So the queues that continue with a
//! given piece have consecutive numbers, and any set of queues can be stored as a bit set.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use tetris_core::Kind;

use super::error::{MAX_QUEUES, SolveError};

/// One branch of a queue pattern: a list of draws. A draw `(kinds, count)` takes `count` different
/// pieces from `kinds`, in any order. `I,*p4` is `[(vec![I], 1), (Kind::ALL.to_vec(), 4)]`.
pub type PatternBranch = Vec<(Vec<Kind>, usize)>;

/// Stands in for a kind where there is no piece: in an empty hold, or after the queue's end.
pub(super) const NO_PIECE: u8 = 7;

/// Overlapping branches can make a tree far larger than the pattern. This bounds its memory.
const MAX_BUILDING_STEPS: usize = 20_000_000;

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
        let branches = pattern.iter().map(|branch| slots_of(branch, length));
        let mut builder = QueuesBuilder {
            branches: branches.collect::<Result<_, _>>()?,
            length,
            nodes: vec![Node { queues: 1, edges: Vec::new(), mixes: OnceLock::new() }],
            by_edges: FxHashMap::default(),
            by_cursors: FxHashMap::default(),
            steps: 0,
        };
        let root =
            builder.node(0, (0..pattern.len() as u32).map(|branch| (branch, 0)).collect())?;
        Ok(Self { nodes: builder.nodes, root })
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
        while let Some(edge) = self.node(node).edges.iter().rfind(|edge| edge.start <= number) {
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

/// One piece of a branch.
#[derive(Clone, Copy)]
struct Slot {
    /// A bit for each kind that this piece's draw can take.
    kinds: u8,
    ends_draw: bool,
}

fn slots_of(branch: &PatternBranch, length: usize) -> Result<Vec<Slot>, SolveError> {
    let mut slots = Vec::new();
    for (kinds, count) in branch {
        let kinds = kinds.iter().fold(0u8, |set, &kind| set | 1 << kind as u8);
        if *count > kinds.count_ones() as usize {
            let cause =
                format!("{count} pieces cannot be drawn from a set of {}", kinds.count_ones());
            return Err(SolveError::Pieces(cause));
        }
        slots.extend((1..=*count).map(|drawn| Slot { kinds, ends_draw: drawn == *count }));
    }
    slots.resize(length, Slot { kinds: 1 << NO_PIECE, ends_draw: true });
    Ok(slots)
}

/// The index of a branch that matches the pieces so far, and a mask of the kinds that its current
/// draw has used.
type Cursor = (u32, u8);

struct QueuesBuilder {
    branches: Vec<Vec<Slot>>,
    length: usize,
    /// Node 0 is the leaf where every queue ends.
    nodes: Vec<Node>,
    by_edges: FxHashMap<Vec<Edge>, NodeId>,
    by_cursors: FxHashMap<(usize, Vec<Cursor>), NodeId>,
    steps: usize,
}

impl QueuesBuilder {
    fn node(&mut self, depth: usize, cursors: Vec<Cursor>) -> Result<NodeId, SolveError> {
        if depth == self.length {
            return Ok(0);
        }
        let key = (depth, cursors);
        if let Some(&known) = self.by_cursors.get(&key) {
            return Ok(known);
        }
        self.steps += 8 + key.1.len();
        if self.steps > MAX_BUILDING_STEPS {
            return Err(SolveError::TooLarge(
                "the pattern has too many overlapping branches".to_owned(),
            ));
        }
        let (mut edges, mut queues) = (Vec::new(), 0);
        for kind in 0..=NO_PIECE {
            let after = Vec::from_iter(key.1.iter().filter_map(|&(branch, used)| {
                let slot = self.branches[branch as usize][depth];
                let now_used = if slot.ends_draw { 0 } else { used | 1 << kind };
                ((slot.kinds & !used) >> kind & 1 != 0).then_some((branch, now_used))
            }));
            if !after.is_empty() {
                let child = self.node(depth + 1, after)?;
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
        self.by_cursors.insert(key, id);
        Ok(id)
    }
}

pub(super) fn too_many_queues(limit: u32) -> SolveError {
    let millions = limit / 1_000_000;
    SolveError::TooLarge(format!(
        "the pattern has more queues than the limit of {millions} million"
    ))
}

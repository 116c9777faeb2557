//! The best way to play for a perfect clear when only a few pieces can be seen.
//!
//! At each turn the player picks the move that clears the most of the queues that agree with what
//! is visible. Seeing everything can only help, so the ordinary solver's answer for each move is an
//! upper bound. The moves are tried in the order of their bounds, and most are never searched.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::memory::MAX_PREVIEW_BYTES;
use super::puzzle::{HOLD_TO_FILL, Puzzle, State};
use super::queues::{NO_PIECE, NodeId};
use super::searcher::Searcher;
use crate::bits::BitSet;

/// If a state has at most this many queues, the solver is asked about them all at once, because
/// other sights of the same board will need them.
const QUEUES_SETTLED_TOGETHER: usize = 1000;
const BYTES_OF_AN_ENTRY: usize = 200;

/// What the player knows: a state, and the pieces that are visible from the one in play on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Sight {
    /// `hold` is `HOLD_TO_FILL` while hold is empty.
    state: State,
    /// Whether the piece in play came by a hold, so that it must be placed.
    has_held: bool,
    /// The number of visible pieces, and the node after them.
    visible: usize,
    ahead: NodeId,
    /// The first of the state's queues that start with those pieces.
    first: u32,
}

pub(super) struct Previews<'s, 'a> {
    searcher: &'s mut Searcher<'a>,
    puzzle: &'a Puzzle,
    previews: usize,
    /// For each sight, the queues under its `ahead` that the best play clears.
    best: FxHashMap<Sight, BitSet>,
    bytes: usize,
}

impl<'s, 'a> Previews<'s, 'a> {
    pub fn new(searcher: &'s mut Searcher<'a>, previews: usize) -> Self {
        let puzzle = searcher.order_finder.stages.placer.puzzle;
        Self { searcher, puzzle, previews, best: FxHashMap::default(), bytes: 0 }
    }

    /// The queues that the best play clears, among a range that agree in their first pieces. The
    /// player must see at least as many pieces as it takes to tell the range from the rest.
    pub async fn solve(&mut self, range: Range<usize>) -> BitSet {
        let (tree, state) = (&self.puzzle.queues, self.puzzle.start);
        let mut sight = Sight { state, has_held: false, visible: 0, ahead: state.node, first: 0 };
        while tree.node(sight.ahead).queues as usize > range.len() {
            let mut edges = tree.node(sight.ahead).edges.iter();
            let Some(edge) = edges.rfind(|edge| (sight.first + edge.start) as usize <= range.start)
            else {
                break;
            };
            sight = Sight {
                visible: sight.visible + 1,
                ahead: edge.child,
                first: sight.first + edge.start,
                ..sight
            };
        }
        let mut solved = BitSet::empty(tree.total());
        solved.add_part(range.start, &self.cleared(sight).await);
        solved
    }

    fn queues_in(&self, sight: Sight) -> usize {
        self.puzzle.queues.node(sight.ahead).queues as usize
    }

    /// Reveals pieces until the player sees all that they can, and plays on.
    async fn cleared(&mut self, sight: Sight) -> BitSet {
        let (count, edges) = (self.queues_in(sight), &self.puzzle.queues.node(sight.ahead).edges);
        // With one queue left there is nothing to guess.
        if sight.state.empty == 0 || count == 1 && !sight.has_held {
            return self.bound(sight).await;
        } else if sight.visible > self.previews || edges.is_empty() {
            return Box::pin(self.choose(sight)).await;
        }
        let (mut solved, share) = (BitSet::empty(count), self.searcher.meter.share);
        for (index, edge) in edges.iter().enumerate() {
            self.searcher.meter.share = share.part(index, edges.len());
            let next = Sight {
                visible: sight.visible + 1,
                ahead: edge.child,
                first: sight.first + edge.start,
                ..sight
            };
            solved.add_part(edge.start as usize, &Box::pin(self.cleared(next)).await);
        }
        solved
    }

    /// The queues that a player who saw everything could clear.
    async fn bound(&mut self, sight: Sight) -> BitSet {
        let (first, count) = (sight.first as usize, self.queues_in(sight));
        if sight.state.empty == 0 {
            return BitSet::full(count);
        }
        let all = self.puzzle.queues.node(sight.state.node).queues as usize;
        let asked = if all <= QUEUES_SETTLED_TOGETHER { 0..all } else { first..first + count };
        let share = self.searcher.meter.share;
        // The solver's progress through this one state is not that of the whole search.
        self.searcher.meter.share = share.part(0, usize::MAX);
        let solved = self.searcher.settle(sight.state, &BitSet::of_range(all, asked)).await;
        self.searcher.meter.share = share;
        solved.part(first, count)
    }

    async fn choose(&mut self, sight: Sight) -> BitSet {
        if let Some(known) = self.best.get(&sight) {
            return known.clone();
        }
        let mut moves = Vec::new();
        for next in self.moves(sight) {
            moves.push((self.bound(next).await.len(), next));
            self.searcher.work(20).await;
        }
        moves.sort_by_key(|&(bound, _)| Reverse(bound));
        let (mut best, share) = (BitSet::empty(self.queues_in(sight)), self.searcher.meter.share);
        for (index, &(bound, next)) in moves.iter().enumerate() {
            if bound <= best.len() {
                break;
            }
            self.searcher.meter.share = share.part(index, moves.len());
            let solved = self.cleared(next).await;
            if solved.len() > best.len() {
                best = solved;
            }
        }
        self.bytes += BYTES_OF_AN_ENTRY + best.bytes();
        if self.bytes > MAX_PREVIEW_BYTES {
            (self.best, self.bytes) = Default::default();
        }
        self.best.insert(sight, best.clone());
        best
    }

    /// What the player knows after each possible move, before a new piece is revealed.
    fn moves(&mut self, sight: Sight) -> Vec<Sight> {
        let (state, field) = (sight.state, &self.puzzle.field);
        let Some(edge) = self.puzzle.queues.node(state.node).edge_of(sight.first) else {
            return Vec::new();
        };
        let after = |empty, hold, has_held| Sight {
            state: State { empty, node: edge.child, hold },
            has_held,
            visible: sight.visible - 1,
            first: sight.first - edge.start,
            ..sight
        };
        let is_hold_empty = state.hold == HOLD_TO_FILL;
        let swappable = if is_hold_empty || sight.has_held { NO_PIECE } else { state.hold };
        let mut tiles = self.searcher.resting_tiles(State { hold: swappable, ..state }, edge.kind);
        let placer = &mut self.searcher.order_finder.stages.placer;
        placer.work += field.tiles.len() as u64 / 4;
        tiles.retain(|&id| {
            !field.has_unfillable_side(state.empty ^ field.tile(id).cells)
                && placer.can_reach(id, state.empty)
        });
        let placing = tiles.into_iter().map(|id| field.tile(id)).map(|tile| {
            let hold = if tile.kind() as u8 == edge.kind { state.hold } else { edge.kind };
            after(state.empty ^ tile.cells, hold, false)
        });
        // The first hold brings the next piece, and so reveals one more.
        placing.chain(is_hold_empty.then(|| after(state.empty, edge.kind, true))).collect()
    }
}

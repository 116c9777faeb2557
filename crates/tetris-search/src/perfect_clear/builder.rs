//! Finds which queues can build a given tiling, trying every order of play that hold allows.

use super::error::MAX_PIECES_TO_TILE;
use super::field::{Cells, TileId};
use super::placer::Placer;
use super::puzzle::{HOLD_TO_FILL, State};
use super::queues::NodeId;
use super::supply::Wanted;
use crate::bits::ones;

/// A bit for each tile of the tiling.
type Tiles = u16;

/// Cached facts about the board at one stage of building, when some of the tiles have been placed.
#[derive(Clone, Copy, Debug, Default)]
struct Stage {
    /// The serial number of the tiling that the other fields describe. They are stale for any
    /// other.
    tiling: u32,
    empty: Cells,
    /// The unplaced tiles that would rest on this board, rather than fall.
    resting: Tiles,
    /// `judged` is the tiles that `is_playable` has checked, and `playable` is those that passed.
    judged: Tiles,
    playable: Tiles,
    /// Whether the unplaced tiles can all come to rest in some order. `None` until computed.
    can_finish: Option<bool>,
}

#[derive(Debug)]
pub(super) struct OrderFinder<'a> {
    pub placer: Placer<'a>,
    /// The kind of piece that must be left over, if any.
    pub save: Option<u8>,
    /// `served` is the queues that can build the last tiling, and `order` is the order in which the
    /// first of them plays the tiles.
    pub served: Vec<u32>,
    pub order: Vec<TileId>,
    /// Indexed by the set of tiles that are still to be placed.
    stages: Vec<Stage>,
    tiling: u32,
    tiles: [TileId; MAX_PIECES_TO_TILE],
    of_kind: [Tiles; 8],
    path: Vec<TileId>,
}

impl<'a> OrderFinder<'a> {
    pub fn new(placer: Placer<'a>) -> Self {
        let (served, order, stages, tiles, of_kind, path) = Default::default();
        Self { placer, save: None, served, order, stages, tiling: 0, tiles, of_kind, path }
    }

    /// Finds the wanted queues that can build a tiling, and moves them from `wanted` to
    /// `self.served`.
    pub fn serve(&mut self, state: State, tiles: &[TileId], wanted: &mut Wanted<'_>) {
        self.tiling = self.tiling.wrapping_add(1);
        if self.tiling == 0 || self.stages.len() < 1 << tiles.len() {
            (self.tiling, self.stages) = (1, vec![Stage::default(); 1 << tiles.len()]);
        }
        self.of_kind = [0; 8];
        for (index, &id) in tiles.iter().enumerate() {
            self.tiles[index] = id;
            self.of_kind[self.placer.puzzle.field.tile(id).kind() as usize] |= 1 << index;
        }
        self.served.clear();
        self.follow_queues(Tiles::MAX >> (16 - tiles.len()), state.node, state.hold, 0, wanted);
    }

    /// Walks down the queue tree, placing the tiles in `left`, and skips subtrees with no wanted
    /// queue. `first` is the number of the first queue under `node`.
    fn follow_queues(
        &mut self,
        left: Tiles,
        node: NodeId,
        hold: u8,
        first: u32,
        wanted: &mut Wanted<'_>,
    ) {
        if left == 0 {
            if self.save.is_none_or(|kind| kind == hold) {
                wanted.remove(first as usize);
                if self.served.is_empty() {
                    self.order.clone_from(&self.path);
                }
                self.served.push(first);
            }
            return;
        }
        self.placer.work += 1;
        let (puzzle, stage) = (self.placer.puzzle, *self.stage(left));
        let mut possible = stage.resting & (stage.playable | !stage.judged);
        for edge in &puzzle.queues.node(node).edges {
            let first = first + edge.start;
            let is_wanted =
                |wanted: &Wanted<'_>| wanted.queues.has_any(first as usize, edge.queues as usize);
            if hold == HOLD_TO_FILL {
                if is_wanted(wanted) {
                    self.follow_queues(left, edge.child, edge.kind, first, wanted);
                }
                continue;
            }
            let current = self.of_kind[usize::from(edge.kind)];
            let held =
                if puzzle.can_play_hold(stage.empty) { self.of_kind[usize::from(hold)] } else { 0 };
            for index in ones((possible & (current | held)).into()) {
                if !is_wanted(wanted) {
                    break;
                } else if !self.is_playable(left, index) {
                    possible &= !(1 << index);
                    continue;
                }
                let hold = if current >> index & 1 != 0 { hold } else { edge.kind };
                self.path.push(self.tiles[index]);
                self.follow_queues(left ^ 1 << index, edge.child, hold, first, wanted);
                self.path.pop();
            }
        }
    }

    #[inline]
    fn stage(&mut self, left: Tiles) -> &mut Stage {
        if self.stages[usize::from(left)].tiling != self.tiling {
            self.stages[usize::from(left)] = self.new_stage(left);
        }
        &mut self.stages[usize::from(left)]
    }

    fn new_stage(&mut self, left: Tiles) -> Stage {
        let field = &self.placer.puzzle.field;
        let tiles = || ones(left.into()).map(|index| (index, self.tiles[index]));
        let (empty, open_rows) = tiles().fold((0, 0), |(empty, rows), (_, id)| {
            (empty | field.tile(id).cells, rows | field.tile(id).rows)
        });
        let resting = tiles()
            .map(|(index, id)| Tiles::from(self.placer.rests(id, empty, open_rows)) << index)
            .sum();
        self.placer.work += 2;
        Stage { tiling: self.tiling, empty, resting, ..Stage::default() }
    }

    /// Whether a resting tile can be placed next: the other tiles must still be able to come to
    /// rest, and the piece must be able to reach this one. The first test is cheaper, so it comes
    /// first.
    #[inline]
    fn is_playable(&mut self, left: Tiles, index: usize) -> bool {
        let (stage, tile) = (self.stages[usize::from(left)], 1 << index);
        if stage.judged & tile != 0 {
            return stage.playable & tile != 0;
        }
        let is_playable =
            self.can_finish(left ^ tile) && self.placer.can_reach(self.tiles[index], stage.empty);
        let stage = &mut self.stages[usize::from(left)];
        stage.judged |= tile;
        stage.playable |= if is_playable { tile } else { 0 };
        is_playable
    }

    fn can_finish(&mut self, left: Tiles) -> bool {
        let Stage { resting, can_finish, .. } = *self.stage(left);
        can_finish.unwrap_or_else(|| {
            let can =
                left == 0 || ones(resting.into()).any(|index| self.can_finish(left ^ 1 << index));
            *self.stages[usize::from(left)].can_finish.insert(can)
        })
    }
}

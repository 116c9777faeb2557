//! Finds which queues can build a given tiling, trying every order of play that hold allows.

use super::field::TileId;
use super::placer::Placer;
use super::puzzle::{HOLD_TO_FILL, State};
use super::queues::NodeId;
use super::stages::{Stages, Tiles};
use super::supply::Wanted;
use crate::bits::ones;

#[derive(Debug)]
pub(super) struct OrderFinder<'a> {
    pub stages: Stages<'a>,
    /// The kind of piece that must be left over, if any.
    pub save: Option<u8>,
    /// `served` is the queues that can build the last tiling, and `order` is the order in which the
    /// first of them plays the tiles.
    pub served: Vec<u32>,
    pub order: Vec<TileId>,
    path: Vec<TileId>,
}

impl<'a> OrderFinder<'a> {
    pub fn new(placer: Placer<'a>) -> Self {
        let (served, order, path) = Default::default();
        Self { stages: Stages::new(placer), save: None, served, order, path }
    }

    /// Finds the wanted queues that can build a tiling, and moves them from `wanted` to
    /// `self.served`. The queues must end where the tiling does.
    pub fn serve(&mut self, state: State, tiles: &[TileId], wanted: &mut Wanted<'_>) {
        let (all, is_met) = (self.stages.begin(state.empty, tiles), self.stages.goal.starts_met());
        self.served.clear();
        self.follow_queues((all, is_met), state.node, state.hold, 0, wanted);
    }

    /// Walks down the queue tree, placing the tiles in `left`, and skips subtrees with no wanted
    /// queue. `first` is the number of the first queue under `node`.
    fn follow_queues(
        &mut self,
        (left, is_met): (Tiles, bool),
        node: NodeId,
        hold: u8,
        first: u32,
        wanted: &mut Wanted<'_>,
    ) {
        if left == 0 {
            if is_met && self.save.is_none_or(|kind| kind == hold) {
                wanted.remove(first as usize);
                if self.served.is_empty() {
                    self.order.clone_from(&self.path);
                }
                self.served.push(first);
            }
            return;
        }
        self.stages.placer.work += 1;
        let (puzzle, stage) = (self.stages.placer.puzzle, *self.stages.stage(left));
        let mut possible = stage.possible();
        let plays_hold = hold != HOLD_TO_FILL && puzzle.can_play_hold(stage.empty);
        let held = if plays_hold { self.stages.of_kind[usize::from(hold)] } else { 0 };
        for edge in &puzzle.queues.node(node).edges {
            let first = first + edge.start;
            let is_wanted =
                |wanted: &Wanted<'_>| wanted.queues.has_any(first as usize, edge.queues as usize);
            if hold == HOLD_TO_FILL {
                if is_wanted(wanted) {
                    self.follow_queues((left, is_met), edge.child, edge.kind, first, wanted);
                }
                continue;
            }
            let current = self.stages.of_kind[usize::from(edge.kind)];
            for index in ones((possible & (current | held)).into()) {
                if !is_wanted(wanted) {
                    break;
                } else if !self.stages.is_playable(left, index) {
                    possible &= !(1 << index);
                    continue;
                }
                let hold = if current >> index & 1 != 0 { hold } else { edge.kind };
                let next = (left ^ 1 << index, is_met || self.stages.meets_goal(left, index));
                self.path.push(self.stages.tiles[index]);
                self.follow_queues(next, edge.child, hold, first, wanted);
                self.path.pop();
            }
        }
    }
}

//! The stages of building one tiling: which tiles can be placed next, once some have been.

use rustc_hash::FxHashSet;
use tetris_core::Spin;

use super::error::MAX_PIECES_TO_TILE;
use super::field::{Cells, TileId};
use super::goal::Goal;
use super::placer::Placer;
use crate::bits::ones;

/// A bit for each tile of the tiling.
pub(super) type Tiles = u16;

/// Cached facts about the board at one stage of building.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stage {
    /// The serial number of the tiling that the other fields describe. They are stale for any
    /// other.
    tiling: u32,
    pub empty: Cells,
    /// The unplaced tiles that would rest on this board, rather than fall.
    pub resting: Tiles,
    /// `judged` is the tiles that `is_playable` has checked, and `playable` is those that passed.
    judged: Tiles,
    playable: Tiles,
    /// The playable tiles whose lock meets the goal.
    meeting: Tiles,
    /// Whether the unplaced tiles can all come to rest in some order. `None` until computed.
    can_finish: Option<bool>,
}

impl Stage {
    /// The tiles that are not yet known to be unplayable.
    pub fn possible(&self) -> Tiles {
        self.resting & (self.playable | !self.judged)
    }
}

/// A stage is named by the set of tiles that are still to be placed.
#[derive(Debug)]
pub(super) struct Stages<'a> {
    pub placer: Placer<'a>,
    pub goal: Goal,
    /// The bit of the tile that must come last and itself meet the goal, or 0 if there is none.
    pub last: Tiles,
    pub tiles: [TileId; MAX_PIECES_TO_TILE],
    pub of_kind: [Tiles; 8],
    /// The cells that the tiling leaves empty.
    unused: Cells,
    tiling: u32,
    cache: Vec<Stage>,
}

impl<'a> Stages<'a> {
    pub fn new(placer: Placer<'a>) -> Self {
        let (goal, (tiles, of_kind, cache)) = (placer.puzzle.options.goal, Default::default());
        Self { placer, goal, last: 0, tiles, of_kind, unused: 0, tiling: 0, cache }
    }

    /// Starts on a tiling of some of the `empty` cells, and returns its first stage.
    pub fn begin(&mut self, empty: Cells, tiles: &[TileId]) -> Tiles {
        self.tiling = self.tiling.wrapping_add(1);
        if self.tiling == 0 || self.cache.len() < 1 << tiles.len() {
            (self.tiling, self.cache) = (1, vec![Stage::default(); 1 << tiles.len()]);
        }
        (self.of_kind, self.unused) = ([0; 8], empty);
        for (index, &id) in tiles.iter().enumerate() {
            let tile = self.placer.puzzle.field.tile(id);
            self.tiles[index] = id;
            self.of_kind[tile.kind() as usize] |= 1 << index;
            self.unused &= !tile.cells;
        }
        ((1u32 << tiles.len()) - 1) as Tiles
    }

    #[inline(always)]
    pub fn stage(&mut self, left: Tiles) -> &mut Stage {
        if self.cache[usize::from(left)].tiling != self.tiling {
            self.cache[usize::from(left)] = self.new_stage(left);
        }
        &mut self.cache[usize::from(left)]
    }

    #[inline(never)]
    fn new_stage(&mut self, left: Tiles) -> Stage {
        let field = &self.placer.puzzle.field;
        let tiles = |set: Tiles| ones(set.into()).map(|index| (index, self.tiles[index]));
        let (empty, rows) = tiles(left).fold((self.unused, 0), |(empty, rows), (_, id)| {
            (empty | field.tile(id).cells, rows | field.tile(id).rows)
        });
        let open_rows =
            if self.unused == 0 { rows | field.lasting_rows } else { field.open_rows(empty) };
        let resting = tiles(if left == self.last { left } else { left & !self.last })
            .map(|(index, id)| Tiles::from(self.placer.rests(id, empty, open_rows)) << index)
            .sum();
        self.placer.work += 2;
        Stage { tiling: self.tiling, empty, resting, ..Stage::default() }
    }

    /// Whether a resting tile can be placed next: the other tiles must still be able to come to
    /// rest, and the piece must be able to reach this one. The first test is cheaper, so it comes
    /// first. [`stage`](Self::stage) must have been called for `left`.
    #[inline]
    pub fn is_playable(&mut self, left: Tiles, index: usize) -> bool {
        let (stage, tile) = (self.cache[usize::from(left)], 1 << index);
        if stage.judged & tile != 0 {
            return stage.playable & tile != 0;
        }
        let meets =
            self.can_finish(left ^ tile).then(|| self.try_tile(index, stage.empty)).flatten();
        let stage = &mut self.cache[usize::from(left)];
        stage.judged |= tile;
        stage.playable |= if meets.is_some() { tile } else { 0 };
        stage.meeting |= if meets == Some(true) { tile } else { 0 };
        meets.is_some()
    }

    /// Whether a tile that [is playable](Self::is_playable) meets the goal at this stage.
    #[inline]
    pub fn meets_goal(&self, left: Tiles, index: usize) -> bool {
        self.cache[usize::from(left)].meeting >> index & 1 != 0
    }

    /// Whether placing a resting tile meets the goal. `None` if the piece cannot get there, or
    /// would spoil the goal.
    pub fn try_tile(&mut self, index: usize, empty: Cells) -> Option<bool> {
        let (id, field) = (self.tiles[index], &self.placer.puzzle.field);
        if self.goal == Goal::Build {
            return self.placer.can_reach(id, empty).then_some(true);
        }
        let tile = field.tile(id);
        let lines =
            (field.open_rows(empty) ^ field.open_rows(empty ^ tile.cells)).count_ones() as u8;
        // A spin that the goal asks for is allowed even where other pieces must drop straight.
        let spin =
            self.goal.looks_at_spin(tile.kind(), lines).then(|| self.placer.best_spin(id, empty));
        let spin = spin.unwrap_or(Some(Spin::None))?;
        let meets = self.goal.is_met_by(lines, spin);
        let must_meet = self.goal.starts_met() || self.last >> index & 1 != 0;
        let is_spun_in = meets && spin != Spin::None;
        ((meets || !must_meet) && (is_spun_in || self.placer.can_reach(id, empty))).then_some(meets)
    }

    /// Whether the tiles in `left` can all come to rest in some order.
    pub fn can_finish(&mut self, left: Tiles) -> bool {
        let Stage { resting, can_finish, .. } = *self.stage(left);
        can_finish.unwrap_or_else(|| {
            let can =
                left == 0 || ones(resting.into()).any(|index| self.can_finish(left ^ 1 << index));
            *self.cache[usize::from(left)].can_finish.insert(can)
        })
    }

    /// An order in which the tiles in `left` can be played and meet the goal, with any queue.
    /// `dead_ends` collects the stages that lead nowhere, with whether the goal was met.
    pub fn any_order(
        &mut self,
        left: Tiles,
        is_met: bool,
        dead_ends: &mut FxHashSet<(Tiles, bool)>,
    ) -> Option<Vec<TileId>> {
        if left == 0 || dead_ends.contains(&(left, is_met)) {
            return (left == 0 && is_met).then(Vec::new);
        }
        for index in ones(self.stage(left).possible().into()) {
            if self.is_playable(left, index)
                && let Some(mut order) = self.any_order(
                    left ^ 1 << index,
                    is_met || self.meets_goal(left, index),
                    dead_ends,
                )
            {
                order.insert(0, self.tiles[index]);
                return Some(order);
            }
        }
        dead_ends.insert((left, is_met));
        None
    }
}

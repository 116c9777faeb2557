//! The main search, which solves a whole set of queues at once.
//!
//! Listing every tiling of the empty cells decides every queue, but the number of tilings grows
//! about tenfold with each piece. So while many pieces are left, the search first tries the few
//! best placements by `untidiness`, which solves most solvable queues. It then lists tilings only
//! for the queues that remain.

use super::columns::ColumnCheck;
use super::field::{Cells, Field, TileId};
use super::meter::Meter;
use super::orders::OrderFinder;
use super::placer::Placer;
use super::puzzle::{HOLD_TO_FILL, Puzzle, State};
use super::queues::Edge;
use super::settled::Settled;
use super::supply::{SupplyTable, Wanted};
use super::tiler::{Tiler, Tiling};
use crate::bits::BitSet;

/// With this many pieces left or fewer, the ways to finish a tiling are listed without pausing.
const PIECES_WITHOUT_A_PAUSE: usize = 5;

/// The strategy for searching one state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strategy {
    /// How many placements to try for each piece that can come next.
    pub placements: usize,
    /// Whether to list the tilings after that.
    pub lists_tilings: bool,
}

impl Strategy {
    /// The thresholds were tuned on the benchmark cases. With more rows to clear, pieces can
    /// straddle rows in many more ways, so tilings are not listed until fewer pieces are left.
    pub fn of(field: &Field, state: State) -> Self {
        let (at_once, at_all) = match field.open_rows(state.empty).count_ones() {
            ..=4 => (6, 10),
            5..=6 => (4, 8),
            _ => (3, 7),
        };
        match state.pieces_left() {
            pieces if pieces <= at_once => Self { placements: 0, lists_tilings: true },
            pieces if pieces <= at_all => Self { placements: 2, lists_tilings: true },
            _ => Self { placements: usize::MAX, lists_tilings: false },
        }
    }
}

/// A callback for each tiling that at least one wanted queue can build.
pub(super) type OnServed<'f> = dyn FnMut(&OrderFinder<'_>, &mut Wanted<'_>) + Send + 'f;

/// One thread's search.
#[derive(Debug)]
pub(super) struct Searcher<'a> {
    puzzle: &'a Puzzle,
    pub order_finder: OrderFinder<'a>,
    settled: &'a Settled,
    /// Only for boards on which every placement is tried. Listing tilings is quick enough without.
    columns: Option<ColumnCheck>,
    pub meter: Meter<'a>,
    /// The tiles placed so far, on the way to the current state.
    path: Vec<TileId>,
    /// The first solution that was found, in its order of play.
    pub solution: Option<Vec<TileId>>,
}

impl<'a> Searcher<'a> {
    /// With `save`, a queue counts as solved only if it leaves a piece of that kind over.
    pub fn new(
        puzzle: &'a Puzzle,
        save: Option<u8>,
        settled: &'a Settled,
        meter: Meter<'a>,
    ) -> Self {
        let mut order_finder = OrderFinder::new(Placer::new(puzzle));
        order_finder.save = save;
        let is_large = !Strategy::of(&puzzle.field, puzzle.start).lists_tilings;
        Self {
            puzzle,
            order_finder,
            settled,
            columns: is_large.then(|| ColumnCheck::new(&puzzle.field)).flatten(),
            meter,
            path: Vec::new(),
            solution: None,
        }
    }

    pub async fn work(&mut self, steps: u64) {
        self.meter.work(steps + std::mem::take(&mut self.order_finder.stages.placer.work)).await;
    }

    /// Returns those of the wanted queues that can be solved.
    pub async fn settle(&mut self, state: State, wanted: &BitSet) -> BitSet {
        let [mut solved, open] = self.settled.look_up(state, self.order_finder.save, wanted);
        if open.is_empty() || !self.columns_might_fill(state, &open) {
            return solved;
        }
        let (strategy, mut unsolved) = (Strategy::of(&self.puzzle.field, state), open.clone());
        self.try_placements(state, strategy.placements, &mut unsolved).await;
        if strategy.lists_tilings && !unsolved.is_empty() {
            let (tiler, mut rest) = (
                Tiler::new(&self.puzzle.field, state.empty, 0),
                Wanted::new(&self.puzzle.queues, state, unsolved),
            );
            let supply_table = rest.supply_table(state.hold, self.order_finder.save);
            self.work(self.puzzle.field.tiles.len() as u64 / 4).await;
            self.list_tilings(
                state,
                (&tiler, &supply_table),
                tiler.start(),
                &mut rest,
                &mut |_, _| {},
            )
            .await;
            unsolved = rest.queues;
        }
        solved.add_all(&open.without(&unsolved));
        self.settled.add(state, self.order_finder.save, &solved, &unsolved);
        solved
    }

    fn columns_might_fill(&mut self, state: State, queues: &BitSet) -> bool {
        let Some(columns) = &mut self.columns else { return true };
        let wanted = Wanted::new(&self.puzzle.queues, state, queues.clone());
        let supplies =
            wanted.supplies(state.hold, self.order_finder.save).map(|(_, counts)| counts);
        let might_fill = columns.might_fill(state.empty, supplies);
        self.order_finder.stages.placer.work += columns.steps;
        might_fill
    }

    /// Tries the `most` tidiest placements for each piece that can come next, and removes from
    /// `wanted` every queue that this solves.
    pub async fn try_placements(&mut self, state: State, most: usize, wanted: &mut BitSet) {
        let (edges, share) = (&self.puzzle.queues.node(state.node).edges, self.meter.share);
        for (index, &edge) in edges.iter().enumerate().filter(|_| most > 0) {
            let (start, count) = (edge.start as usize, edge.queues as usize);
            if !wanted.has_any(start, count) {
                continue;
            }
            self.meter.share = share.part(index, edges.len());
            let before = wanted.part(start, count);
            let mut part = before.clone();
            if state.hold == HOLD_TO_FILL {
                let next = State { node: edge.child, hold: edge.kind, ..state };
                Box::pin(self.try_placements(next, most, &mut part)).await;
            } else {
                self.try_one_piece(state, edge, most, &mut part).await;
            }
            wanted.remove_part(start, &before.without(&part));
        }
    }

    async fn try_one_piece(
        &mut self,
        state: State,
        edge: Edge,
        mut most: usize,
        wanted: &mut BitSet,
    ) {
        let field = &self.puzzle.field;
        let tiles = self.resting_tiles(state, edge.kind);
        self.work(field.tiles.len() as u64 / 4).await;
        let share = self.meter.share;
        for (index, &id) in tiles.iter().enumerate() {
            let (tile, placer) = (field.tile(id), &mut self.order_finder.stages.placer);
            let empty = state.empty ^ tile.cells;
            if field.has_unfillable_side(empty) || !placer.can_reach(id, state.empty) {
                continue;
            }
            let hold = if tile.kind() as u8 == edge.kind { state.hold } else { edge.kind };
            self.meter.share = share.part(index, tiles.len());
            self.path.push(id);
            let solved =
                Box::pin(self.settle(State { empty, node: edge.child, hold }, wanted)).await;
            self.path.pop();
            self.work(10 + wanted.bytes() as u64 / 32).await;
            wanted.remove_all(&solved);
            most -= 1;
            if most == 0 || wanted.is_empty() {
                return;
            }
        }
    }

    /// The tiles where the current piece or the held piece would rest, tidiest first.
    pub fn resting_tiles(&mut self, state: State, current: u8) -> Vec<TileId> {
        let (field, placer) = (&self.puzzle.field, &mut self.order_finder.stages.placer);
        let held = Some(state.hold)
            .filter(|&hold| hold != current && self.puzzle.can_play_hold(state.empty));
        let kinds = [current].into_iter().chain(held);
        let open_rows = field.open_rows(state.empty);
        let mut tiles: Vec<_> = kinds
            .flat_map(|kind| {
                field.tiles_of_kind.get(usize::from(kind)).into_iter().flatten().copied()
            })
            .filter(|&id| {
                field.tile(id).cells & !state.empty == 0 && placer.rests(id, state.empty, open_rows)
            })
            .collect();
        tiles.sort_by_cached_key(|&id| untidiness(field, id, state.empty));
        tiles
    }

    /// Lists the tilings that complete the partial tiling `first`, and removes from `wanted` every
    /// queue that can build one.
    pub async fn list_tilings(
        &mut self,
        state: State,
        (tiler, supply_table): (&Tiler, &SupplyTable),
        first: Tiling,
        wanted: &mut Wanted<'_>,
        on_served: &mut OnServed<'_>,
    ) {
        let mut pending = vec![first];
        while let Some(tiling) = pending.pop().filter(|_| wanted.groups != 0) {
            let (left, groups) = (tiling.pieces_left(), wanted.groups);
            let steps = if left > PIECES_WITHOUT_A_PAUSE {
                tiler.extend(tiling, 1, (supply_table, groups), &mut |longer| {
                    pending.push(*longer);
                    groups
                })
            } else {
                tiler.extend(tiling, left, (supply_table, groups), &mut |whole| {
                    self.order_finder.serve(state, whole.tiles(), wanted);
                    if !self.order_finder.served.is_empty() {
                        self.solution.get_or_insert_with(|| {
                            [&self.path[..], &self.order_finder.order].concat()
                        });
                        on_served(&self.order_finder, wanted);
                    }
                    wanted.groups
                })
            };
            self.work(steps).await;
        }
    }
}

/// A heuristic cost of placing a tile: lower is better. The remaining empty cells are easiest to
/// fill when they form one compact space with no overhangs.
fn untidiness(field: &Field, id: TileId, empty: Cells) -> u32 {
    const COVERED_CELL: u32 = 8;
    const EXPOSED_SIDE: u32 = 4;
    let (tile, open_rows) = (field.tile(id), field.open_rows(empty));
    let is_high = open_rows.count_ones() > 4;
    let rest = empty ^ tile.cells;
    let cost_of_cell = |&number: &u8| {
        let (x, y) = field.places[usize::from(number)];
        let covers = (0..y).any(|below| field.cell(x, below) & rest != 0);
        let height = if is_high { (open_rows & ((1 << y) - 1)).count_ones() } else { 0 };
        let exposed = (field.neighbours[usize::from(number)] & rest).count_ones();
        COVERED_CELL * u32::from(covers) + EXPOSED_SIDE * exposed + height
    };
    tile.numbers.iter().map(cost_of_cell).sum()
}

//! Describes boards to a network. Its inputs come in groups, such as the heights that one column can
//! have, and exactly one input of each group is on.

use fearless_simd::prelude::*;
use tetris_search::simd::LANES;

use crate::shape::Shapes;
use crate::vectors::shadow;

const WIDTH: usize = 10;
const MAX_GROUPS: usize = 60;

pub(crate) type Shapes10<S> = Shapes<S, { WIDTH + 2 }>;

/// The inputs that are on for one board.
#[derive(Clone, Debug)]
pub struct Inputs {
    on: [u16; MAX_GROUPS],
    groups: u8,
    count: u16,
}

impl Inputs {
    /// The index of each input that is on.
    #[inline]
    pub fn on(&self) -> &[u16] {
        &self.on[..self.groups.into()]
    }

    /// How many inputs the network has, on or off.
    pub fn count(&self) -> usize {
        self.count.into()
    }
}

/// The inputs of a batch of boards, which are written a vector of lanes at a time.
pub(crate) struct InputsOfLanes {
    /// For each group and lane, the input that is on.
    on: [[u32; LANES]; MAX_GROUPS],
    groups: usize,
    /// The inputs in the groups so far.
    count: u32,
    first_lane: usize,
}

impl InputsOfLanes {
    pub fn new() -> Self {
        Self { on: [[0; _]; _], groups: 0, count: 0, first_lane: 0 }
    }

    #[inline(always)]
    pub fn groups(&self) -> &[[u32; LANES]] {
        &self.on[..self.groups]
    }

    pub fn of_lane(&self, lane: usize) -> Inputs {
        let on = std::array::from_fn(|group| self.on[group][lane] as u16);
        Inputs { on, groups: self.groups as u8, count: self.count as u16 }
    }

    /// Adds a group with an input for each combination of the measures. Each measure comes with the
    /// most that is told apart from more.
    #[inline(always)]
    pub fn add<S: Simd, const N: usize>(&mut self, simd: S, measures: [(S::u32s, u32); N]) {
        let zero = S::u32s::splat(simd, 0);
        let (mut index, mut size) = (zero, 1);
        for (measure, most) in measures {
            index = index * (most + 1) + measure.min(zero + most);
            size *= most + 1;
        }
        (index + self.count)
            .store_slice(&mut self.on[self.groups][self.first_lane..][..S::u32s::LEN]);
        (self.groups, self.count) = (self.groups + 1, self.count + size);
    }

    /// Starts on the lanes from `first_lane`, with the groups that describe their boards. The columns
    /// count as `raised` rows higher than they are. Returns the rows that are ready for an I.
    #[inline(always)]
    pub fn start<S: Simd>(
        &mut self,
        simd: S,
        first_lane: usize,
        shapes: &Shapes10<S>,
        raised: S::u32s,
    ) -> S::u32s {
        (self.groups, self.count, self.first_lane) = (0, 0, first_lane);
        let mut heights = [shapes.zero; WIDTH];
        for (x, height) in heights.iter_mut().enumerate() {
            *height = shapes.shadows[x + 1].count_ones();
            self.add(simd, [(*height + raised, 20)]);
            self.add_highest_hole(simd, shapes, x + 1);
        }
        // The steps on both sides of a column, from 4 down to 4 up.
        for three in heights.windows(3) {
            let left = (three[1] + 4).saturating_sub(three[0]);
            self.add(simd, [(left, 8), ((three[2] + 4).saturating_sub(three[1]), 8)]);
        }

        let (holes, surface) = (shapes.holes(), shapes.surface());
        self.add(simd, [(holes.cells, 15)]);
        self.add(simd, [(holes.rows.count_ones(), 15)]);
        self.add(simd, [(holes.row_transitions >> 1, 23)]);
        for digging in shapes.digging(holes.rows) {
            self.add(simd, [(digging.rows, 6), ((digging.gaps + 2) >> 2, 4)]);
        }
        self.add(simd, [(surface.well, 9), (surface.ready_rows, 5)]);
        self.add(simd, [(surface.steps, 19)]);
        self.add_lowest_open_rows(simd, shapes, surface.well_height, holes.rows);
        surface.ready_rows
    }

    /// For one column: the cells over its highest hole, the hole's depth, and whether one or two
    /// columns beside it are open. All are 0 if there is no hole.
    #[inline(always)]
    fn add_highest_hole<S: Simd>(&mut self, simd: S, shapes: &Shapes10<S>, x: usize) {
        let (column, zero) = (shapes.walled[x], shapes.zero);
        let up_to_hole = shadow(shapes.shadows[x] ^ column);
        let (hole, has_hole) = (up_to_hole ^ up_to_hole >> 1, up_to_hole.simd_ne(zero));
        let over = (column & !up_to_hole).count_ones().min(zero + 4) - 1;
        let depth = (up_to_hole ^ shadow(column & up_to_hole)).count_ones().min(zero + 3) - 1;
        let beside = hole & !(shapes.shadows[x - 1] & shapes.shadows[x + 1]);
        let openness = beside.min(zero + 1) + (hole & shapes.open_for_a_tuck(x)).min(zero + 1);
        self.add(simd, [(has_hole.select(over * 9 + depth * 3 + openness + 1, zero), 36)]);
    }

    /// For the five rows from the bottom of the well up: their empty cells, and whether any is a hole.
    #[inline(always)]
    fn add_lowest_open_rows<S: Simd>(
        &mut self,
        simd: S,
        shapes: &Shapes10<S>,
        well_height: S::u32s,
        holed_rows: S::u32s,
    ) {
        let from = well_height.min(shapes.zero + 31);
        // Multiplying spreads five bits out to every sixth place, so that one sum counts five rows.
        let mut counts = shapes.zero;
        for &column in &shapes.walled[1..=WIDTH] {
            counts += ((!column >> from & 0x1f) * 0x0010_8421) & 0x0104_1041;
        }
        for row in 0..5 {
            self.add(
                simd,
                [((counts >> (6 * row) & 0xf) - 1, 7), (holed_rows >> from >> row & 1, 1)],
            );
        }
    }
}

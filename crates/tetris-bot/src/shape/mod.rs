//! Measures the shapes of many boards at once, one board in each lane of a SIMD vector. The modern
//! bot's weighted sum and the networks both start from these measures.

mod slots;

use fearless_simd::prelude::*;
use tetris_search::simd::Words;

use crate::vectors::{any, shadow};

/// A vector of boards. `COLUMNS` must be at least the width plus 2.
pub(crate) struct Shapes<S: Simd, const COLUMNS: usize> {
    /// The columns, with a solid wall before the first and after the last.
    pub walled: [S::u32s; COLUMNS],
    /// The [`shadow`] of each of those.
    pub shadows: [S::u32s; COLUMNS],
    pub zero: S::u32s,
    width: usize,
    /// Where `play_slots` draws its T.
    t_cells: [S::u32s; COLUMNS],
}

/// What lies under the surface.
pub(crate) struct Holes<V> {
    pub cells: V,
    /// A bit for each row that has a hole.
    pub rows: V,
    /// The filled cells above a hole, up to 8 in each column.
    pub covering_cells: V,
    /// The holes that a piece can be tucked into.
    pub overhangs: V,
    pub row_transitions: V,
    pub column_transitions: V,
}

/// The work to uncover the holes of one row, once those above it are uncovered.
#[derive(Clone, Copy)]
pub(crate) struct Digging<V> {
    /// The rows that must clear.
    pub rows: V,
    /// The empty cells in those rows.
    pub gaps: V,
}

/// The top of the stack. The lowest column is taken to be the well, so it is measured by the rows
/// that are ready to clear and does not count as bumpiness.
pub(crate) struct Surface<V> {
    pub well: V,
    pub well_height: V,
    pub ready_rows: V,
    pub steps: V,
    pub steps_squared: V,
    pub other_wells: V,
}

impl<S: Simd, const COLUMNS: usize> Shapes<S, COLUMNS> {
    #[inline(always)]
    pub fn new(simd: S, width: usize) -> Self {
        let zero = S::u32s::splat(simd, 0);
        let walls = [!zero; COLUMNS];
        Self { walled: walls, shadows: walls, zero, width, t_cells: walls }
    }

    /// Takes the boards from lane `first` on, which must have no full row. Returns their heights,
    /// and the heights of their four middle columns, where pieces spawn.
    #[inline(always)]
    pub fn load(&mut self, simd: S, columns: &[Words], first: usize) -> [S::u32s; 2] {
        for (vector, column) in self.walled[1..].iter_mut().zip(&columns[..self.width]) {
            *vector = S::u32s::from_slice(simd, &column[first..][..S::u32s::LEN]);
        }
        let tallest = self.cast_shadows();
        let middle = &self.shadows[self.width / 2 - 1..][..4];
        [tallest.count_ones(), (middle[0] | middle[1] | middle[2] | middle[3]).count_ones()]
    }

    /// Returns the tallest shadow on each board.
    #[inline(always)]
    fn cast_shadows(&mut self) -> S::u32s {
        let mut tallest = self.zero;
        for x in 1..=self.width {
            self.shadows[x] = shadow(self.walled[x]);
            tallest |= self.shadows[x];
        }
        tallest
    }

    /// Plays a T into up to two T-spin slots, one after the other, if it clears two rows or more.
    /// For each, gives 0 if there is no slot, and otherwise 1 plus the rows that it clears.
    #[inline(always)]
    pub fn play_slots(&mut self) -> [S::u32s; 2] {
        let (zero, columns) = (self.zero, self.width + 2);
        let mut found = [zero; 2];
        for slot in &mut found {
            let walled = &mut self.walled[..columns];
            *slot = slots::play_one::<S>(walled, &self.shadows, &mut self.t_cells, zero);
            if !any(slot.saturating_sub(zero + 2), zero) {
                break;
            }
            self.cast_shadows();
        }
        // A slot that was not played is found again, and is no second slot.
        [found[0], found[0].simd_gt(zero + 2).select(found[1], zero)]
    }

    #[inline(always)]
    pub fn holes(&self) -> Holes<S::u32s> {
        let Self { walled, shadows, zero, width, .. } = self;
        let [mut cells, mut rows, mut covering_cells, mut overhangs, mut down, mut across] =
            [*zero; 6];
        for x in 1..=*width {
            let (column, covered) = (walled[x], shadows[x] ^ walled[x]);
            cells += covered.count_ones();
            rows |= covered;
            overhangs += (covered & self.open_for_a_tuck(x)).count_ones();
            covering_cells += (column & (column + 1)).count_ones().min(*zero + 8);
            down += (column ^ (column << 1 | 1)).count_ones();
            across += (column ^ walled[x + 1]).count_ones();
        }
        // Subtract two transitions for each of the 32 rows, so that an empty row counts as 0.
        across += (!walled[1]).count_ones() - 64;
        Holes {
            cells,
            rows,
            covering_cells,
            overhangs,
            row_transitions: across,
            column_transitions: down,
        }
    }

    /// The rows in which the two columns on one side of `walled[x]` are open to the sky.
    #[inline(always)]
    pub fn open_for_a_tuck(&self, x: usize) -> S::u32s {
        let from_left = self.shadows[x - 1] | self.shadows[x.saturating_sub(2)];
        let from_right = self.shadows[x + 1] | self.shadows[(x + 2).min(self.width + 1)];
        !(from_left & from_right)
    }

    /// The work for each of the three highest of `holed_rows`.
    #[inline(always)]
    pub fn digging(&self, mut holed_rows: S::u32s) -> [Digging<S::u32s>; 3] {
        let (Self { walled, shadows, .. }, zero) = (self, self.zero);
        let (mut all, mut counted) = ([Digging { rows: zero, gaps: zero }; 3], zero);
        for digging in &mut all {
            if !any(holed_rows, zero) {
                break;
            }
            let up_to_highest = shadow(holed_rows);
            let highest = up_to_highest ^ up_to_highest >> 1;
            holed_rows ^= highest;
            let mut rows = zero;
            for x in 1..=self.width {
                rows |= (shadows[x] & !walled[x] & highest).simd_eq(zero).select(zero, walled[x]);
            }
            rows &= !(up_to_highest | counted);
            counted |= rows;
            for &column in &walled[1..=self.width] {
                digging.gaps += (rows & !column).count_ones();
            }
            digging.rows = rows.count_ones();
        }
        all
    }

    #[inline(always)]
    pub fn surface(&self) -> Surface<S::u32s> {
        let (Self { walled, shadows, .. }, zero) = (self, self.zero);
        let (mut lowest, mut well) = (!zero, zero);
        for (x, &shadow) in (0..).zip(&shadows[1..=self.width]) {
            well = shadow.simd_lt(lowest).select(zero + x, well);
            lowest = lowest.min(shadow);
        }
        let [mut steps, mut steps_squared, mut other_wells, mut previous] = [zero; 4];
        let mut ready = !lowest;
        for x in 1..=self.width {
            let is_well = well.simd_eq(zero + (x as u32 - 1));
            let banks = shadows[x - 1] & shadows[x + 1];
            let height = (shadows[x] | is_well.select(banks, zero)).count_ones();
            ready &= is_well.select(!zero, walled[x]);
            other_wells += banks.count_ones().saturating_sub(height + 1);
            if x > 1 {
                let step = height.max(previous) - height.min(previous);
                steps += step;
                steps_squared += step * step.min(zero + 6);
            }
            previous = height;
        }
        let (well_height, ready_rows) = (lowest.count_ones(), ready.count_ones());
        Surface { well, well_height, ready_rows, steps, steps_squared, other_wells }
    }
}

//! Builds children: the boards left after each placement. They are stored one per lane, so that
//! SIMD code can search or evaluate them without converting them.

use fearless_simd::prelude::*;
use tetris_core::{Kind, Orientation, Piece, Placement, Rules};

use super::board_lanes::{BoardLanes, LANES, Words};
use super::set::SPINS;
use super::vector::LOW_ROWS;

/// A batch of boards, each the result of locking one piece and clearing the full rows.
#[derive(Clone, Debug)]
pub struct Children {
    /// The boards.
    pub boards: BoardLanes,
    /// For each lane, the index of the board that the piece was placed on.
    pub parents: Words,
    /// For each lane, a mask of the rows that the piece cleared.
    pub cleared: Words,
    kind: Kind,
    /// For each lane, the placement, encoded by [`pack`].
    placements: Words,
}

/// Encodes a placement, except for its kind. The row is in the lowest byte.
#[inline(always)]
fn pack(Placement { orientation, x, y, spin, .. }: Placement) -> u32 {
    u32::from_le_bytes([y, x, orientation as u8, spin as u8])
}

impl Children {
    fn new(width: u8, kind: Kind) -> Self {
        let [parents, cleared, placements] = [Words::ZERO; 3];
        Self { boards: BoardLanes::empty(width), parents, cleared, kind, placements }
    }

    /// The placement that made a lane's board.
    #[inline(always)]
    pub fn placement(&self, lane: usize) -> Placement {
        let [y, x, orientation, spin] = self.placements[lane].to_le_bytes();
        Placement::new(self.kind, Orientation::ALL[usize::from(orientation % 4)], x, y)
            .with_spin(SPINS[usize::from(spin.min(2))])
    }

    /// Calls `visit` if all `LANES` lanes are in use. Children that overflowed into the padding
    /// then move to the front, to start the next batch.
    #[inline(always)]
    fn visit_if_full(&mut self, visit: &mut dyn FnMut(&Self)) {
        let Some(left_over) = self.boards.count.checked_sub(LANES) else { return };
        self.boards.count = LANES;
        visit(self);
        self.boards.count = left_over;
        if left_over > 0 {
            self.boards.columns.iter_mut().for_each(Words::move_spare_to_front);
            [&mut self.parents, &mut self.cleared, &mut self.placements]
                .into_iter()
                .for_each(Words::move_spare_to_front);
        }
    }
}

/// Locks pieces on parent boards, and passes the children to `visit` a batch at a time.
pub(super) struct Builder<'a> {
    /// The piece's columns in each orientation.
    shapes: [[u8; 5]; 4],
    floor: u8,
    /// What to add to a parent's lane to get its index.
    pub first_parent: u32,
    /// The next piece at its spawn position, if the children are needed only for placing that
    /// piece and a blocked spawn ends the game. The builder may then skip children where the spawn
    /// is blocked, and may fill in only `Children::boards`.
    pub next_spawn: Option<Piece>,
    /// The batches being filled: one of low boards and one of tall boards. They are separate
    /// because one tall board slows the search of its whole batch.
    waiting: [Children; 2],
    visit: &'a mut dyn FnMut(&Children),
}

impl<'a> Builder<'a> {
    pub fn new(
        rules: &Rules,
        (kind, floor): (Kind, u8),
        visit: &'a mut dyn FnMut(&Children),
    ) -> Self {
        let shapes = Orientation::ALL.map(|facing| rules.shape(kind, facing).columns());
        let waiting = [Children::new(rules.width, kind), Children::new(rules.width, kind)];
        Self { shapes, floor, first_parent: 0, next_spawn: None, waiting, visit }
    }

    /// Adds the children of one vector of parents, starting at lane `first`. `place` gives the
    /// orientation, column and spin, and each lane of `rows` has a bit for each row to lock the
    /// piece in. The piece must stay below row 32, and `self.floor` must be 0. `child` is working
    /// space, with four more columns than the boards.
    #[inline(always)]
    pub fn add_vector<S: Simd>(
        &mut self,
        simd: S,
        (parents, first): (&[Words], usize),
        place: Placement,
        mut rows: S::u32s,
        child: &mut [S::u32s],
    ) {
        let (zero, len, width) = (S::u32s::splat(simd, 0), S::u32s::LEN, parents.len());
        while rows.simd_ne(zero).any_true() {
            let lowest = rows & (zero - rows);
            rows ^= lowest;
            for (column, words) in child.iter_mut().zip(parents) {
                *column = S::u32s::from_slice(simd, &words[first..][..len]);
            }
            let under_piece = &mut child[usize::from(place.x).min(width - 1)..][..5];
            for (column, cells) in
                under_piece.iter_mut().zip(self.shapes[place.orientation as usize])
            {
                *column |= lowest * u32::from(cells);
            }
            let mut full = !zero;
            for column in &child[..width] {
                full &= *column;
            }
            remove_rows(&mut child[..width], full, [zero, zero + 1]);

            let (mut filled, mut wanted) = (zero, lowest.simd_ne(zero));
            for column in &child[..width] {
                filled |= *column;
            }
            let is_tall = (filled >> u32::from(LOW_ROWS)).simd_ne(zero);
            if let Some(spawn) =
                self.next_spawn.filter(|spawn| spawn.y() < 32 && is_tall.any_true())
            {
                let under_spawn = &child[usize::from(spawn.x()).min(width - 1)..][..5];
                for (column, cells) in under_spawn.iter().zip(spawn.shape().columns()) {
                    wanted &= (*column & u32::from(cells) << spawn.y()).simd_eq(zero);
                }
            }
            for (children, lanes) in
                self.waiting.iter_mut().zip([wanted & !is_tall, wanted & is_tall])
            {
                let (at, count) =
                    (children.boards.count % LANES, lanes.to_bitmask().count_ones() as usize);
                if count == 0 {
                    continue;
                }
                for (words, column) in children.boards.columns[..width].iter_mut().zip(&*child) {
                    column.compress(lanes).store_slice(&mut words[at..][..len]);
                }
                if self.next_spawn.is_none() {
                    let indices = S::u32s::from_fn(simd, |lane| lane as u32)
                        + (self.first_parent + first as u32);
                    let placements = (lowest - 1).count_ones() + pack(place);
                    indices.compress(lanes).store_slice(&mut children.parents[at..][..len]);
                    full.compress(lanes).store_slice(&mut children.cleared[at..][..len]);
                    placements.compress(lanes).store_slice(&mut children.placements[at..][..len]);
                }
                children.boards.count += count;
                children.visit_if_full(self.visit);
            }
        }
    }

    /// Adds the child of one placement on the board in lane `parent`.
    pub fn add_one(&mut self, parents: &BoardLanes, parent: usize, placement: Placement) {
        let children = &mut self.waiting[0];
        let (lane, columns) = (children.boards.count, &mut children.boards.columns);
        for (words, parent_words) in columns.iter_mut().zip(&parents.columns) {
            words[lane] = parent_words[parent];
        }
        let shape = self.shapes[placement.orientation as usize];
        for (words, cells) in columns.iter_mut().skip(placement.x.into()).zip(shape) {
            words[lane] |= (u64::from(cells) << placement.y >> self.floor) as u32;
        }
        let full = columns.iter().fold(!0, |full, words| full & words[lane]);
        for (gone, y) in crate::bits::ones(full.into()).enumerate() {
            let below = (1 << (y - gone)) - 1;
            for words in columns.iter_mut() {
                words[lane] = words[lane] & below | words[lane] >> 1 & !below;
            }
        }
        children.parents[lane] = self.first_parent + parent as u32;
        (children.cleared[lane], children.placements[lane]) = (full, pack(placement));
        children.boards.count += 1;
        children.visit_if_full(self.visit);
    }

    /// Passes the last, partly filled batches to `visit`.
    pub fn finish(&mut self) {
        for children in self.waiting.iter_mut().filter(|children| children.boards.count > 0) {
            children.boards.fill_unused();
            (self.visit)(children);
        }
    }
}

/// Removes the rows in the mask `rows` from each board, and moves the rows above them down.
#[inline(always)]
pub fn remove_rows<S: Simd, V: SimdInt<S>>(columns: &mut [V], mut rows: V, [zero, one]: [V; 2]) {
    while rows.simd_ne(zero).any_true() {
        // In a lane with no rows left to remove, `below` is all ones, so the board is unchanged.
        let below = (rows - one) & !rows;
        for column in columns.iter_mut() {
            *column = *column & below | (*column >> 1) & !below;
        }
        rows = (rows & (rows - one)) >> 1;
    }
}

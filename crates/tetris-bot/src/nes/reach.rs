//! Where a later piece can go in the learned game, before and after its preview is seen.
//!
//! This is a quick and cautious stand-in for the timed move generator. It follows every place that
//! the piece could have when the preview is seen, all at once, with a bit for each. Shifts and
//! rotations share one timer here, so it misses a few spins.

use std::sync::LazyLock;

use tetris_core::rotation::Shape;
use tetris_core::{Kind, Orientation, Piece, Rules};

/// 12 taps a second.
const TICKS_BETWEEN_TAPS: usize = 5;
const REACTION_TICKS: u32 = 21;

/// The columns that the left of a rotation box can be in. The first `MARGIN` are in the wall.
const PLACES: usize = 12;
const MARGIN: usize = 2;
/// The rows that the bottom of a rotation box can be under the floor.
const DEPTH: u32 = 2;

/// Something for each orientation and place.
type Grid<T> = [[T; PLACES]; 4];

/// A piece of the NES, in each orientation that has a shape of its own.
struct Shapes {
    spawn: Piece,
    turned: Vec<Shape>,
}

static SHAPES: LazyLock<[Shapes; 7]> = LazyLock::new(|| {
    let rules = Rules::nes();
    Kind::ALL.map(|kind| {
        let spawn = rules.spawn_piece(kind);
        let facing = |turns| Orientation::ALL[(spawn.orientation() as usize + turns) % 4];
        let others = (1..4).map(|turns| rules.shape(kind, facing(turns)));
        let others = others.take_while(|shape| shape.columns() != spawn.shape().columns());
        Shapes { spawn, turned: [spawn.shape()].into_iter().chain(others).collect() }
    })
});

/// Calls `lock` with each piece that can lock on the board, and the steerings that keep it in reach:
/// a bit for each place that the piece can have as the preview is seen. There are none if it locks
/// sooner. The piece spawns `raised` rows lower than usual.
#[inline(always)]
pub(super) fn for_each_lock(
    columns: &[u32; 10],
    kind: Kind,
    (ticks_a_row, raised): (u32, u32),
    lock: &mut dyn FnMut(Piece, u64),
) {
    let Shapes { spawn, turned } = &SHAPES[kind as usize];
    let free = free_rows(columns, turned);
    let mut row = u32::from(spawn.y() - spawn.shape().bottom()) + DEPTH - raised;
    let mut piece = Falling {
        ready: [[0; _]; _],
        waiting: [[[0; _]; _]; _],
        open: [[0; _]; _],
        turns: turned.len(),
    };
    piece.open_at(&free, row);
    let place = usize::from(spawn.x() - spawn.shape().left()) + MARGIN;
    piece.ready[0][place] = piece.open[0][place] & 1;
    for tick in 0.. {
        if tick == REACTION_TICKS {
            piece.number_the_steerings();
        }
        piece.tap(tick);
        if (tick + 1) % ticks_a_row != 0 {
            continue;
        }
        let mut is_any_left = false;
        for (locked, shape) in piece.fall(&free, row, &mut is_any_left).iter().zip(turned) {
            for (place, &steerings) in locked.iter().enumerate().filter(|(_, bits)| **bits != 0) {
                let x = (place + usize::from(shape.left()) - MARGIN) as u8;
                let y = (row + u32::from(shape.bottom()) - DEPTH) as u8;
                lock(shape.at(x, y), if tick < REACTION_TICKS { 0 } else { steerings });
            }
        }
        if !is_any_left {
            return;
        }
        row -= 1;
    }
}

/// For each orientation and place, a bit for each row where the rotation box can have its bottom.
#[inline(always)]
fn free_rows(columns: &[u32; 10], turned: &[Shape]) -> Grid<u32> {
    let mut walled = [!0; PLACES + 4];
    for (walled, column) in walled[MARGIN..].iter_mut().zip(columns) {
        *walled = column << DEPTH | ((1 << DEPTH) - 1);
    }
    let mut free = [[0; PLACES]; 4];
    for (free, shape) in free.iter_mut().zip(turned) {
        *free = [!0; PLACES];
        for (right, up) in shape.cells() {
            let columns = &walled[usize::from(right + shape.left())..];
            for (free, column) in free.iter_mut().zip(columns) {
                *free &= !(column >> (up + shape.bottom()));
            }
        }
    }
    free
}

/// Everywhere that the piece can be on one row, with the steerings that lead there.
struct Falling {
    /// Where it can be with a tap to spare.
    ready: Grid<u64>,
    /// Where it can be after a tap, by the tick of that tap.
    waiting: [Grid<u64>; TICKS_BETWEEN_TAPS],
    /// All ones where it fits.
    open: Grid<u64>,
    /// How many orientations it has.
    turns: usize,
}

impl Falling {
    #[inline(always)]
    fn open_at(&mut self, free: &Grid<u32>, row: u32) {
        for (open, free) in self.open.iter_mut().zip(free).take(self.turns) {
            for (open, free) in open.iter_mut().zip(free) {
                *open = u64::from(free >> row & 1).wrapping_neg();
            }
        }
    }

    /// Shifts, rotates or does both, wherever a tap is ready.
    #[inline(always)]
    fn tap(&mut self, tick: u32) {
        let (tapped, turns) = (&mut self.waiting[tick as usize % TICKS_BETWEEN_TAPS], self.turns);
        let mut shifted = [[0; PLACES]; 4];
        for turn in 0..turns {
            for (ready, tapped) in self.ready[turn].iter_mut().zip(&tapped[turn]) {
                *ready |= tapped;
            }
            let mut padded = [0; PLACES + 2];
            padded[1..=PLACES].copy_from_slice(&self.ready[turn]);
            for place in 0..PLACES {
                shifted[turn][place] = (padded[place] | padded[place + 1] | padded[place + 2])
                    & self.open[turn][place];
            }
        }
        for turn in 0..turns {
            // The number of orientations is 1, 2 or 4.
            let (before, after) =
                (&shifted[(turn + 3) & (turns - 1)], &shifted[(turn + 1) & (turns - 1)]);
            for place in 0..PLACES {
                tapped[turn][place] =
                    (shifted[turn][place] | before[place] | after[place]) & self.open[turn][place];
            }
        }
    }

    /// Falls from `row`. Returns where the piece could not, and so locks.
    #[inline(always)]
    fn fall(&mut self, free: &Grid<u32>, row: u32, is_any_left: &mut bool) -> Grid<u64> {
        match row {
            0 => self.open = [[0; _]; _],
            _ => self.open_at(free, row - 1),
        }
        let (mut locked, mut left) = ([[0; PLACES]; 4], 0);
        for (turn, locked) in locked.iter_mut().enumerate().take(self.turns) {
            let (open, mut all) = (self.open[turn], self.ready[turn]);
            for waiting in &mut self.waiting {
                for place in 0..PLACES {
                    all[place] |= waiting[turn][place];
                    waiting[turn][place] &= open[place];
                }
            }
            for place in 0..PLACES {
                self.ready[turn][place] &= open[place];
                locked[place] = all[place] & !open[place];
                left |= all[place] & open[place];
            }
        }
        *is_any_left = left != 0;
        locked
    }

    /// Gives each place that has been reached a bit of its own.
    #[inline(always)]
    fn number_the_steerings(&mut self) {
        for grid in self.waiting.iter_mut().chain([&mut self.ready]) {
            for (bit, reached) in grid.as_flattened_mut().iter_mut().enumerate() {
                *reached <<= bit;
            }
        }
    }
}

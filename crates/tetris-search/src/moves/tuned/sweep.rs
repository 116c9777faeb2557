//! The search within one orientation: where the piece fits, and where it can get by moving sideways
//! and falling.

use fearless_simd::Simd;
use tetris_core::rotation::Shape;

use super::column_bits::{ColumnBits, WIDTH};
use super::lanes::Lanes;
use super::planes::{Plane, Stack};
use super::search::{Search, Start};

/// The positions where `shape` fits: those where none of its four cells overlaps the stack.
#[inline(always)]
pub(super) fn find_fits<S: Simd, W: ColumnBits>(stack: &Stack<S, W>, shape: Shape) -> Plane<S, W> {
    let zero = stack[0].emptied();
    let mut fits = [!zero; WIDTH];
    for (right, up) in shape.cells() {
        for (x, fits) in fits.iter_mut().enumerate() {
            *fits = *fits & !stack[x + usize::from(right % 4)].down(up % 4);
        }
    }
    // Remove the positions where the piece would stick out through the right wall.
    for (room, fits) in (1..4).zip(fits.iter_mut().rev()) {
        if shape.width() > room {
            *fits = zero;
        }
    }
    fits
}

/// Keeps the positions of `reached` that fit, and adds every position that can be reached from them
/// by moving sideways and falling.
///
/// Each round passes from the left wall to the right and back. Another round is needed only if a
/// move to the right would still reach a new position.
#[inline(always)]
pub(super) fn sweep<S: Simd, W: ColumnBits>(
    fits: &Plane<S, W>,
    mut reached: Plane<S, W>,
) -> Plane<S, W> {
    let zero = fits[0].emptied();
    loop {
        let (mut previous, mut left_over) = (zero, zero);
        for x in 0..WIDTH {
            reached[x] = ((reached[x] | previous) & fits[x]).fall_through(fits[x]);
            previous = reached[x];
        }
        for x in (0..WIDTH - 1).rev() {
            reached[x] = (reached[x] | reached[x + 1] & fits[x]).fall_through(fits[x]);
            left_over |= reached[x] & (fits[x + 1] ^ reached[x + 1]);
        }
        if !left_over.any() {
            return reached;
        }
    }
}

/// The positions where the search starts. `fits` is for the north orientation.
#[inline(always)]
pub(super) fn starts<S: Simd, W: ColumnBits>(search: &Search, fits: &Plane<S, W>) -> Plane<S, W> {
    let zero = fits[0].emptied();
    if search.start == Start::Sky {
        return [(!zero).row(W::ROWS - 1); WIDTH];
    }
    let (mut places, spawn_x) = ([zero; WIDTH], usize::from(search.spawn.x()).min(WIDTH - 1));
    let entered = entering(search, fits[spawn_x]);
    for (x, places) in places.iter_mut().enumerate() {
        *places = if x == spawn_x { entered } else { zero };
    }
    places
}

/// The piece's position when the player gains control, after any immediate drop. It is empty on
/// boards where the spawn is blocked. `fits` is for the spawn column.
#[inline(always)]
pub(super) fn entering<S: Simd, W: ColumnBits>(search: &Search, fits: Lanes<S, W>) -> Lanes<S, W> {
    let spawned = fits.row(search.spawn.y() - search.floor);
    if search.start != Start::SpawnAndDrop {
        return spawned;
    }
    let dropped = spawned.down(1) & fits;
    dropped | spawned & !dropped.up(1)
}

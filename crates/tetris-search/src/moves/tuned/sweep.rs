//! One orientation alone: where the piece fits, and where shifts and falls take it.

use fearless_simd::Simd;
use tetris_core::rotation::Shape;

use super::column_bits::{ColumnBits, WIDTH};
use super::lanes::Lanes;
use super::planes::{Plane, Stack};
use super::search::{Search, Start};

/// A place is blocked if the stack has a cell under any of the piece's four.
#[inline(always)]
pub(super) fn find_fits<S: Simd, W: ColumnBits>(stack: &Stack<S, W>, shape: &Shape) -> Plane<S, W> {
    let zero = stack[0].emptied();
    let mut fits = [!zero; WIDTH];
    for (right, up) in shape.cells() {
        for (x, fits) in fits.iter_mut().enumerate() {
            *fits = *fits & !stack[x + usize::from(right % 4)].down(up % 4);
        }
    }
    // Nor may the piece reach through the right wall.
    for (room, fits) in (1..4).zip(fits.iter_mut().rev()) {
        if shape.width() > room {
            *fits = zero;
        }
    }
    fits
}

/// Those of `reached` that fit, and all that shifts and falls lead to: from wall to wall and back,
/// until nothing is left to the right.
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

/// The places from which the search starts, given where the piece fits when it faces north.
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

/// The place of the piece as the player gets hold of it, on the boards where it can enter. `fits`
/// is for the column of the spawn.
#[inline(always)]
pub(super) fn entering<S: Simd, W: ColumnBits>(search: &Search, fits: Lanes<S, W>) -> Lanes<S, W> {
    let spawned = fits.row(search.spawn.y() - search.floor);
    if search.start != Start::SpawnAndDrop {
        return spawned;
    }
    let dropped = spawned.down(1) & fits;
    dropped | spawned & !dropped.up(1)
}

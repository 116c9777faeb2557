//! The search within one orientation: where the piece fits, and where it can get by moving sideways
//! and falling.

use fearless_simd::Simd;

use super::lanes::Lanes;
use super::motion::Outline;
use super::planes::MARGIN;
use super::search::Search;
use super::word::Word;

/// How many columns of positions are tested together. They stay in registers meanwhile.
const WINDOW: usize = MARGIN + 1;

/// Sets `fits`, which is a plane and its right margin, to the positions where the piece is inside
/// the board and overlaps no filled cell.
#[inline(always)]
pub(super) fn find_fits<S: Simd, W: Word>(
    search: &Search<'_>,
    stack: &[Lanes<S, W>],
    outline: &Outline,
    fits: &mut [Lanes<S, W>],
) {
    let (zero, width) = (stack[0].emptied(), fits.len() - MARGIN);
    let too_high = (search.ceiling + 1).saturating_sub(outline.shape.height() + search.floor);
    for x in (0..width).step_by(WINDOW) {
        let mut blocked = [zero.rows_from(too_high); WINDOW];
        for &(right, up) in outline.cells() {
            let under_cell = &stack[x + usize::from(right).min(MARGIN)..][..WINDOW];
            for (blocked, column) in blocked.iter_mut().zip(under_cell) {
                *blocked |= column.down(up.into());
            }
        }
        for (fits, blocked) in fits[x..][..WINDOW].iter_mut().zip(blocked) {
            *fits = !blocked;
        }
    }
    // Shifting the solid columns left their top rows open, so close the right wall.
    let past_wall = (width + 1).saturating_sub(outline.shape.width().into());
    for fits in &mut fits[past_wall.min(width)..][..MARGIN] {
        *fits = zero;
    }
}

/// Keeps the positions of `reached` that fit, and adds every position that can be reached from them
/// by moving sideways and falling.
#[inline(always)]
pub(super) fn sweep<S: Simd, W: Word>(fits: &[Lanes<S, W>], reached: &mut [Lanes<S, W>]) {
    let (mut previous, reached) = (fits[0].emptied(), &mut reached[..fits.len()]);
    for x in 0..fits.len() {
        previous = ((reached[x] | previous) & fits[x]).fall_through(fits[x]);
        reached[x] = previous;
    }
    while pass::<_, _, LEFT>(fits, reached) && pass::<_, _, RIGHT>(fits, reached) {}
}

pub(super) const LEFT: bool = false;
pub(super) const RIGHT: bool = true;

/// Goes from one wall to the other. Each column takes the positions that the one before reached, and
/// lets the piece fall from them. Returns whether a pass the other way would reach more.
#[inline(always)]
pub(super) fn pass<S: Simd, W: Word, const WAY: bool>(
    fits: &[Lanes<S, W>],
    reached: &mut [Lanes<S, W>],
) -> bool {
    let (last, reached) = (fits.len() - 1, &mut reached[..fits.len()]);
    let column = |step| if WAY == RIGHT { step } else { last - step };
    let (mut previous, mut left_over) = (reached[column(0)], fits[0].emptied());
    for step in 1..fits.len() {
        let x = column(step);
        let here = reached[x] | (previous & fits[x]).fall_through(fits[x]);
        left_over |= here & (fits[column(step - 1)] ^ previous);
        (reached[x], previous) = (here, here);
    }
    left_over.any()
}

/// Sets `reached` to where a search starts: the sky, or else the spawn.
#[inline(always)]
pub(super) fn start<S: Simd, W: Word>(
    search: &Search<'_>,
    fits: &[Lanes<S, W>],
    reached: &mut [Lanes<S, W>],
) {
    let (zero, spawn_x) = (fits[0].emptied(), usize::from(search.spawn.x()).min(fits.len() - 1));
    let sky = search.sky.map_or(zero, |row| zero.rows_from(row - search.floor));
    for column in reached.iter_mut() {
        *column = sky;
    }
    if search.sky.is_none() {
        reached[spawn_x] = entering(search, fits[spawn_x]);
    }
}

/// The piece's position when the player gains control, after any immediate drop. It is empty on
/// boards where the spawn is blocked. `fits` is for the spawn column.
#[inline(always)]
pub(super) fn entering<S: Simd, W: Word>(search: &Search<'_>, fits: Lanes<S, W>) -> Lanes<S, W> {
    let y = search.spawn.y() - search.floor;
    let spawned = fits & (fits.rows_from(y) ^ fits.rows_from(y.saturating_add(1)));
    if !search.drops {
        return spawned;
    }
    let dropped = spawned.down(1) & fits;
    dropped | spawned & !dropped.up(1)
}

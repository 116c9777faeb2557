//! Runs the flood fill on one batch, with the best SIMD instructions that the processor has.

use fearless_simd::{Simd, dispatch};
use tetris_core::Turn;

use super::flood::{Flood, TooHigh};
use super::landings::Landings;
use super::lanes::Lanes;
use super::planes::{MARGIN, Planes, planes_length, stack_length};
use super::search::Search;
use super::sweep::{find_fits, start, sweep};
use super::word::{Columns, USUAL, WIDEST, Word, columns_in_use};
use crate::moves::board_lanes::LANES;

/// The boards of a batch, in one type of word and for one width. This is a trait rather than a
/// generic function so that the SIMD code is compiled once, here, instead of in every calling crate.
pub(super) trait SearchBatch<W, const N: usize> {
    /// Finds the landings on the first `boards` boards. If `landings` is given, stores them there
    /// and returns 0. Otherwise returns how many there are.
    fn search(
        &self,
        search: &Search<'_>,
        boards: usize,
        landings: Option<&mut Landings<W, N>>,
    ) -> Result<u64, TooHigh>;
}

macro_rules! search_batch {
    ($($word:ty, $most:ident);*) => {$(
        impl SearchBatch<$word, $most> for Columns<$word, $most> {
            #[inline(never)]
            fn search(
                &self,
                search: &Search<'_>,
                boards: usize,
                landings: Option<&mut Landings<$word, $most>>,
            ) -> Result<u64, TooHigh> {
                dispatch!(search.level, simd => {
                    const STACK: usize = stack_length($most);
                    const PLANES: usize = planes_length($most);
                    match search.motion.turns {
                        true => flood_each::<_, _, _, STACK, PLANES>(simd, search, self, boards, landings),
                        false => Ok(sweep_each::<_, _, _, STACK>(simd, search, self, boards, landings)),
                    }
                })
            }
        }
    )*};
}

// Stacks that need the longest word are too rare to get code of their own for the usual width.
search_batch!(u16, USUAL; u32, USUAL; u16, WIDEST; u32, WIDEST; u64, WIDEST);

/// The search for a piece such as O, for which one sweep finds everything.
#[inline(always)]
fn sweep_each<S: Simd, W: Word, const N: usize, const STACK: usize>(
    simd: S,
    search: &Search<'_>,
    columns: &Columns<W, N>,
    boards: usize,
    mut landings: Option<&mut Landings<W, N>>,
) -> u64 {
    let (zero, width, mut count) = (Lanes::zero(simd), columns_in_use::<N>(search.width), 0);
    let (mut stack, mut fits, mut reached) = ([!zero; STACK], [zero; STACK], [zero; N]);
    for first in (0..boards).step_by(Lanes::<S, W>::LEN) {
        load(simd, &columns[..width], first, &mut stack);
        find_fits(search, &stack, &search.motion.outlines[0], &mut fits[..width + MARGIN]);
        start(search, &fits[..width], &mut reached[..width]);
        sweep(&fits[..width], &mut reached[..width]);
        let mut counts = zero;
        for (x, rows) in reached[..width].iter().enumerate() {
            match &mut landings {
                Some(out) => rows.lowest_of_each_run().store(&mut out.plane(0, 0)[x][first..]),
                None => counts = counts.plus_ones_of(rows.lowest_of_each_run()),
            }
        }
        count += counts.sum();
    }
    count
}

/// Loads as many boards as fit in one vector, starting at lane `first`.
#[inline(always)]
fn load<S: Simd, W: Word>(
    simd: S,
    columns: &[[W; LANES]],
    first: usize,
    stack: &mut [Lanes<S, W>],
) {
    for (vector, column) in stack.iter_mut().zip(columns) {
        *vector = Lanes::load_upside_down(simd, &column[first..]);
    }
}

#[inline(always)]
fn flood_each<S: Simd, W: Word, const N: usize, const STACK: usize, const PLANES: usize>(
    simd: S,
    search: &Search<'_>,
    columns: &Columns<W, N>,
    boards: usize,
    mut landings: Option<&mut Landings<W, N>>,
) -> Result<u64, TooHigh> {
    let zero = Lanes::zero(simd);
    // `black_box` hides that this is zero. Otherwise the compiler would clear the planes with
    // `memset`, which is slower than plain stores.
    let empty = std::hint::black_box(zero);
    let mut flood = Flood::<S, W, N> {
        search,
        zero,
        stack: &mut [!empty; STACK],
        fits: Planes(&mut [empty; PLANES]),
        reached: Planes(&mut [empty; PLANES]),
        turns_half: search.motion.rotation(0, Turn::Half).is_some(),
        active_lanes: zero,
    };
    let (motion, width, mut count) = (search.motion, flood.width(), 0);
    for first in (0..boards).step_by(Lanes::<S, W>::LEN) {
        load(simd, &columns[..width], first, flood.stack);
        flood.run()?;

        for facing in (0..4).filter(|&facing| motion.twins[facing] == facing) {
            let mut counts = zero;
            if motion.has_spins() {
                for x in 0..width {
                    let by_spin = flood.landings_by_spin(facing, x);
                    for (spin, places) in by_spin.into_iter().enumerate() {
                        match &mut landings {
                            _ if spin > 0 && !places.any() => {}
                            Some(out) => places.store(&mut out.plane(spin, facing)[x][first..]),
                            None => counts = counts.plus_ones_of(places),
                        }
                    }
                }
            } else if let Some(out) = &mut landings {
                for (x, column) in out.plane(0, facing)[..width].iter_mut().enumerate() {
                    flood.landings(facing, x).store(&mut column[first..]);
                }
            } else {
                for x in 0..width {
                    counts = counts.plus_ones_of(flood.landings(facing, x));
                }
            }
            count += counts.sum();
        }
    }
    Ok(count)
}

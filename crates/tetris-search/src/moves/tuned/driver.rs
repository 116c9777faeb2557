//! Runs the flood fill on one batch, with the best SIMD instructions that the processor has.

use fearless_simd::{Simd, dispatch};
use tetris_core::rotation::SRS;
use tetris_core::{Kind, Orientation};

use super::column_bits::{ColumnBits, Columns, WIDTH};
use super::flood::Flood;
use super::landings::Landings;
use super::lanes::Lanes;
use super::planes::{Planes, Stack};
use super::search::Search;
use super::sweep::{find_fits, starts, sweep};

/// Searches a batch that is stored in this word type. This is a trait rather than a generic
/// function so that the SIMD code is compiled once, here, instead of in every calling crate.
pub(super) trait SearchBatch: ColumnBits {
    /// Finds the landings on the first `boards` boards. If `landings` is given, stores them there
    /// and returns 0. Otherwise returns how many there are.
    fn search(
        search: &Search,
        columns: &Columns<Self>,
        boards: usize,
        landings: Option<&mut Landings<Self>>,
    ) -> u64;
}

macro_rules! search_batch {
    ($($word:ty),*) => {$(
        impl SearchBatch for $word {
            #[inline(never)]
            fn search(
                search: &Search,
                columns: &Columns<Self>,
                boards: usize,
                landings: Option<&mut Landings<Self>>,
            ) -> u64 {
                dispatch!(search.tuned.level, simd => {
                    match search.kind() {
                        Kind::O => search_without_turns(simd, search, columns, boards, landings),
                        _ => search_by_vectors(simd, search, columns, boards, landings),
                    }
                })
            }
        }
    )*};
}

search_batch!(u16, u32, u64);

/// The search for the O piece. An O never kicks, so rotating it reaches no new position.
#[inline(always)]
fn search_without_turns<S: Simd, W: ColumnBits>(
    simd: S,
    search: &Search,
    columns: &Columns<W>,
    boards: usize,
    mut landings: Option<&mut Landings<W>>,
) -> u64 {
    let mut count = 0;
    for first in (0..boards).step_by(Lanes::<S, W>::LEN) {
        let fits = find_fits(
            &stack_of(simd, columns, first),
            const { SRS.shape(Kind::O, Orientation::North) },
        );
        let mut counts = Lanes::zero(simd);
        for (x, reached) in sweep(&fits, starts(search, &fits)).into_iter().enumerate() {
            match &mut landings {
                Some(out) => reached.lowest_of_each_run().store(&mut out.plane(0, 0)[x][first..]),
                None => counts = counts.plus_ones_of(reached.lowest_of_each_run()),
            }
        }
        count += counts.sum();
    }
    count
}

/// Loads as many boards as fit in one vector, starting at lane `first`.
#[inline(always)]
fn stack_of<S: Simd, W: ColumnBits>(simd: S, columns: &Columns<W>, first: usize) -> Stack<S, W> {
    let mut stack = [!Lanes::zero(simd); WIDTH + 3];
    for (vector, column) in stack.iter_mut().zip(columns) {
        *vector = Lanes::load_upside_down(simd, &column[first..]);
    }
    stack
}

#[inline(always)]
fn search_by_vectors<S: Simd, W: ColumnBits>(
    simd: S,
    search: &Search,
    columns: &Columns<W>,
    boards: usize,
    mut landings: Option<&mut Landings<W>>,
) -> u64 {
    let zero = Lanes::zero(simd);
    // `black_box` hides that this is zero. Otherwise the compiler would clear the planes with
    // `memset`, which is slower than plain stores.
    let empty = std::hint::black_box(zero);
    let (fits, reached) = (&mut Planes::new(empty), &mut Planes::new(empty));
    let mut flood = Flood::new(search, [fits, reached]);
    let mut count = 0;
    for first in (0..boards).step_by(Lanes::<S, W>::LEN) {
        let stack = stack_of(simd, columns, first);
        flood.run(&stack);

        let mut counts = zero;
        for orientation in 0..search.distinct_orientations() {
            if search.detects_spins() {
                for x in 0..WIDTH {
                    let by_spin = flood.landings_by_spin(&stack, orientation, x);
                    for (spin, places) in by_spin.into_iter().enumerate() {
                        match &mut landings {
                            _ if spin > 0 && !places.any() => {}
                            Some(out) => {
                                places.store(&mut out.plane(spin, orientation)[x][first..])
                            }
                            None => counts = counts.plus_ones_of(places),
                        }
                    }
                }
            } else if let Some(out) = &mut landings {
                for (x, column) in out.plane(0, orientation).iter_mut().enumerate() {
                    flood.landings(orientation, x).store(&mut column[first..]);
                }
            } else {
                for x in 0..WIDTH {
                    counts = counts.plus_ones_of(flood.landings(orientation, x));
                }
            }
        }
        count += counts.sum();
    }
    count
}

//! Runs the flood over one batch, with the best vector instructions that the processor has.

use fearless_simd::{Simd, dispatch};

use super::flood::Flood;
use super::landings::Landings;
use super::lanes::Lanes;
use super::planes::Planes;
use super::search::Search;
use super::word::{Columns, WIDTH, Word};

/// A trait, and not a generic function, so that the vector code is compiled once, here, and not
/// again in each crate that calls it.
pub(super) trait SearchBatch: Word {
    /// Counts the landings on the first `boards` boards, or writes them out if asked.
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
                    search_by_vectors(simd, search, columns, boards, landings)
                })
            }
        }
    )*};
}

search_batch!(u16, u32, u64);

#[inline(always)]
fn search_by_vectors<S: Simd, W: Word>(
    simd: S,
    search: &Search,
    columns: &Columns<W>,
    boards: usize,
    mut landings: Option<&mut Landings<W>>,
) -> u64 {
    let zero = Lanes::zero(simd);
    let (fits, reached) = (&mut Planes::new(zero), &mut Planes::new(zero));
    let mut flood = Flood::new(search, [fits, reached]);
    let mut stack = [!zero; WIDTH + 3];
    let mut count = 0;
    for first in (0..boards).step_by(Lanes::<S, W>::LEN) {
        for (vector, column) in stack.iter_mut().zip(columns) {
            *vector = Lanes::load_upside_down(simd, &column[first..]);
        }
        flood.run(&stack);

        let mut counts = zero;
        for orientation in 0..search.distinct_orientations() {
            if search.tells_spins() {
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

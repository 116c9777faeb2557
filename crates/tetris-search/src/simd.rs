//! Boards laid out for [`fearless_simd`], one in each lane of a vector. They come from
//! [`MoveGenerator::for_each_child`](crate::MoveGenerator::for_each_child).

use fearless_simd::Level;

pub use crate::moves::{BoardLanes, Children, LANES, Words, remove_rows};

/// Every instruction set that this processor can run, for checking that they agree. The
/// `scalar-level` feature adds the level that uses no vector instructions.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let older = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let older: [Option<Level>; 0] = [];
    let always = [
        #[cfg(feature = "scalar-level")]
        Level::fallback(),
        Level::baseline(),
        best,
    ];
    always.into_iter().chain(older.into_iter().flatten()).collect()
}

//! Lists SIMD instruction sets, for tests that compare their results.

use fearless_simd::Level;

/// Every SIMD instruction set that this processor can run.
#[doc(hidden)]
pub fn vector_levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let older = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let older: [Option<Level>; 0] = [];
    [Level::baseline(), best].into_iter().chain(older.into_iter().flatten()).collect()
}

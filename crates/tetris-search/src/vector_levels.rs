//! The kinds of vector instruction, for tests that compare their results.

use fearless_simd::Level;

/// Every kind of vector instruction that this processor can run.
#[doc(hidden)]
pub fn vector_levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::baseline(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)),
    );
    levels
}

//! Limits on the search's memory. Unless a limit says otherwise, a full cache is emptied, which costs
//! time but changes no answer.

/// The cache that all threads share.
pub(super) const MAX_SETTLED_BYTES: usize = 192 << 20;

// Each thread has these two caches. A hash table doubles when it is seven eighths full, so both
// are emptied just before that. Together they take under 8 MiB, even while one of them is growing.
pub(super) const MAX_REACHABLE_TILES: usize = (1 << 17) / 8 * 7;
pub(super) const MAX_COLUMN_FAILURES: usize = (1 << 16) / 8 * 7;

/// Each thread's best ways of playing with few previews.
pub(super) const MAX_PREVIEW_BYTES: usize = 48 << 20;
/// The boards that the search for a combo has seen.
pub(super) const MAX_COMBO_BYTES: usize = 96 << 20;
/// Each thread's sets of queues for the stages of one set-up. Past this, the search is refused.
pub(super) const MAX_STAGE_BYTES: usize = 64 << 20;

//! Building a view, for a game that is not an [`Engine`](crate::Engine).

use super::View;
use crate::board::{Capacity, Stack};
use crate::engine::previews::Previews;
use crate::engine::progress::Progress;
use crate::event::Status;
use crate::piece::{Kind, Piece};
use crate::rules::Rules;

/// Building a view, for your own implementation of [`Game`](crate::Game). A wrapper around another
/// game can start from that game's view instead of [`new`](Self::new).
impl<'a> View<'a> {
    /// A view of a game in progress on this stack, with no piece in play and every statistic at its
    /// starting value.
    ///
    /// ```
    /// use tetris_core::{Kind, Rules, Stack, Tile, View};
    ///
    /// let (rules, stack) = (Rules::guideline(), <Stack>::new(10, 20)?);
    /// let view = View::new(&rules, &stack).with_piece(rules.spawn_piece(Kind::O), 0).with_score(50);
    /// assert_eq!((view.tile(4, 0), view.score()), (Tile::Ghost(Kind::O), 50));
    /// # Ok::<(), tetris_core::SetupError>(())
    /// ```
    pub fn new<C: Capacity>(rules: &'a Rules, stack: &'a Stack<C>) -> Self {
        Self {
            rules,
            stack,
            tally: None,
            other_pieces: None,
            progress: Progress::new(rules),
            status: Status::Playing,
            piece: None,
            floor: 0,
            steering: None,
            previews: Previews::of([]),
            held: None,
            can_hold: false,
            clearing: 0,
            delay: None,
            garbage_queued: 0,
            garbage_ready: 0,
            opener_rows_sent: 0,
            cheese_to_come: 0,
            ticks_until_change: None,
        }
    }

    /// Sets the status.
    #[must_use]
    pub fn with_status(self, status: Status) -> Self {
        Self { status, ..self }
    }

    /// Sets the piece in play, and the row on which its ghost rests.
    #[must_use]
    pub fn with_piece(self, piece: Piece, ghost_y: u8) -> Self {
        Self { piece: Some(piece), floor: ghost_y, steering: None, ..self }
    }

    /// Sets the previews. Only the first eight are kept.
    #[must_use]
    pub fn with_previews(self, kinds: impl IntoIterator<Item = Kind>) -> Self {
        Self { previews: Previews::of(kinds), ..self }
    }

    /// Sets the held piece, and whether hold can be used.
    #[must_use]
    pub fn with_hold(self, held: Option<Kind>, can_hold: bool) -> Self {
        Self { held, can_hold, ..self }
    }

    /// Sets the ticks played, and the [ticks until the next change](Self::ticks_until_change).
    #[must_use]
    pub fn with_ticks(self, ticks: u64, ticks_until_change: Option<u32>) -> Self {
        Self { progress: Progress { ticks, ..self.progress }, ticks_until_change, ..self }
    }

    /// Sets the score.
    #[must_use]
    pub fn with_score(self, score: u64) -> Self {
        Self { progress: Progress { score, ..self.progress }, ..self }
    }

    /// Sets the rows cleared.
    #[must_use]
    pub fn with_lines(self, lines: u32) -> Self {
        Self { progress: Progress { lines, ..self.progress }, ..self }
    }

    /// Sets the level.
    #[must_use]
    pub fn with_level(self, level: u32) -> Self {
        Self { progress: Progress { level, ..self.progress }, ..self }
    }

    /// Sets the pieces locked.
    #[must_use]
    pub fn with_pieces(self, pieces: u32) -> Self {
        Self { progress: Progress { pieces, ..self.progress }, ..self }
    }

    /// Sets the rows of attack earned.
    #[must_use]
    pub fn with_attack(self, attack: u32) -> Self {
        Self { progress: Progress { attack, ..self.progress }, ..self }
    }

    /// Sets the rows of garbage in the queue, and how many of them are ready to rise.
    #[must_use]
    pub fn with_garbage(self, queued: u32, ready: u32) -> Self {
        Self { garbage_queued: queued, garbage_ready: ready.min(queued), ..self }
    }

    /// Shows `rows` (bit `y` for row `y`) as [`Tile::Clearing`](super::Tile::Clearing).
    /// These rows must already have been removed from the stack.
    #[must_use]
    pub fn with_clearing(self, rows: u64) -> Self {
        Self { clearing: rows, ..self }
    }
}

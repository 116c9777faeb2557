//! What a lock did and earned.

use crate::piece::{Piece, Spin};

/// The result of locking a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Where the piece locked, before any row cleared.
    pub piece: Piece,
    /// The spin that the piece scored.
    pub spin: Spin,
    /// How many rows cleared.
    pub lines: u8,
    /// Which rows cleared: bit `y` for row `y`.
    pub row_mask: u64,
    /// The combo: how many consecutive locks cleared lines just before this clear.
    pub combo: u16,
    /// Whether this is a tetris or spin clear, and so was the previous clear.
    pub back_to_back: bool,
    /// Whether the clear emptied the board.
    pub perfect_clear: bool,
    /// Points for the lock. Drop points that were awarded while the piece fell are not included.
    pub points: u32,
    /// Rows of attack earned, before cancelling.
    pub attack: u16,
    /// Rows of attack left to send to an opponent after cancelling queued garbage.
    pub sent: u16,
    /// How many rows of the attack come from a [surge](super::Attack::surge_from).
    pub surge: u16,
    /// Whether a cleared row contained garbage. A [`Tiny`](crate::Tiny) engine keeps no colours, so
    /// there it is always `false`.
    pub clears_garbage: bool,
}

impl Outcome {
    /// A lock that cleared no rows and scored nothing.
    #[inline]
    pub const fn new(piece: Piece) -> Self {
        Self {
            piece,
            spin: Spin::None,
            lines: 0,
            row_mask: 0,
            combo: 0,
            back_to_back: false,
            perfect_clear: false,
            points: 0,
            attack: 0,
            sent: 0,
            surge: 0,
            clears_garbage: false,
        }
    }
}

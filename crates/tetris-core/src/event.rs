//! What a game reports as it is played.

use core::fmt;

use crate::{Kind, Piece, Spin};

/// Something that happened, for sounds, effects and opponents. Drawing needs only the
/// [`View`](crate::View).
///
/// A later release may report more, always as new variants.
///
/// ```
/// use tetris_core::{Button, Engine, Event, Game, Input, Rules};
///
/// let (mut game, mut events) = (Engine::new(Rules::guideline(), 1)?, Vec::new());
/// game.input(Input::Tap(Button::HardDrop), &mut |event| events.push(event));
/// assert!(matches!(events[..], [Event::HardDropped(19), Event::Locked(_), Event::Spawned(_)]));
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Event {
    /// A piece entered, from the queue or from hold.
    Spawned(Kind),
    /// The piece moved sideways.
    Shifted,
    /// The piece turned.
    Turned,
    /// The piece fell this many rows, by gravity or soft drop.
    Fell(u8),
    /// The piece was hard-dropped this many rows. `Locked` follows.
    HardDropped(u8),
    /// This piece went into hold.
    Held(Kind),
    /// The piece locked, and any full rows cleared.
    Locked(Outcome),
    /// This many rows of garbage rose.
    GarbageRose(u8),
    /// The level rose to this.
    LevelReached(u32),
    /// Undo or redo moved the game to another piece.
    Rewound,
    /// The game ended.
    Ended(Status),
}

/// The result of locking a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Outcome {
    /// Where the piece locked, before any row cleared.
    pub piece: Piece,
    /// Its spin.
    pub spin: Spin,
    /// How many rows cleared.
    pub lines: u8,
    /// Which rows cleared: bit `y` for row `y`.
    pub row_mask: u64,
    /// How many clears in a row came just before this one.
    pub combo: u16,
    /// Whether this is a tetris or spin clear that follows another.
    pub back_to_back: bool,
    /// Whether the clear emptied the board.
    pub perfect_clear: bool,
    /// Points for the lock, without those that were scored on the way down.
    pub points: u32,
    /// Rows of attack earned.
    pub attack: u16,
    /// The attack that is left for an opponent after cancelling queued garbage.
    pub sent: u16,
    /// The rows of the attack that are a [surge](crate::rules::Versus::surge_from).
    pub surge: u16,
    /// Whether a row that cleared had garbage in it. The engine looks only where the rules have a
    /// [bonus](crate::rules::Versus::garbage_bonus) for that.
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

/// Whether a game goes on, or why it ended. It displays as `playing`, `block-out` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Status {
    /// The game goes on.
    Playing,
    /// The goal was reached, or the time for it is up.
    Won,
    /// A piece overlaps the stack.
    BlockOut,
    /// A piece locked too high.
    LockOut,
    /// Garbage pushed the stack past the hidden rows.
    TopOut,
    /// A piece is due, and neither the queue nor hold has one.
    OutOfPieces,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Status::Playing => "playing",
            Status::Won => "won",
            Status::BlockOut => "block-out",
            Status::LockOut => "lock-out",
            Status::TopOut => "top-out",
            Status::OutOfPieces => "out-of-pieces",
        })
    }
}

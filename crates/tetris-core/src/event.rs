//! What a game reports as it is played.

use core::fmt;

use crate::{Kind, Piece, Spin};

/// Something that happened in a game. Use events to play sounds, show effects and send garbage to
/// opponents. Drawing needs only the [`View`](crate::View).
///
/// Later releases may report more events, always by adding variants.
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
    /// A piece spawned, from the queue or from hold.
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
    /// The level went up to this value.
    LevelReached(u32),
    /// Undo or redo moved the game to an earlier or later piece.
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
    /// How many rows of the attack come from a [surge](crate::rules::Versus::surge_from).
    pub surge: u16,
    /// Whether a cleared row contained garbage. The engine checks this only if the rules give a
    /// [bonus](crate::rules::Versus::garbage_bonus) for clearing garbage. Otherwise it is `false`.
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

/// Whether a game is still in progress, or why it ended. Displays as `playing`, `block-out` and so
/// on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Status {
    /// The game is in progress.
    Playing,
    /// The player reached the goal, or survived to the end of a timed game.
    Won,
    /// A piece overlaps the stack.
    BlockOut,
    /// A piece locked too high.
    LockOut,
    /// Garbage pushed the stack past the hidden rows.
    TopOut,
    /// The next piece should spawn, but both the queue and hold are empty.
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

//! What a game reports as it is played.

use core::fmt;

use crate::piece::{Kind, Turn};
use crate::rules::Outcome;
use crate::sim::input::Button;

/// Something that happened in a game. Use events to play sounds, show effects and send garbage to
/// opponents. Drawing needs only the [`View`](crate::View).
///
/// Later releases may report more events.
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
#[non_exhaustive]
pub enum Event {
    /// A piece spawned, from the queue or from hold.
    Spawned(Kind),
    /// The piece moved this many columns to the right, or to the left if the number is negative.
    Shifted(i8),
    /// The piece turned.
    Turned {
        /// Which way.
        turn: Turn,
        /// The kick that was used, as columns right and rows up. It is `(0, 0)` if none was needed.
        kick: (i8, i8),
    },
    /// This button could not shift or turn the piece, or hold was already used. A direction that is
    /// kept down against a wall reports nothing more.
    Blocked(Button),
    /// The piece came to rest, after the fall, shift or turn just reported. A hard drop reports no
    /// landing.
    Landed,
    /// The piece fell this many rows, by gravity or soft drop.
    Fell(u8),
    /// The piece was hard-dropped this many rows. `Locked` follows.
    HardDropped(u8),
    /// This piece went into hold.
    Held(Kind),
    /// The piece locked, and any full rows cleared.
    Locked(Outcome),
    /// This many rows joined the queue of incoming garbage.
    GarbageQueued(u16),
    /// The lock just reported took this many rows out of that queue.
    GarbageCancelled(u32),
    /// This many rows of garbage rose.
    GarbageRose(u8),
    /// The level went up to this value.
    LevelReached(u32),
    /// Undo or redo moved the game to an earlier or later piece.
    Rewound,
    /// The game ended.
    Ended(Status),
    /// An event of your own, from a wrapper or its [`Hooks`](crate::Hooks). Verifying a replay
    /// checks that the same ones happen again.
    Own(u32),
}

impl Event {
    /// Does nothing. Pass `&mut Event::ignore` where you want no events. If firmware uses no other
    /// listener, the compiler leaves out the code that emits them.
    #[inline(always)]
    pub fn ignore(self) {}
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
    /// The factory dealt a kind of piece that the rules do not have.
    UnknownPiece,
    /// A rule of your own [ended](crate::Engine::end) the game, or the player gave up.
    Lost,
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
            Status::UnknownPiece => "unknown-piece",
            Status::Lost => "lost",
        })
    }
}

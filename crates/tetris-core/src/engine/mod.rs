//! The engine, which runs one game under any rules. Each submodule implements one part of its
//! behaviour.

mod builder;
mod buttons;
mod clock;
mod digging;
mod edit;
mod entry;
mod finesse;
mod locking;
mod pad;
mod place;
mod previews;
mod progress;
mod simulator;
#[cfg(feature = "serde")]
mod snapshot;
mod steering;

use core::borrow::Borrow;

pub use builder::Builder;
pub use edit::EditError;
pub use place::PlaceError;
pub(crate) use previews::{MAX_PREVIEWS, Previews};
pub(crate) use progress::Progress;
pub(crate) use simulator::PieceStateParts;
pub use simulator::{AfterStep, PieceSimulator, PieceState};

use self::pad::Pad;
use self::steering::Falling;
use crate::board::Grid;
use crate::garbage_queue::GarbageQueue;
use crate::rules::Speed;
use crate::{
    Board, Capacity, Event, Full, Game, Input, Kind, PieceFactory, Randomizer, Rules, SetupError,
    SoftDropSpeed, Stack, Status, View,
};

type RowSet<C> = <<C as crate::board::Storage>::Grid as Grid>::RowSet;
/// The callback that receives events.
type Emit<'a> = &'a mut dyn FnMut(Event);

/// One game of Tetris. Play it through [`Game`], or place whole pieces with [`place`](Self::place).
///
/// An engine never allocates, and a clone is a complete copy of the game. With the `serde` feature
/// it can also be saved at any moment.
///
/// The type parameters have defaults, and the [`Builder`] can change them. `F` is the piece
/// factory, `C` is the capacity, and `R` is the type that owns or borrows the rules.
///
/// ```
/// use tetris_core::{Button, Engine, Game, Rules};
///
/// let mut game = Engine::new(Rules::guideline(), 1)?;
/// let before = game.clone();
/// game.tap(Button::HardDrop);
/// assert_eq!((before.view().pieces(), game.view().pieces()), (0, 1));
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Engine<F = Randomizer, C: Capacity = Full, R = Rules> {
    rules: R,
    factory: F,
    stack: Stack<C>,
    phase: Phase<RowSet<C>>,
    /// Valid only while the phase is `Falling`. It is not stored inside `Phase`, so that hot paths
    /// can read it without a match.
    falling: Falling,
    previews: Previews,
    held: Option<Kind>,
    hold_used: bool,
    pad: Pad,
    gravity: C::Gravity,
    soft_drop_speed: SoftDropSpeed,
    garbage: GarbageQueue<C::Batches>,
    progress: Progress,
    tally: C::Tallies,
    spawns: C::Spawns,
    extras: C::Extras,
}

/// What the game is doing. `Clearing` and `Entering` are the delays between two pieces.
#[derive(Clone, Copy, Debug)]
enum Phase<RowSet> {
    Falling,
    Clearing { ticks_left: u16, entry_delay: u16, rows: RowSet },
    Entering { ticks_left: u16 },
    Over(Status),
}

impl Engine {
    /// Starts a game with the rules' own randomizer and the default handling.
    pub fn new(rules: Rules, seed: u64) -> Result<Self, SetupError> {
        Self::builder(rules).seed(seed).build()
    }

    /// Returns a [`Builder`], to set up a game with more options than [`new`](Self::new) offers.
    pub fn builder<'a, R: Borrow<Rules>>(rules: R) -> Builder<'a, Randomizer, Full, R> {
        Builder::new(rules)
    }
}

impl<F, C: Capacity, R: Borrow<Rules>> Engine<F, C, R> {
    /// The rules being played.
    #[inline]
    pub fn rules(&self) -> &Rules {
        self.rules.borrow()
    }

    /// Which cells are filled, without the piece in play.
    #[inline]
    pub fn board(&self) -> &Board<C> {
        self.stack.board()
    }

    /// The locked cells with their colours.
    #[inline]
    pub fn stack(&self) -> &Stack<C> {
        &self.stack
    }

    /// The piece factory.
    pub fn factory(&self) -> &F {
        &self.factory
    }

    /// Mutable access to the piece factory, for example to feed it pieces during play. Pieces that
    /// are already in the previews are not affected.
    pub fn factory_mut(&mut self) -> &mut F {
        &mut self.factory
    }

    #[inline]
    fn is_falling(&self) -> bool {
        matches!(self.phase, Phase::Falling)
    }

    #[inline]
    fn status(&self) -> Status {
        if let Phase::Over(status) = self.phase { status } else { Status::Playing }
    }

    #[inline]
    fn gravity(&self) -> Speed {
        let stored = self.gravity.as_ref().first().copied();
        stored.unwrap_or_else(|| self.rules().speed(self.progress.level))
    }

    #[inline]
    fn can_hold(&self) -> bool {
        self.rules().hold && !self.hold_used
    }

    /// Ends the game with `status`, or as a win if the goal has been reached. The goal takes
    /// priority because a timed game can finish on the same tick as a top out.
    fn end(&mut self, status: Status, emit: Emit<'_>) {
        let status = if self.progress.has_reached(self.rules()) { Status::Won } else { status };
        self.phase = Phase::Over(status);
        emit(Event::Ended(status));
    }
}

impl<F: PieceFactory, C: Capacity, R: Borrow<Rules>> Game for Engine<F, C, R> {
    fn input(&mut self, input: Input, emit: &mut dyn FnMut(Event)) {
        // Each arm is a tail call, so that cheap inputs do not pay for saving the registers that
        // expensive ones use.
        match input {
            Input::Tap(button) => self.act(button, emit),
            Input::Press(button) => self.button_down(button, emit),
            Input::Release(button) => self.button_up(button, emit),
            Input::Place(placement) => self.place_if_valid(placement, emit),
            Input::Garbage(garbage) => self.queue_garbage(garbage),
            Input::Slide(button) => self.slide_all_the_way(button, emit),
            Input::Undo | Input::Redo => {}
        }
    }

    fn advance(&mut self, ticks: u32, emit: &mut dyn FnMut(Event)) {
        self.run_clock(ticks, emit);
    }

    // Inlined because callers often read only one field, and the compiler then skips the others.
    #[inline(always)]
    fn view(&self) -> View<'_> {
        let (garbage_queued, garbage_ready) = self.garbage.rows();
        let until_garbage_ready =
            self.garbage.ticks_until_ready().filter(|_| self.status() == Status::Playing);
        View {
            rules: self.rules(),
            stack: &self.stack,
            tally: self.tally.as_ref().first(),
            progress: self.progress,
            status: self.status(),
            piece: self.is_falling().then_some(self.falling.active.piece),
            floor: self.falling.active.floor,
            piece_state: self.is_falling().then(|| PieceStateParts {
                falling: &self.falling,
                pad: &self.pad,
                soft_drop_speed: self.soft_drop_speed,
                das_cut: self.extras.as_ref().first().map_or(0, |extras| extras.das_cut),
            }),
            previews: self.previews,
            held: self.held,
            can_hold: self.can_hold(),
            clearing: if let Phase::Clearing { rows, .. } = self.phase {
                C::Grid::unpack_rows(rows)
            } else {
                0
            },
            garbage_queued,
            garbage_ready,
            cheese_to_come: self.cheese_to_come(),
            ticks_until_change: clock::sooner(self.ticks_until_due(), until_garbage_ready),
        }
    }
}

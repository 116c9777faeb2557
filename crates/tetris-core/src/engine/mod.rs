//! The engine, which runs one game under any rules. It hosts the steps of [`sim`](crate::sim), and
//! adds the queue of pieces, the score and the clock.

pub(crate) mod builder;
mod clock;
pub(crate) mod delay;
pub(crate) mod digging;
pub(crate) mod edit;
mod edit_rules;
pub(crate) mod entry;
mod finesse;
mod hooks;
mod identity;
mod locking;
mod place;
pub(crate) mod previews;
pub(crate) mod progress;

use core::borrow::Borrow;

pub use builder::Builder;
pub use edit::EditError;
pub use hooks::{Hooks, Locking};
pub use place::PlaceError;

use self::delay::DelayRecord;
use self::digging::Cheese;
use self::previews::Previews;
use self::progress::Progress;
use crate::array::Array;
use crate::board::{Board, Capacity, Full, Grid, Stack};
use crate::error::SetupError;
use crate::event::{Event, Status};
use crate::factory::{PieceFactory, Randomizer};
use crate::game::Game;
use crate::piece::{Kind, Piece};
use crate::rules::{Rules, Speed};
use crate::sim::buttons::Buttons;
use crate::sim::garbage_queue::{Batch, GarbageQueue};
use crate::sim::host::{Falling, Host, PieceEvent};
use crate::sim::input::{Button, Input};
use crate::sim::moves::Moves;
use crate::sim::pad::Pad;
use crate::sim::ticks::sooner;
use crate::stats::{Counts, OtherPieces};
use crate::view::View;

pub(crate) type RowSet<C> = <<C as crate::board::Storage>::Grid as Grid>::RowSet;
/// The callback that receives events.
type Emit<'a> = &'a mut dyn FnMut(Event);

/// One game of Tetris. Play it through [`Game`], or place whole pieces with [`place`](Self::place).
///
/// An engine never allocates, and a clone is a complete copy of the game. With the `serde` feature
/// it can also be saved at any moment.
///
/// The type parameters have defaults, and the [`Builder`] can change them. `F` is the piece
/// factory, `C` is the capacity, `R` is the type that owns or borrows the rules, and `H` is any
/// [`Hooks`].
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
pub struct Engine<F = Randomizer, C: Capacity = Full, R = Rules, H = ()> {
    pub(crate) rules: R,
    pub(crate) factory: F,
    pub(crate) hooks: H,
    pub(crate) stack: Stack<C>,
    pub(crate) phase: Phase<RowSet<C>>,
    /// Valid only during a delay.
    pub(crate) delay: C::ForAnimation<DelayRecord<C>>,
    /// Valid only while the phase is `Falling`. It is not stored inside `Phase`, so that hot paths
    /// can read it without a match.
    pub(crate) falling: Falling,
    pub(crate) previews: Previews<C::ForAnyPieces<u32>>,
    pub(crate) held: Option<Kind>,
    pub(crate) hold_used: bool,
    pub(crate) pad: Pad,
    /// The gravity of the piece in play. A capacity that does not store it computes it from the level.
    pub(crate) gravity: C::Optional<Speed>,
    pub(crate) garbage: GarbageQueue<C::Queue<Batch>>,
    pub(crate) opener_rows_sent: C::Optional<u32>,
    pub(crate) cheese: C::Optional<Option<Cheese>>,
    pub(crate) progress: Progress,
    pub(crate) tally: C::Optional<Counts>,
    /// How many pieces of each kind after the tetrominoes have locked.
    pub(crate) other_pieces: C::ForAnyPieces<OtherPieces>,
    /// Each tetromino's spawn position. Those that there is no room for are worked out at every spawn.
    pub(crate) spawns: C::PerKind<Piece>,
}

/// What the game is doing. `Clearing` and `Entering` are the delays between two pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase<RowSet> {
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

impl<F, C: Capacity, R: Borrow<Rules>, H> Engine<F, C, R, H> {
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

    /// The hooks.
    pub fn hooks(&self) -> &H {
        &self.hooks
    }

    /// Mutable access to the hooks, for example for a wrapper to switch one on.
    pub fn hooks_mut(&mut self) -> &mut H {
        &mut self.hooks
    }

    #[inline]
    fn status(&self) -> Status {
        if let Phase::Over(status) = self.phase { status } else { Status::Playing }
    }

    #[inline]
    fn can_hold(&self) -> bool {
        self.rules().hold && !self.hold_used
    }
}

impl<F: PieceFactory, C: Capacity, R: Borrow<Rules>, H: Hooks<C>> Engine<F, C, R, H> {
    #[inline(always)]
    fn announce(&mut self, event: Event, emit: Emit<'_>) {
        self.hooks.observe(event);
        emit(event);
    }

    /// Ends the game with `status`, or as a win if the goal has been reached. The goal takes
    /// priority because a timed game can finish on the same tick as a top out.
    fn finish(&mut self, status: Status, emit: Emit<'_>) {
        let status = if self.progress.has_reached(self.rules()) { Status::Won } else { status };
        self.phase = Phase::Over(status);
        self.announce(Event::Ended(status), emit);
    }

    /// Handles the inputs that are not a button's. Unpacking them would slow every press down.
    #[cfg_attr(not(target_os = "none"), inline(never))]
    #[cfg_attr(target_os = "none", inline(always))]
    fn take_rare_input(&mut self, input: Input, emit: Emit<'_>) {
        match input {
            Input::Place(placement) => self.place_if_valid(placement, emit),
            Input::Garbage(garbage) => self.queue_garbage(garbage, emit),
            Input::Slide(button) => self.slide_all_the_way(button, emit),
            Input::Tap(_) | Input::Press(_) | Input::Release(_) => {}
            Input::Undo | Input::Redo | Input::Own(_) => {}
        }
    }
}

#[rustfmt::skip]
impl<F: PieceFactory, C: Capacity, R: Borrow<Rules>, H: Hooks<C>> Host for Engine<F, C, R, H> {
    type Capacity = C;
    type Listener<'a> = dyn FnMut(Event) + 'a;

    #[inline(always)] fn rules(&self) -> &Rules { self.rules.borrow() }
    #[inline(always)] fn board(&self) -> &Board<C> { self.stack.board() }
    #[inline(always)] fn level(&self) -> u32 { self.progress.level }
    #[inline(always)] fn falling(&self) -> &Falling { &self.falling }
    #[inline(always)] fn falling_mut(&mut self) -> &mut Falling { &mut self.falling }
    #[inline(always)] fn pad(&self) -> &Pad { &self.pad }
    #[inline(always)] fn pad_mut(&mut self) -> &mut Pad { &mut self.pad }
    #[inline(always)] fn is_falling(&self) -> bool { matches!(self.phase, Phase::Falling) }
    #[inline(always)] fn pieces(&self) -> u32 { self.progress.pieces }

    #[inline]
    fn gravity(&self) -> Speed {
        self.gravity.value().copied().unwrap_or_else(|| self.rules().speed(self.progress.level))
    }

    #[inline(always)]
    fn report(&mut self, motion: PieceEvent, emit: &mut Self::Listener<'_>) {
        let event = match motion {
            PieceEvent::Shifted(columns) => Event::Shifted(columns),
            PieceEvent::Turned(turn, kick) => Event::Turned { turn, kick },
            PieceEvent::Blocked(button) => Event::Blocked(button),
            PieceEvent::Landed => Event::Landed,
            PieceEvent::Fell(rows) => Event::Fell(rows),
            PieceEvent::HardDropped(rows) => Event::HardDropped(rows),
        };
        self.announce(event, emit);
    }

    #[inline(always)]
    fn count_drop(&mut self, points: u8) {
        self.progress.count_drop(self.rules.borrow(), points);
    }

    #[inline(always)]
    fn lock(&mut self, emit: &mut Self::Listener<'_>) {
        self.lock_falling(emit);
    }

    #[inline(never)]
    fn hold(&mut self, emit: &mut Self::Listener<'_>) -> bool {
        if self.rules().hold && self.hold_used {
            self.announce(Event::Blocked(Button::Hold), emit);
        }
        let incoming = self.swap_with_hold(self.falling.active.piece.kind(), emit);
        incoming.map(|kind| self.spawn(kind, emit)).is_some() || !self.is_falling()
    }
}

impl<F: PieceFactory, C: Capacity, R: Borrow<Rules>, H: Hooks<C>> Game for Engine<F, C, R, H> {
    fn input(&mut self, input: Input, emit: &mut dyn FnMut(Event)) {
        // Each arm is a tail call, so that cheap inputs do not pay for saving the registers that
        // expensive ones use.
        match input {
            Input::Tap(button) => self.act(button, emit),
            Input::Press(button) => self.button_down(button, emit),
            Input::Release(button) => self.button_up(button, emit),
            _ => self.take_rare_input(input, emit),
        }
    }

    fn advance(&mut self, ticks: u32, emit: &mut dyn FnMut(Event)) {
        self.run_clock(ticks, emit);
    }

    fn reseed(&mut self, seed: u64) {
        if self.status() == Status::Playing {
            self.factory.reseed(seed);
            self.reseed_cheese(seed);
        }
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
            tally: self.tally.value(),
            other_pieces: self.other_pieces.value(),
            progress: self.progress,
            status: self.status(),
            piece: self.is_falling().then_some(self.falling.active.piece),
            floor: self.falling.active.floor,
            steering: self.is_falling().then(|| (&self.falling, &self.pad, self.gravity())),
            previews: self.previews.widened(),
            held: self.held,
            can_hold: self.can_hold(),
            clearing: self.clearing_rows(),
            delay: self.shown_delay(),
            garbage_queued,
            garbage_ready,
            opener_rows_sent: self.opener_rows_sent.value().map_or(0, |&rows| rows),
            cheese_to_come: self.cheese_to_come(),
            ticks_until_change: sooner(self.ticks_until_due(), until_garbage_ready),
        }
    }
}

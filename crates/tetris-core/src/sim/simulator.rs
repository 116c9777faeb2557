//! Plays inputs and time on one piece, without a game around it.

use super::active_piece::ActivePiece;
use super::buttons::Buttons;
use super::handling::TickHandling;
use super::host::{Falling, Host, PieceEvent};
use super::moves::Moves;
use super::pad::Pad;
use super::ticks::Ticks;
use crate::board::{Board, Capacity, Full};
use crate::error::SetupError;
use crate::piece::Kind;
use crate::rules::{Rules, Speed};
use crate::sim::handling::Handling;
use crate::sim::input::{Button, Input};

/// The piece in play, with its timers, its gravity and the state of the buttons. Get one from
/// [`View::piece_state`](crate::View::piece_state) or [`PieceSimulator::enter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PieceState {
    pub(crate) falling: Falling,
    pub(crate) pad: Pad,
    pub(crate) gravity: Speed,
}

impl PieceState {
    /// Zeroes `presses`, which does not affect how the piece moves and would make equivalent states
    /// compare unequal.
    #[inline]
    pub(crate) fn without_presses(self) -> Self {
        Self { falling: Falling { presses: 0, ..self.falling }, ..self }
    }

    /// The piece without its timers.
    #[inline]
    pub const fn active(&self) -> ActivePiece {
        self.falling.active
    }

    /// Whether this button is down.
    #[inline]
    pub fn is_pressed(&self, button: Button) -> bool {
        self.pad.held.has(button)
    }

    /// Whether a press is waiting for the next tick to read it.
    #[inline]
    pub fn has_unread_press(&self) -> bool {
        !self.pad.latched.is_empty()
    }

    /// How many rows gravity moves the piece in this many ticks, if nothing is in its way.
    pub fn rows_in(&self, ticks: u32) -> u32 {
        self.gravity.rows_in(ticks)
    }

    /// Returns the ticks until the piece next falls a row, and the ticks between rows after that.
    /// `None` unless gravity moves the piece one row at a time at a constant interval.
    pub fn fall_times(&self) -> Option<[u32; 2]> {
        let Speed { step, span } = self.gravity;
        let is_even = step > 0 && span.is_multiple_of(step) && self.falling.start_delay == 0;
        let next = self.gravity.ticks_to_row(self.falling.fall_count)?;
        (is_even && self.falling.fall_count.is_multiple_of(step)).then(|| [next, span / step])
    }
}

/// The result of a [`PieceSimulator::step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AfterStep {
    /// The piece is still in play, in this state.
    InPlay(PieceState),
    /// The piece locked at this position, this many ticks into the step.
    Locked(ActivePiece, u32),
    /// The game ended without the piece locking.
    Lost,
}

/// Simulates one piece on a fixed board, with the same timing as a real game.
///
/// Each step takes a state and returns the next one, independently of earlier steps, so a search
/// can branch from any state. The board never changes, and hold is disabled.
///
/// ```
/// use tetris_core::{Board, Button, Input, Kind, PieceSimulator, Rules, sim::AfterStep};
///
/// let rules = Rules::nes();
/// let simulator = PieceSimulator::new(&rules, &<Board>::new(10, 20)?, 29)?;
/// let entered = simulator.enter(Kind::O, None).unwrap();
/// // At a row a frame, holding Left does not get an O to the wall.
/// let AfterStep::Locked(landed, 19) = simulator.step(&entered, [Input::Press(Button::Left)], 99) else { panic!() };
/// assert_eq!(landed.piece().x(), 2);
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PieceSimulator<'a> {
    rules: &'a Rules,
    board: Board,
    level: u32,
}

impl<'a> PieceSimulator<'a> {
    /// Creates a simulator on a copy of `board`, with the gravity and lock delay of `level`.
    pub fn new(
        rules: &'a Rules,
        board: &Board<impl Capacity>,
        level: u32,
    ) -> Result<Self, SetupError> {
        rules.validate()?;
        Ok(Self { rules, board: board.to_capacity()?, level })
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Spawns a piece, using the default handling. `pressed` is a button that is already down when
    /// the piece spawns, if any. Returns `None` if the piece cannot spawn, or the rules lack it.
    pub fn enter(&self, kind: Kind, pressed: Option<Button>) -> Option<PieceState> {
        self.rules.kinds().contains(kind).then_some(())?;
        let mut pad = Pad::new(TickHandling::new(self.rules, &Handling::default()));
        pressed.into_iter().for_each(|button| pad.held.set(button, true));
        let (falling, gravity) = (Falling::unused(self.rules), self.rules.speed(self.level));
        let mut run = self.run(&PieceState { falling, pad, gravity });
        run.state.falling = Falling::new(run.entering(self.rules.spawn_piece(kind))?);
        run.start_piece(|_| false, &mut ());
        Some(run.state)
    }

    /// Starting at the state `from`, applies `inputs` and then advances by `ticks`. Inputs other
    /// than presses, releases, taps and [slides](Input::Slide) are ignored.
    #[inline]
    pub fn step(
        &self,
        from: &PieceState,
        inputs: impl IntoIterator<Item = Input>,
        ticks: u32,
    ) -> AfterStep {
        let mut run = self.run(from);
        inputs.into_iter().for_each(|input| run.give(input));
        run.pass(ticks)
    }

    /// Like [`View::ticks_until_change`](crate::View::ticks_until_change), for a piece in this
    /// state.
    pub fn ticks_until_change(&self, state: &PieceState) -> Option<u32> {
        self.run(state).ticks_until_due()
    }

    /// Compares two states of a piece that cover the same cells. Returns how many ticks `first` can
    /// wait and still have at least as much time and as many moves left as `second`, or `None` if
    /// it already has less. A search uses this to prune states that cannot reach anything new.
    #[inline]
    pub fn slack_ticks(&self, first: &PieceState, second: &PieceState) -> Option<u32> {
        let (a, b, rules) = (&first.falling, &second.falling, self.rules);
        let (moves, other_moves) = (a.active.moves_left(rules), b.active.moves_left(rules));
        let is_as_free = a.active.spin == b.active.spin
            && (moves.is_none()
                || (moves >= other_moves && a.active.lowest_row >= b.active.lowest_row));
        // How much more time `first` has on each timer: the lock delay and the delay before gravity
        // starts, both in ticks, and the fall to the next row, in the units of `fall_count`.
        let has_delay = rules.lock.trigger.is_delay();
        let lock_lead = if has_delay { b.rested.checked_sub(a.rested)?.into() } else { u32::MAX };
        let (start_lead, fall_lead) =
            (a.start_delay.checked_sub(b.start_delay)?, b.fall_count.checked_sub(a.fall_count)?);
        let Speed { step, span } = first.gravity;
        // Gravity above one row per tick skips rows, and `fall_count` decides which. States with
        // different counts then cannot be compared.
        if !is_as_free || (step > span && fall_lead > 0) {
            None
        } else if !(first.pad.held.is_empty() && second.pad.held.is_empty()) {
            // Waiting with a button down would move the piece, so there is no slack.
            (first.pad == second.pad).then_some(0)
        } else if a.is_resting() && !rules.lock.trigger.is_failed_fall() {
            Some(lock_lead)
        } else if a.start_delay > 0 {
            Some(start_lead.into())
        } else {
            Some(fall_lead.checked_div(step).unwrap_or(u32::MAX))
        }
    }

    #[inline]
    fn run(&self, from: &PieceState) -> Run<'_> {
        Run { simulator: self, state: *from, has_locked: false }
    }
}

/// One step of a simulator while it is being worked out.
struct Run<'a> {
    simulator: &'a PieceSimulator<'a>,
    state: PieceState,
    has_locked: bool,
}

impl Run<'_> {
    fn give(&mut self, input: Input) {
        match input {
            Input::Tap(button) => self.act(button, &mut ()),
            Input::Press(button) => self.button_down(button, &mut ()),
            Input::Release(button) => self.button_up(button, &mut ()),
            Input::Slide(button) => self.slide_all_the_way(button, &mut ()),
            Input::Place(_) | Input::Garbage(_) | Input::Undo | Input::Redo | Input::Own(_) => {}
        }
    }

    #[inline]
    fn ticks_until_due(&self) -> Option<u32> {
        if self.state.pad.changed() { Some(1) } else { self.ticks_until_piece_changes() }
    }

    fn pass(&mut self, ticks: u32) -> AfterStep {
        let (reading, mut now) = (self.reading(), 0);
        while now < ticks && !self.has_locked {
            let due = self.ticks_until_due().filter(|&due| due <= ticks - now);
            let passing = due.unwrap_or(ticks - now);
            let short = u16::try_from(passing).unwrap_or(u16::MAX);
            self.state.pad.charge(reading, short, true, false);
            self.run_timers(passing, short);
            now += passing;
            if due.is_some() {
                self.read_held_buttons();
                self.play_tick(&mut ());
                self.state.pad.clear_latch();
            }
        }
        let active = self.state.falling.active;
        match self.has_locked {
            false => AfterStep::InPlay(self.state.without_presses()),
            true if self.board().fits(active.piece) => AfterStep::Locked(active, now),
            true => AfterStep::Lost,
        }
    }
}

#[rustfmt::skip]
impl Host for Run<'_> {
    type Capacity = Full;
    type Listener<'a> = ();

    fn rules(&self) -> &Rules { self.simulator.rules }
    fn board(&self) -> &Board { &self.simulator.board }
    fn level(&self) -> u32 { self.simulator.level }
    fn gravity(&self) -> Speed { self.state.gravity }
    fn falling(&self) -> &Falling { &self.state.falling }
    fn falling_mut(&mut self) -> &mut Falling { &mut self.state.falling }
    fn pad(&self) -> &Pad { &self.state.pad }
    fn pad_mut(&mut self) -> &mut Pad { &mut self.state.pad }
    fn is_falling(&self) -> bool { !self.has_locked }
    fn pieces(&self) -> u32 { 0 }
    fn report(&mut self, _: PieceEvent, (): &mut ()) {}
    fn count_drop(&mut self, _: u8) {}
    fn lock(&mut self, (): &mut ()) { self.has_locked = true }
    fn hold(&mut self, (): &mut ()) -> bool { false }
}

//! Simulates inputs on the piece in play without changing the game. The simulation runs the
//! engine's own code.

use super::{Engine, Falling, GarbageQueue, Pad, Phase, Previews, Progress};
use crate::board::SteeringOnly;
use crate::extras::Extras;
use crate::factory::Sequence;
use crate::rules::{LockTrigger, Speed};
use crate::{
    ActivePiece, Board, Button, Capacity, Game, Handling, Input, Kind, Rules, SetupError,
    SoftDropSpeed, Status,
};

/// The piece in play, with its timers and the state of the buttons. Get one from
/// [`View::piece_state`](crate::View::piece_state) or [`PieceSimulator::enter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PieceState {
    pub(super) falling: Falling,
    pub(super) pad: Pad,
    pub(super) soft_drop_speed: SoftDropSpeed,
    pub(super) das_cut: u16,
}

impl PieceState {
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
    #[doc(hidden)]
    pub fn has_unread_press(&self) -> bool {
        !self.pad.latched.is_empty()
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
/// use tetris_core::{Board, Button, AfterStep, Input, Kind, PieceSimulator, Rules};
///
/// let rules = Rules::nes();
/// let mut simulator = PieceSimulator::new(&rules, &<Board>::new(10, 20)?, 29)?;
/// let entered = simulator.enter(Kind::O, None).unwrap();
/// // At a row a frame, holding Left does not get an O to the wall.
/// let AfterStep::Locked(landed, 19) = simulator.step(&entered, [Input::Press(Button::Left)], 99) else { panic!() };
/// assert_eq!(landed.piece().x(), 2);
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[derive(Clone, Debug)]
pub struct PieceSimulator<'a>(Engine<Sequence<[Kind; 0]>, SteeringOnly, &'a Rules>);

/// The status with which a `SteeringOnly` engine reports a lock. Such an engine never deals a
/// piece, so it has no other use for `OutOfPieces`.
pub(super) const LOCKED: Status = Status::OutOfPieces;

impl<'a> PieceSimulator<'a> {
    /// Creates a simulator on a copy of `board`, with the gravity and lock delay of `level`.
    pub fn new(
        rules: &'a Rules,
        board: &Board<impl Capacity>,
        level: u32,
    ) -> Result<Self, SetupError> {
        rules.validate()?;
        Ok(Self(Engine {
            rules,
            factory: Sequence::new([]),
            stack: board.to_capacity()?.into(),
            phase: Phase::Falling,
            falling: Falling::unused(rules),
            previews: Previews::default(),
            held: None,
            hold_used: true,
            pad: Pad::new(rules, &Handling::default()),
            gravity: [rules.speed(level)],
            soft_drop_speed: Handling::default().soft_drop,
            garbage: GarbageQueue::new(),
            // Not 0, or a game with a dig goal would count as already won.
            progress: Progress { level, rows_to_dig: 1, ..Progress::new(rules) },
            tally: [],
            spawns: [],
            extras: [Extras::default()],
        }))
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Board<impl Capacity> {
        self.0.board()
    }

    /// Spawns a piece, using the default handling. `pressed` is a button that is already down when
    /// the piece spawns, if any. Returns `None` if the piece cannot spawn.
    pub fn enter(&mut self, kind: Kind, pressed: Option<Button>) -> Option<PieceState> {
        let (engine, handling) = (&mut self.0, Handling::default());
        (engine.pad, engine.soft_drop_speed) =
            (Pad::new(engine.rules, &handling), handling.soft_drop);
        engine.extras[0].das_cut = 0;
        pressed.into_iter().for_each(|button| engine.pad.held.set(button, true));
        engine.spawn(kind, &mut |_| {});
        engine.view().piece_state()
    }

    /// Starting at the state `from`, applies `inputs` and then advances by `ticks`. Inputs other
    /// than presses, releases, taps and [slides](Input::Slide) are ignored.
    #[inline]
    pub fn step(
        &mut self,
        from: &PieceState,
        inputs: impl IntoIterator<Item = Input>,
        ticks: u32,
    ) -> AfterStep {
        self.load(from);
        for input in inputs {
            if !matches!(input, Input::Place(_) | Input::Garbage(_)) {
                self.give(input);
            }
        }
        self.pass(ticks)
    }

    fn give(&mut self, input: Input) {
        self.0.input(input, &mut |_| {});
    }

    fn pass(&mut self, ticks: u32) -> AfterStep {
        let engine = &mut self.0;
        engine.run_clock(ticks, &mut |_| {});
        match (engine.view().piece_state(), engine.status()) {
            (Some(state), _) => AfterStep::InPlay(state),
            (_, LOCKED) => AfterStep::Locked(engine.falling.active, engine.progress.ticks as u32),
            _ => AfterStep::Lost,
        }
    }

    /// Like [`View::ticks_until_change`](crate::View::ticks_until_change), for a piece in this
    /// state.
    pub fn ticks_until_change(&mut self, state: &PieceState) -> Option<u32> {
        self.load(state);
        self.0.ticks_until_due()
    }

    /// How many rows gravity moves a piece in this many ticks.
    #[doc(hidden)]
    pub fn rows_in(&self, ticks: u32) -> u32 {
        let Speed { step, span } = self.0.gravity();
        u32::try_from(u64::from(step) * u64::from(ticks) / u64::from(span)).unwrap_or(u32::MAX)
    }

    /// Returns the ticks until the piece next falls a row, and the ticks between rows after that.
    /// `None` unless gravity moves the piece one row at a time at a constant interval.
    #[doc(hidden)]
    pub fn fall_times(&self, state: &PieceState) -> Option<[u32; 2]> {
        let Speed { step, span } = self.0.gravity();
        let is_even = step > 0 && span.is_multiple_of(step) && state.falling.hang == 0;
        let next = self.0.gravity().ticks_to_row(state.falling.fall_count)?;
        (is_even && state.falling.fall_count.is_multiple_of(step)).then(|| [next, span / step])
    }

    /// Compares two states of a piece that cover the same cells. Returns how many ticks `first` can
    /// wait and still have at least as much time and as many moves left as `second`, or `None` if
    /// it already has less. A search uses this to prune states that cannot reach anything new.
    #[inline]
    #[doc(hidden)]
    pub fn slack_ticks(&self, first: &PieceState, second: &PieceState) -> Option<u32> {
        let (a, b, rules) = (&first.falling, &second.falling, self.0.rules);
        let (moves, other_moves) = (a.active.moves_left(rules), b.active.moves_left(rules));
        let is_as_free = a.active.spin == b.active.spin
            && (moves.is_none()
                || (moves >= other_moves && a.active.lowest_row >= b.active.lowest_row));
        // How much more time `first` has on each timer: the lock delay and the delay before gravity
        // starts, both in ticks, and the fall to the next row, in the units of `fall_count`.
        let lock_lead = match rules.lock.trigger {
            LockTrigger::Delay(_) => b.rested.checked_sub(a.rested)?.into(),
            LockTrigger::FailedFall | LockTrigger::Manual => u32::MAX,
        };
        let (start_lead, fall_lead) =
            (a.hang.checked_sub(b.hang)?, b.fall_count.checked_sub(a.fall_count)?);
        let Speed { step, span } = self.0.gravity();
        // Gravity above one row per tick skips rows, and `fall_count` decides which. States with
        // different counts then cannot be compared.
        if !is_as_free || (step > span && fall_lead > 0) {
            None
        } else if !(first.pad.held.is_empty() && second.pad.held.is_empty()) {
            // Waiting with a button down would move the piece, so there is no slack.
            (first.pad == second.pad).then_some(0)
        } else if a.is_resting() && rules.lock.trigger != LockTrigger::FailedFall {
            Some(lock_lead)
        } else if a.hang > 0 {
            Some(start_lead.into())
        } else {
            Some(fall_lead.checked_div(step).unwrap_or(u32::MAX))
        }
    }

    #[inline]
    fn load(&mut self, state: &PieceState) {
        let engine = &mut self.0;
        (engine.falling, engine.pad) = (state.falling, state.pad);
        (engine.soft_drop_speed, engine.extras[0].das_cut) = (state.soft_drop_speed, state.das_cut);
        (engine.phase, engine.progress.ticks, engine.progress.score) = (Phase::Falling, 0, 0);
    }
}

/// The parts of a [`PieceState`], as a view borrows them. Few callers need the state, so it is
/// assembled only on request.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PieceStateParts<'a> {
    pub(super) falling: &'a Falling,
    pub(super) pad: &'a Pad,
    pub(super) soft_drop_speed: SoftDropSpeed,
    pub(super) das_cut: u16,
}

impl PieceStateParts<'_> {
    #[inline]
    pub fn joined(self) -> PieceState {
        let Self { falling: &falling, pad: &pad, soft_drop_speed, das_cut } = self;
        // Zero `presses`, which does not affect how the piece moves and would make equivalent
        // states compare unequal.
        PieceState { falling: Falling { presses: 0, ..falling }, pad, soft_drop_speed, das_cut }
    }
}

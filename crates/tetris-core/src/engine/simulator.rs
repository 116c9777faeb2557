//! Trying out inputs on the piece in play, through the engine's own code, without changing a game.

use super::{Engine, Falling, GarbageQueue, Pad, Phase, Previews, Progress};
use crate::board::SteeringOnly;
use crate::extras::Extras;
use crate::factory::Sequence;
use crate::rules::{LockTrigger, Speed};
use crate::{
    ActivePiece, Board, Button, Capacity, Game, Handling, Input, Kind, Rules, SetupError,
    SoftDropSpeed, Status,
};

/// The piece in play with its timers, and the buttons that act on it. It comes from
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

/// What became of a piece in a [`PieceSimulator`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AfterStep {
    /// It is still in play.
    InPlay(PieceState),
    /// It locked here, after this many of the ticks.
    Locked(ActivePiece, u32),
    /// The game ended some other way.
    Lost,
}

/// One piece on one board under the real clock. Its steps are pure: they take a state and return
/// the next, so a search can branch from any of them. The board never changes, and hold is off.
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

/// How an engine that only steers reports a lock. It deals no pieces, so the status is free.
pub(super) const LOCKED: Status = Status::OutOfPieces;

impl<'a> PieceSimulator<'a> {
    /// On a copy of this board, with the gravity and the lock delay of this level.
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
            // With no row to dig, a dig would count as won.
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

    /// A new piece under the default handling, with at most one button held since before it entered.
    /// `None` if it cannot enter.
    pub fn enter(&mut self, kind: Kind, held: Option<Button>) -> Option<PieceState> {
        let (engine, handling) = (&mut self.0, Handling::default());
        (engine.pad, engine.soft_drop_speed) =
            (Pad::new(engine.rules, &handling), handling.soft_drop);
        engine.extras[0].das_cut = 0;
        held.into_iter().for_each(|button| engine.pad.held.set(button, true));
        engine.spawn(kind, &mut |_| {});
        engine.view().piece_state()
    }

    /// Gives the inputs, and then lets the ticks pass. Only presses, releases, taps and slides count.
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

    /// As [`View::ticks_until_change`](crate::View::ticks_until_change).
    pub fn ticks_until_change(&mut self, state: &PieceState) -> Option<u32> {
        self.load(state);
        self.0.ticks_until_due()
    }

    /// How many rows gravity brings in this many ticks.
    #[doc(hidden)]
    pub fn rows_in(&self, ticks: u32) -> u32 {
        let Speed { step, span } = self.0.gravity();
        u32::try_from(u64::from(step) * u64::from(ticks) / u64::from(span)).unwrap_or(u32::MAX)
    }

    /// Where gravity brings one row at even intervals: the ticks until this piece's next row, and
    /// those between rows.
    #[doc(hidden)]
    pub fn fall_times(&self, state: &PieceState) -> Option<[u32; 2]> {
        let Speed { step, span } = self.0.gravity();
        let is_even = step > 0 && span.is_multiple_of(step) && state.falling.hang == 0;
        let next = self.0.gravity().ticks_to_row(state.falling.fall_count)?;
        (is_even && state.falling.fall_count.is_multiple_of(step)).then(|| [next, span / step])
    }

    /// For two states of a piece on the same cells: how many ticks the first can wait and still have as
    /// much time and as many moves left as the second. `None` if it has less already. A search
    /// uses this to drop states that can lead nowhere new.
    #[inline]
    #[doc(hidden)]
    pub fn ticks_in_hand(&self, first: &PieceState, second: &PieceState) -> Option<u32> {
        let (a, b, rules) = (&first.falling, &second.falling, self.0.rules);
        let (moves, other_moves) = (a.active.moves_left(rules), b.active.moves_left(rules));
        let is_as_free = a.active.spin == b.active.spin
            && (moves.is_none()
                || (moves >= other_moves && a.active.lowest_row >= b.active.lowest_row));
        let to_rest = match rules.lock.trigger {
            LockTrigger::Delay(_) => b.rested.checked_sub(a.rested)?.into(),
            LockTrigger::FailedFall | LockTrigger::Manual => u32::MAX,
        };
        let (to_hang, to_fall) =
            (a.hang.checked_sub(b.hang)?, b.fall_count.checked_sub(a.fall_count)?);
        let Speed { step, span } = self.0.gravity();
        // Gravity of over a row a tick skips rows, and which ones depends on the count.
        if !is_as_free || (step > span && to_fall > 0) {
            None
        } else if !(first.pad.held.is_empty() && second.pad.held.is_empty()) {
            (first.pad == second.pad).then_some(0)
        } else if a.is_resting() && rules.lock.trigger != LockTrigger::FailedFall {
            Some(to_rest)
        } else if a.hang > 0 {
            Some(to_hang.into())
        } else {
            Some(to_fall.checked_div(step).unwrap_or(u32::MAX))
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

/// Where a view finds the parts of a [`PieceState`], which few callers ask for.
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
        // The count of presses changes nothing to come, and would keep equal states apart.
        PieceState { falling: Falling { presses: 0, ..falling }, pad, soft_drop_speed, das_cut }
    }
}

//! Rules of your own, which act as a piece locks.

use core::borrow::Borrow;
use core::fmt;

use super::progress::Progress;
use super::{Emit, Engine};
use crate::board::{Board, Capacity, Full, Stack};
use crate::event::Event;
use crate::piece::{Piece, Spin};
use crate::rules::{Outcome, Rules};
use crate::sim::Exchange;

/// Rules of your own. Give them to [`Builder::hooks`](crate::Builder::hooks). Each method does
/// nothing unless you override it, and at a lock they run in the order below.
///
/// The hooks are part of the engine, so they are cloned, compared, saved and undone with it.
///
/// ```
/// use tetris_core::{Button, Engine, Game, Hooks, Locking, Rules};
///
/// /// Each piece earns ten points for every row that it locks above the floor.
/// struct Daring;
///
/// impl Hooks for Daring {
///     fn after_clear(&mut self, lock: &mut Locking<'_>) {
///         lock.add_points(10 * u32::from(lock.outcome.piece.y()));
///     }
/// }
///
/// let mut game = Engine::builder(Rules::plain()).hooks(Daring).build()?;
/// game.wait(30_000);
/// assert!(game.view().score() > 0);
/// # Ok::<(), tetris_core::SetupError>(())
/// ```
#[expect(unused_variables, reason = "the names document the methods")]
pub trait Hooks<C: Capacity = Full> {
    /// Sees each of the engine's events as it happens, for example to know that the last move was
    /// a turn.
    #[inline(always)]
    fn observe(&mut self, event: Event) {}

    /// The spin that a piece scores. It is not on `board` yet, and `by_the_rules` is the rules'
    /// own judgement.
    #[inline(always)]
    fn judge_spin(&mut self, board: &Board<C>, piece: Piece, by_the_rules: Spin) -> Spin {
        by_the_rules
    }

    /// The piece is in the stack, and no row has cleared.
    #[inline(always)]
    fn before_clear(&mut self, lock: &mut Locking<'_, C>) {}

    /// Which of the full rows clear, with bit `y` for row `y`. The others stay in the stack, and are
    /// offered again at the next lock.
    #[inline(always)]
    fn rows_to_clear(&mut self, full_rows: u64) -> u64 {
        full_rows
    }

    /// Any rows have cleared and scored. [`Event::Locked`], rising garbage and the next piece are
    /// still to come. This runs even if no row cleared.
    #[inline(always)]
    fn after_clear(&mut self, lock: &mut Locking<'_, C>) {}
}

/// No hooks, at no cost.
impl<C: Capacity> Hooks<C> for () {}

/// A lock in progress, as [`Hooks`] see it.
pub struct Locking<'a, C: Capacity = Full> {
    /// The locked cells, to change as you like. A stack of another size is cropped to the rules'.
    pub stack: &'a mut Stack<C>,
    /// The lock so far. Before the clear, it has only the piece and its spin.
    pub outcome: &'a Outcome,
    /// The rules being played.
    pub rules: &'a Rules,
    progress: &'a mut Progress,
    effects: &'a mut HookEffects,
    emit: Emit<'a>,
}

/// What the hooks have added to one lock.
#[derive(Clone, Copy, Default)]
pub(super) struct HookEffects {
    points: u32,
    attack: u16,
    pub has_cleared: bool,
}

impl<C: Capacity> Locking<'_, C> {
    /// Adds to the score, and to the lock's [`Outcome::points`].
    pub fn add_points(&mut self, points: u32) {
        self.effects.points = self.effects.points.saturating_add(points);
    }

    /// Adds to the lock's attack. Like any attack, it cancels queued garbage, and the rest is sent.
    pub fn add_attack(&mut self, rows: u16) {
        self.effects.attack = self.effects.attack.saturating_add(rows);
    }

    /// Clears the rows that are full now, and returns how many there were. They count towards the
    /// lines, the level and the goal, but earn only the points and attack that you add.
    pub fn clear_full_rows(&mut self) -> u8 {
        let rows = self.stack.rows_to_clear(self.rules.hidden_cells_fall);
        if rows != 0 {
            self.stack.remove_rows(rows, self.rules.hidden_cells_fall);
            self.progress.count_rows(self.rules, rows.count_ones() as u8, rows);
            self.effects.has_cleared = true;
        }
        rows.count_ones() as u8
    }

    /// The game's level.
    pub fn level(&self) -> u32 {
        self.progress.level
    }

    /// Emits [`Event::Own`] with this number.
    pub fn emit(&mut self, number: u32) {
        (self.emit)(Event::Own(number));
    }
}

impl<C: Capacity> fmt::Debug for Locking<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Locking");
        fields.field("stack", self.stack).field("outcome", self.outcome).finish_non_exhaustive()
    }
}

impl<F, C: Capacity, R: Borrow<Rules>, H> Engine<F, C, R, H> {
    #[inline(always)]
    pub(super) fn run_hook(
        &mut self,
        hook: impl FnOnce(&mut H, &mut Locking<'_, C>),
        outcome: &Outcome,
        effects: &mut HookEffects,
        emit: Emit<'_>,
    ) {
        let (size, rules) = (self.stack.board().size(), self.rules.borrow());
        let (stack, progress) = (&mut self.stack, &mut self.progress);
        hook(&mut self.hooks, &mut Locking { stack, outcome, rules, progress, effects, emit });
        if self.stack.board().size() != size {
            self.stack.crop_to(size);
        }
    }

    #[inline(always)]
    pub(super) fn count_hook_effects(
        &mut self,
        effects: HookEffects,
        exchange: &mut Exchange,
        outcome: &mut Outcome,
    ) {
        if effects.points > 0 {
            outcome.points = outcome.points.saturating_add(effects.points);
            self.progress.add_points(self.rules.borrow(), effects.points.into());
        }
        if let attack @ 1.. = effects.attack.min(u16::MAX - outcome.attack) {
            outcome.attack += attack;
            outcome.sent += exchange.cancel(attack);
            self.progress.attack = self.progress.attack.saturating_add(attack.into());
        }
    }
}

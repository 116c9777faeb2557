//! Moving the piece in play.

use core::borrow::Borrow;

use super::pad::Side;
use super::{Emit, Engine};
use crate::rules::{LockReset, LockTrigger, Reading, ScoreSystem, SoftDrop};
use crate::{ActivePiece, Button, Capacity, Event, Kind, PieceFactory, Rules, SoftDropSpeed, Turn};

/// The piece in play and its timers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Falling {
    pub active: ActivePiece,
    /// The number of shift and turn presses, for judging finesse.
    pub presses: u8,
    /// Rows soft-dropped, for the scoring systems that award drop points when the piece locks.
    pub soft_rows: u8,
    /// Ticks spent resting, which count towards the lock delay.
    pub rested: u16,
    /// Ticks until gravity starts. Only the game's first piece has this delay.
    pub hang: u16,
    /// Progress towards the next row, in the units of `Speed::span`. `fall_count` is for gravity
    /// and `soft_count` is for soft drop.
    pub fall_count: u32,
    pub soft_count: u32,
}

impl Falling {
    #[inline]
    pub fn new(active: ActivePiece) -> Self {
        Self { active, presses: 0, soft_rows: 0, rested: 0, hang: 0, fall_count: 0, soft_count: 0 }
    }

    /// A placeholder value for when no piece is in play.
    #[inline]
    pub fn unused(rules: &Rules) -> Self {
        Self::new(ActivePiece::above(rules.spawn_piece(Kind::I), 0))
    }

    #[inline]
    pub fn is_resting(&self) -> bool {
        self.active.is_resting()
    }
}

impl<F: PieceFactory, C: Capacity, R: Borrow<Rules>> Engine<F, C, R> {
    /// Performs a button's action once.
    #[inline(always)]
    pub(super) fn act(&mut self, button: Button, emit: Emit<'_>) {
        match button {
            _ if !self.is_falling() => {}
            Button::Left => self.shift(Side::Left, emit),
            Button::Right => self.shift(Side::Right, emit),
            Button::SoftDrop => self.soft_step(emit),
            Button::HardDrop => self.hard_drop(emit),
            Button::Clockwise => self.turn(Turn::Clockwise, emit),
            Button::Anticlockwise => self.turn(Turn::Anticlockwise, emit),
            Button::HalfTurn => self.turn(Turn::Half, emit),
            Button::Hold => _ = self.hold(emit),
        }
    }

    #[inline]
    pub(super) fn can_shift(&self, side: Side) -> bool {
        self.board().fits(self.falling.active.piece.moved(side.step(), 0))
    }

    /// Shifts the piece one column, for a press or a tap.
    #[inline(never)]
    pub(super) fn shift(&mut self, side: Side, emit: Emit<'_>) {
        self.falling.presses = self.falling.presses.saturating_add(1);
        if self.step_aside(side) {
            self.spend_move();
            emit(Event::Shifted);
            self.settle(emit);
        }
    }

    /// Auto-shifts the piece one column, or all the way if the repeat interval is 0. The caller
    /// must have checked that the piece can shift.
    pub(super) fn auto_shift(&mut self, side: Side, emit: Emit<'_>) {
        self.slide(side, self.pad.repeat.interval == 0, emit);
        self.settle(emit);
    }

    /// Handles [`Input::Slide`](crate::Input::Slide).
    #[inline(never)]
    pub(super) fn slide_all_the_way(&mut self, button: Button, emit: Emit<'_>) {
        if !self.is_falling() || !self.rules().allows_slide(button) {
        } else if let Some(side) = Side::of(button) {
            self.falling.presses = self.falling.presses.saturating_add(1);
            if self.can_shift(side) {
                self.slide(side, true, emit);
                self.settle(emit);
            }
        } else if let rows @ 1.. = u32::from(self.falling.active.rows_to_floor()) {
            self.fall(rows - 1, rows - 1, emit);
            self.soft_step(emit);
        }
    }

    /// Applies the player's DAS cut delay, if any, which pauses auto-shift after a turn or a spawn.
    #[inline]
    pub(super) fn cut_auto_shift(&mut self) {
        if let Some(ticks @ 1..) = self.extras.as_ref().first().map(|extras| extras.das_cut) {
            self.pad.until_repeat = self.pad.until_repeat.map(|wait| wait.max(ticks));
        }
    }

    /// Shifts the piece one column, or as far as it can go. Either way this counts as one move.
    fn slide(&mut self, side: Side, goes_all_the_way: bool, emit: Emit<'_>) {
        while self.step_aside(side) && goes_all_the_way {
            self.fall_if_instant(emit);
        }
        self.spend_move();
        emit(Event::Shifted);
    }

    #[inline]
    fn step_aside(&mut self, side: Side) -> bool {
        let Some(moved) = self.falling.active.stepped_aside(self.board(), side.step()) else {
            return false;
        };
        self.falling.active = moved;
        self.break_soft_drop_run();
        true
    }

    #[inline(never)]
    pub(super) fn turn(&mut self, turn: Turn, emit: Emit<'_>) {
        if self.rules().rotation.allows(turn) {
            let presses = if turn == Turn::Half { 2 } else { 1 };
            self.falling.presses = self.falling.presses.saturating_add(presses);
        }
        let before = self.falling.active;
        let Some(turned) = before.turned(self.rules(), self.board(), turn) else { return };
        // Reset the progress towards the next row, or it could undo an upward kick immediately.
        if before.is_lifted_to(turned.piece) && self.rules().lock.trigger != LockTrigger::FailedFall
        {
            (self.falling.fall_count, self.falling.soft_count) = (0, 0);
        }
        self.falling.active = turned;
        self.restart_lock_delay();
        self.cut_auto_shift();
        emit(Event::Turned);
        self.settle(emit);
    }

    #[inline(never)]
    fn soft_step(&mut self, emit: Emit<'_>) {
        if self.rules().drops.soft == SoftDrop::Off {
            return;
        }
        let locks = self.falling.active.locks_on_soft_drop(self.rules());
        self.falling.hang = 0;
        if !self.falling.is_resting() {
            // A held soft drop restarts gravity's interval. On the NES a single tap does too.
            if self.pad.soft_dropping || self.reading() == Reading::Console {
                self.falling.fall_count = 0;
            }
            self.fall(1, 1, emit);
        }
        if locks { self.lock(emit) } else { self.settle(emit) }
    }

    #[inline(never)]
    pub(super) fn hard_drop(&mut self, emit: Emit<'_>) {
        if !self.rules().drops.hard {
            return;
        }
        let rows = self.falling.active.rows_to_floor();
        if rows > 0 {
            self.falling.active = self.falling.active.fallen(rows);
            self.progress.count_drop(self.rules.borrow(), 2 * rows);
        }
        emit(Event::HardDropped(rows));
        self.lock(emit);
    }

    /// Moves the piece down by up to `rows`. Up to `soft_rows` of those rows score as soft drop.
    pub(super) fn fall(&mut self, rows: u32, soft_rows: u32, emit: Emit<'_>) {
        let rows = rows.min(self.falling.active.rows_to_floor().into()) as u8;
        if rows == 0 {
            return;
        }
        let soft_rows = soft_rows.min(rows.into()) as u8;
        let (rules, falling) = (self.rules.borrow(), &mut self.falling);
        self.progress.count_drop(rules, soft_rows);
        falling.soft_rows = falling.soft_rows.saturating_add(soft_rows);
        let lowest_row = falling.active.lowest_row;
        falling.active = falling.active.fallen(rows);
        if falling.active.lowest_row < lowest_row || rules.lock.reset == LockReset::Fall {
            falling.rested = 0;
        }
        emit(Event::Fell(rows));
    }

    /// Under NES scoring, discards the rows soft-dropped so far. The NES scores only the
    /// uninterrupted soft drop that ends with the lock.
    #[inline]
    pub(super) fn break_soft_drop_run(&mut self) {
        if self.rules().scoring.system == ScoreSystem::Nes {
            self.falling.soft_rows = 0;
        }
    }

    /// Takes off one NES drop point when gravity, rather than soft drop, locks the piece.
    ///
    /// The NES awards one point less than the number of soft-drop steps attempted. Usually the
    /// unpaid step is the blocked one that locks the piece, which `soft_rows` does not count. When
    /// gravity locks the piece there is no such step, so a real row goes unpaid.
    #[inline]
    pub(super) fn forfeit_drop_point(&mut self) {
        let rules = self.rules();
        if rules.corrections.nes_drop_points && rules.scoring.system == ScoreSystem::Nes {
            self.falling.soft_rows = self.falling.soft_rows.saturating_sub(1);
        }
    }

    #[inline]
    fn spend_move(&mut self) {
        self.falling.active = self.falling.active.with_move_spent();
        self.restart_lock_delay();
    }

    /// Restarts the lock delay after a shift or a turn, unless the rules restart it only on a fall.
    #[inline]
    fn restart_lock_delay(&mut self) {
        if self.rules().lock.reset != LockReset::Fall {
            self.falling.rested = 0;
        }
    }

    /// Applies the immediate consequences of a move: an instant fall such as 20G, an instant
    /// auto-shift, or a lock because the piece has no moves left.
    #[inline]
    pub(super) fn settle(&mut self, emit: Emit<'_>) {
        self.apply_instant_moves(emit);
        if self.falling.is_resting() {
            self.come_to_rest(emit);
        }
    }

    #[inline(never)]
    fn come_to_rest(&mut self, emit: Emit<'_>) {
        if !self.is_gravity_running() {
            self.falling.fall_count = 0;
        }
        if !self.is_soft_drop_running() {
            self.falling.soft_count = 0;
        }
        if self.falling.active.must_lock(self.rules()) {
            self.lock(emit);
        }
    }

    /// Applies 20G, instant soft drop and instant auto-shift (a repeat interval of 0).
    #[inline]
    pub(super) fn apply_instant_moves(&mut self, emit: Emit<'_>) {
        if self.gravity().is_instant() || self.pad.soft_dropping || self.pad.repeat.interval == 0 {
            self.fall_and_slide(emit);
        }
    }

    #[inline(never)]
    fn fall_and_slide(&mut self, emit: Emit<'_>) {
        self.fall_if_instant(emit);
        if self.pad.repeat.interval == 0
            && self.reading() == Reading::Immediate
            && let Some(side) = self.direction()
            && self.pad.until_repeat[side as usize] == 0
            && self.can_shift(side)
            && !self.falling.active.must_lock(self.rules())
        {
            self.slide(side, true, emit);
        }
    }

    fn fall_if_instant(&mut self, emit: Emit<'_>) {
        let soft = self.pad.soft_dropping
            && self.rules().drops.soft == SoftDrop::Player
            && self.soft_drop_speed == SoftDropSpeed::Instant;
        if soft || (self.gravity().is_instant() && self.falling.hang == 0) {
            self.fall(u32::MAX, if soft { u32::MAX } else { 0 }, emit);
        }
    }
}

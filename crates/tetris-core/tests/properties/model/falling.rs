//! The piece in play, and what each move does to it.

use tetris_core::rules::{LockReset, LockTrigger, Reading, ScoreSystem, SoftDrop, SoftLock};
use tetris_core::{SoftDropSpeed, Spin, Turn};

use super::Model;
use super::piece::Piece;
use super::speed::Speed;

#[derive(Clone, Debug)]
pub struct Falling {
    pub piece: Piece,
    pub spin: Spin,
    pub fall_timer: u64,
    pub soft_timer: u64,
    pub soft_rows: u32,
    pub rested: u32,
    pub moves: u32,
    pub lowest_row: i32,
    /// The tick at which the game's first piece stops waiting and starts to fall.
    pub first_fall_at: u64,
}

impl Falling {
    pub fn new(piece: Piece) -> Self {
        Self {
            piece,
            spin: Spin::None,
            fall_timer: 0,
            soft_timer: 0,
            soft_rows: 0,
            rested: 0,
            moves: 0,
            lowest_row: piece.bottom(),
            first_fall_at: 0,
        }
    }
}

impl Model {
    pub(super) fn falling_mut(&mut self) -> &mut Falling {
        self.falling.as_mut().unwrap()
    }

    fn piece(&self) -> Piece {
        self.falling.as_ref().unwrap().piece
    }

    pub(super) fn is_resting(&self) -> bool {
        self.rests(self.piece())
    }

    pub(super) fn hangs(&self) -> bool {
        self.falling.as_ref().is_some_and(|falling| self.ticks < falling.first_fall_at)
    }

    /// Moves the piece down by up to `most` rows, and returns how far it fell.
    pub(super) fn fall(&mut self, most: u64) -> u64 {
        let any_fall_restarts = self.rules.lock.reset == LockReset::Fall;
        let mut rows = 0;
        while rows < most && !self.is_resting() {
            rows += 1;
            let falling = self.falling_mut();
            (falling.piece, falling.spin) = (falling.piece.moved(0, -1), Spin::None);
            if falling.piece.bottom() < falling.lowest_row {
                (falling.lowest_row, falling.moves, falling.rested) =
                    (falling.piece.bottom(), 0, 0);
            } else if any_fall_restarts {
                falling.rested = 0;
            }
        }
        rows
    }

    /// Like `fall`, but scores the rows as a soft drop.
    pub(super) fn soft_fall(&mut self, most: u64) -> u64 {
        let rows = self.fall(most);
        self.score_drop(rows);
        self.falling_mut().soft_rows += rows as u32;
        rows
    }

    fn score_drop(&mut self, points: u64) {
        if self.rules.scoring.system == ScoreSystem::Guideline {
            self.add_points(points);
        }
    }

    pub(super) fn break_soft_drop(&mut self) {
        if let (ScoreSystem::Nes, Some(falling)) = (self.rules.scoring.system, &mut self.falling) {
            falling.soft_rows = 0;
        }
    }

    /// Applies instant soft drop or instant gravity, if either is in effect.
    pub(super) fn sink(&mut self) {
        let instant_soft_drop = self.rules.drops.soft == SoftDrop::Player
            && self.handling.soft_drop == SoftDropSpeed::Instant;
        if instant_soft_drop && self.pad.soft_dropping {
            self.soft_fall(u64::MAX);
        } else if self.gravity() == Speed::Instant && !self.hangs() {
            self.fall(u64::MAX);
        }
    }

    /// Applies the immediate effects of a move: instant falls, charged slides, timer resets, and
    /// the lock when no moves are left.
    pub(super) fn settle(&mut self) {
        self.sink();
        if !(self.is_resting() && self.is_out_of_moves()) {
            self.slide_if_charged();
        }
        self.restart_idle_timers();
        if self.is_resting() && self.is_out_of_moves() {
            self.lock();
        }
    }

    fn is_out_of_moves(&self) -> bool {
        let moves = self.falling.as_ref().unwrap().moves;
        matches!(self.rules.lock.trigger, LockTrigger::Delay(_))
            && matches!(self.rules.lock.reset, LockReset::Moves(cap) if moves >= cap.into())
    }

    fn spend_move(&mut self) {
        if self.rules.lock.reset != LockReset::Fall {
            self.falling_mut().moves += 1;
            self.falling_mut().rested = 0;
        }
    }

    fn step_aside(&mut self, right: i32) -> bool {
        let piece = self.piece().moved(right, 0);
        let fits = self.fits(piece);
        if fits {
            let falling = self.falling_mut();
            (falling.piece, falling.spin) = (piece, Spin::None);
            self.break_soft_drop();
        }
        fits
    }

    /// Shifts the piece by one column, and returns whether it moved.
    pub(super) fn shift(&mut self, right: i32) -> bool {
        let moved = self.step_aside(right);
        if moved {
            self.spend_move();
            self.settle();
        }
        moved
    }

    /// Shifts the piece as far as it can go, counted as one move. Returns whether it moved.
    pub(super) fn slide(&mut self, right: i32) -> bool {
        let mut moved = false;
        while self.step_aside(right) {
            self.sink();
            moved = true;
        }
        if moved {
            self.spend_move();
        }
        moved
    }

    pub(super) fn turn(&mut self, turn: Turn) {
        let Some((piece, spin)) = self.turned(self.piece(), turn) else { return };
        let kicked_up = piece.box_bottom() > self.piece().box_bottom();
        if kicked_up && self.is_out_of_moves() {
            return;
        }
        let restarts_timers = kicked_up && self.rules.lock.trigger != LockTrigger::FailedFall;
        let falling = self.falling_mut();
        if restarts_timers {
            (falling.fall_timer, falling.soft_timer) = (0, 0);
        }
        (falling.piece, falling.spin) = (piece, spin);
        falling.lowest_row = falling.lowest_row.min(piece.bottom());
        self.cut_auto_shift();
        self.spend_move();
        self.settle();
    }

    pub(super) fn hard_drop(&mut self) {
        if self.rules.drops.hard {
            let rows = self.fall(u64::MAX);
            self.score_drop(2 * rows);
            self.lock();
        }
    }

    pub(super) fn lock_by_soft_drop(&mut self) {
        if self.rules.scoring.system == ScoreSystem::Tgm && self.has_correction("tgm_lock_point") {
            self.falling_mut().soft_rows += 1;
        }
        self.lock();
    }

    /// Soft-drops one row, for a tap or for a press that takes effect at once.
    pub(super) fn soft_step(&mut self) {
        self.falling_mut().first_fall_at = 0;
        let fell = self.soft_fall(1) > 0;
        if fell && (self.rules.controls.reading == Reading::Console || self.pad.soft_dropping) {
            self.falling_mut().fall_timer = 0;
        }
        match self.rules.drops.soft_lock {
            SoftLock::WhenBlocked if !fell => self.lock_by_soft_drop(),
            SoftLock::OnContact if self.is_resting() => self.lock_by_soft_drop(),
            _ => self.settle(),
        }
    }
}

//! Moving the piece in play.

use super::HAS_FAST_PATHS;
use super::active_piece::ActivePiece;
use super::host::{Host, PieceEvent};
use super::pad::Side;
use crate::board::Capacity;
use crate::count::count_up;
use crate::piece::{Piece, Spin, Turn};
use crate::rules::{Formula, LockReset, Reading, SoftDrop, SoftLock, Speed};
use crate::sim::input::Button;

impl<H: Host> Moves for H {}

pub(crate) trait Moves: Host {
    #[inline]
    fn reading(&self) -> Reading {
        self.rules().controls.reading
    }

    /// The piece as it would enter from its spawn position, or `None` if that would be a block out.
    /// It is already turned if the rules have initial rotation (IRS), a turn button is held and the
    /// turned piece fits.
    #[inline(always)]
    fn entering(&self, mut piece: Piece) -> Option<ActivePiece> {
        let (rules, board) = (self.rules(), self.board());
        if rules.rotation.initial {
            let turned = self.pad().down().turn(rules).map(|turn| rules.turn_in_place(piece, turn));
            piece = turned.filter(|&turned| board.fits(turned)).unwrap_or(piece);
        }
        ActivePiece::enter(rules, board, piece)
    }

    /// Starts the piece that has just been put in play. The game's first piece may wait before it falls.
    #[inline(always)]
    fn start_piece(&mut self, is_first: impl Fn(&Self) -> bool, emit: &mut Self::Listener<'_>) {
        if self.reading() == Reading::Console {
            self.pad_mut().soft_dropping = false;
        }
        self.pad_mut().cut_auto_shift();
        let first_fall = self.rules().delays.first_fall;
        if first_fall > 0 && is_first(self) {
            self.falling_mut().start_delay = first_fall + 1;
        } else if self.reading() == Reading::Arcade {
            self.fall(self.gravity().rows_a_tick(), 0, emit);
        }
        // A piece must never lock as it spawns, or endless pieces could spawn and lock in one tick.
        self.apply_instant_moves(emit);
        self.falling_mut().active.moves_spent = 0;
    }

    /// Performs a button's action once.
    #[inline(always)]
    fn act(&mut self, button: Button, emit: &mut Self::Listener<'_>) {
        match button {
            _ if !self.is_falling() => self.act_during_delay(button),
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
    fn act_during_delay(&mut self, button: Button) {
        if self.rules().initial_hold && button == Button::Hold {
            self.pad_mut().set_holds_on_entry(true);
        }
    }

    /// Reports a move, and then a landing if the move brought the piece to rest.
    #[inline(always)]
    fn report_move(
        &mut self,
        motion: PieceEvent,
        was_resting: bool,
        emit: &mut Self::Listener<'_>,
    ) {
        let has_landed = self.falling().is_resting() && !was_resting;
        self.report(motion, emit);
        if has_landed {
            self.report(PieceEvent::Landed, emit);
        }
    }

    /// Reports a shift or a turn, and applies what follows from it.
    #[inline(always)]
    fn finish_move(
        &mut self,
        motion: PieceEvent,
        was_resting: bool,
        emit: &mut Self::Listener<'_>,
    ) {
        // Most moves end in mid-air. With the report as their last call, they save no registers.
        if HAS_FAST_PATHS && !self.falling().is_resting() && !self.has_instant_moves() {
            self.report(motion, emit);
        } else {
            self.report_and_settle(motion, was_resting, emit);
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(never))]
    #[cfg_attr(target_os = "none", inline(always))]
    fn report_and_settle(
        &mut self,
        motion: PieceEvent,
        was_resting: bool,
        emit: &mut Self::Listener<'_>,
    ) {
        self.report_move(motion, was_resting, emit);
        self.settle(emit);
    }

    #[inline]
    fn can_shift(&self, side: Side) -> bool {
        self.board().fits(self.falling().active.piece.moved(side.step(), 0))
    }

    /// Shifts the piece one column, for a press or a tap.
    #[inline(always)]
    fn shift(&mut self, side: Side, emit: &mut Self::Listener<'_>) {
        match side {
            Side::Left if HAS_FAST_PATHS => self.shift_towards::<{ Side::Left as usize }>(emit),
            Side::Right if HAS_FAST_PATHS => self.shift_towards::<{ Side::Right as usize }>(emit),
            _ => self.shift_generally(side, emit),
        }
    }

    /// The fast path for tetrominoes. It is compiled once for each direction.
    #[inline(never)]
    fn shift_towards<const SIDE: usize>(&mut self, emit: &mut Self::Listener<'_>) {
        match Self::Capacity::ANY_PIECES && !self.falling().active.piece.shape.is_tetromino() {
            true => self.shift_generally(Side::BOTH[SIDE], emit),
            false => self.shift_inlined(Side::BOTH[SIDE], emit),
        }
    }

    #[inline(never)]
    fn shift_generally(&mut self, side: Side, emit: &mut Self::Listener<'_>) {
        self.shift_inlined(side, emit);
    }

    #[inline(always)]
    fn shift_inlined(&mut self, side: Side, emit: &mut Self::Listener<'_>) {
        count_up!(self.falling_mut().presses);
        let was_resting = self.falling().is_resting();
        if !self.try_shift_one_column(side) {
            return self.report(PieceEvent::Blocked(side.button()), emit);
        }
        self.spend_move();
        self.finish_move(PieceEvent::Shifted(side.step()), was_resting, emit);
    }

    /// Auto-shifts the piece one column, or all the way if the repeat interval is 0. The caller
    /// must have checked that the piece can shift.
    fn auto_shift(&mut self, side: Side, emit: &mut Self::Listener<'_>) {
        self.slide(side, self.pad().handling.repeat.interval == 0, emit);
        self.settle(emit);
    }

    /// Handles [`Input::Slide`](crate::Input::Slide).
    #[inline(never)]
    fn slide_all_the_way(&mut self, button: Button, emit: &mut Self::Listener<'_>) {
        if !self.is_falling() || !self.rules().allows_slide(button) {
        } else if let Some(side) = Side::of(button) {
            count_up!(self.falling_mut().presses);
            if !self.can_shift(side) {
                return self.report(PieceEvent::Blocked(button), emit);
            }
            self.slide(side, true, emit);
            self.settle(emit);
        } else if let rows @ 1.. = u32::from(self.falling().active.rows_to_floor()) {
            self.fall(rows - 1, rows - 1, emit);
            self.soft_step(emit);
        }
    }

    /// Shifts the piece one column, or as far as it can go. Either way this counts as one move.
    fn slide(&mut self, side: Side, goes_all_the_way: bool, emit: &mut Self::Listener<'_>) {
        let (from, was_resting) = (self.falling().active.piece.x, self.falling().is_resting());
        while self.try_shift_one_column(side) && goes_all_the_way {
            self.fall_if_instant(emit);
        }
        self.spend_move();
        let columns = self.falling().active.piece.x.wrapping_sub(from).cast_signed();
        self.report_move(PieceEvent::Shifted(columns), was_resting, emit);
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn try_shift_one_column(&mut self, side: Side) -> bool {
        let Some(moved) = self.falling().active.stepped_aside(self.board(), side.step()) else {
            return false;
        };
        // Storing only what changed spares a copy of the shape.
        let active = &mut self.falling_mut().active;
        (active.piece.x, active.floor, active.spin) = (moved.piece.x, moved.floor, moved.spin);
        self.break_soft_drop_run();
        true
    }

    #[inline(never)]
    fn turn(&mut self, turn: Turn, emit: &mut Self::Listener<'_>) {
        if !self.rules().rotation.allows(turn) {
            return;
        }
        count_up!(self.falling_mut().presses);
        if turn == Turn::Half {
            count_up!(self.falling_mut().presses);
        }
        let (rules, before) = (self.rules(), self.falling().active);
        let in_place = rules.turn_in_place(before.piece, turn);
        // Most turns are of a tetromino that needs no kick and cannot score a spin.
        if HAS_FAST_PATHS
            && in_place.shape.is_tetromino()
            && let Some(floor) = self.board().floor_if_fits(in_place)
            && rules.spins.is_ruled_out(self.board(), in_place, floor)
        {
            return self.finish_turn(
                before.after_turn(in_place, floor, Spin::None),
                turn,
                (0, 0),
                emit,
            );
        }
        self.turn_with_kicks(turn, emit);
    }

    #[cfg_attr(not(target_os = "none"), inline(never))]
    #[cfg_attr(target_os = "none", inline(always))]
    fn turn_with_kicks(&mut self, turn: Turn, emit: &mut Self::Listener<'_>) {
        let before = self.falling().active;
        match before.turned(self.rules(), self.board(), turn) {
            Some(turned) => self.finish_turn(turned, turn, before.kick_to(turned.piece), emit),
            None => self.report(PieceEvent::Blocked(Button::of_turn(turn)), emit),
        }
    }

    #[inline(always)]
    fn finish_turn(
        &mut self,
        turned: ActivePiece,
        turn: Turn,
        kick: (i8, i8),
        emit: &mut Self::Listener<'_>,
    ) {
        // Reset the progress towards the next row, or it could undo an upward kick immediately.
        if kick.1 > 0 && !self.rules().lock.trigger.is_failed_fall() {
            let falling = self.falling_mut();
            (falling.fall_count, falling.soft_count) = (0, 0);
        }
        let was_resting = self.falling().is_resting();
        self.falling_mut().active = turned;
        self.restart_lock_delay();
        self.pad_mut().cut_auto_shift();
        self.finish_move(PieceEvent::Turned(turn, kick), was_resting, emit);
    }

    #[inline(never)]
    fn soft_step(&mut self, emit: &mut Self::Listener<'_>) {
        if self.rules().drops.soft == SoftDrop::Off {
            return;
        }
        let locks = self.falling().active.locks_on_soft_drop(self.rules());
        self.falling_mut().start_delay = 0;
        if !self.falling().is_resting() {
            // A held soft drop restarts gravity's interval. On the NES a single tap does too.
            if self.pad().soft_dropping || self.reading() == Reading::Console {
                self.falling_mut().fall_count = 0;
            }
            self.fall(1, 1, emit);
        }
        if locks { self.lock_by_soft_drop(emit) } else { self.settle(emit) }
    }

    #[inline(never)]
    fn hard_drop(&mut self, emit: &mut Self::Listener<'_>) {
        if !self.rules().drops.hard {
            return;
        }
        let rows = self.falling().active.rows_to_floor();
        if rows > 0 {
            self.falling_mut().active = self.falling().active.fallen(rows);
            self.count_drop(2 * rows);
        }
        self.report(PieceEvent::HardDropped(rows), emit);
        self.lock(emit);
    }

    /// Moves the piece down by up to `rows`. Up to `soft_rows` of those rows score as soft drop.
    #[cfg_attr(not(target_os = "none"), inline)]
    fn fall(&mut self, rows: u32, soft_rows: u32, emit: &mut Self::Listener<'_>) {
        let rows = rows.min(self.falling().active.rows_to_floor().into()) as u8;
        if rows == 0 {
            return;
        }
        let soft_rows = soft_rows.min(rows.into()) as u8;
        self.count_drop(soft_rows);
        let (reset, falling) = (self.rules().lock.reset, self.falling_mut());
        falling.soft_rows = falling.soft_rows.saturating_add(soft_rows);
        let lowest_row = falling.active.lowest_row;
        falling.active = falling.active.fallen(rows);
        if falling.active.lowest_row < lowest_row || reset == LockReset::Fall {
            falling.rested = 0;
        }
        self.report_move(PieceEvent::Fell(rows), false, emit);
    }

    /// Under NES scoring, discards the rows soft-dropped so far. The NES scores only the
    /// uninterrupted soft drop that ends with the lock.
    #[inline]
    fn break_soft_drop_run(&mut self) {
        if self.falling().soft_rows > 0 && self.rules().scoring.system.has(Formula::Nes) {
            self.falling_mut().soft_rows = 0;
        }
    }

    /// Takes off one NES drop point when gravity, rather than soft drop, locks the piece.
    ///
    /// The NES awards one point less than the number of soft-drop steps attempted. Usually the
    /// unpaid step is the blocked one that locks the piece, which `soft_rows` does not count. When
    /// gravity locks the piece there is no such step, so a real row goes unpaid.
    #[inline]
    fn forfeit_drop_point(&mut self) {
        let rules = self.rules();
        if rules.scoring.system.has(Formula::Nes) && !rules.quirks.gravity_lock_pays_every_row {
            self.falling_mut().soft_rows = self.falling().soft_rows.saturating_sub(1);
        }
    }

    /// Under TGM's score, the lock itself counts as one more soft-dropped row.
    #[inline]
    fn lock_by_soft_drop(&mut self, emit: &mut Self::Listener<'_>) {
        let rules = self.rules();
        if rules.scoring.system.has(Formula::Tgm) && !rules.quirks.lock_by_soft_drop_is_unpaid {
            self.falling_mut().soft_rows = self.falling().soft_rows.saturating_add(1);
        }
        self.lock(emit);
    }

    #[inline]
    fn spend_move(&mut self) {
        count_up!(self.falling_mut().active.moves_spent);
        self.restart_lock_delay();
    }

    /// Restarts the lock delay after a shift or a turn, unless the rules restart it only on a fall.
    #[inline]
    fn restart_lock_delay(&mut self) {
        if self.rules().lock.reset != LockReset::Fall {
            self.falling_mut().rested = 0;
        }
    }

    /// Applies the immediate consequences of a move: an instant fall such as 20G, an instant
    /// auto-shift, or a lock because the piece has no moves left.
    #[inline]
    fn settle(&mut self, emit: &mut Self::Listener<'_>) {
        self.apply_instant_moves(emit);
        if self.falling().is_resting() {
            self.come_to_rest(emit);
        }
    }

    #[inline(never)]
    fn come_to_rest(&mut self, emit: &mut Self::Listener<'_>) {
        if !self.is_gravity_running() {
            self.falling_mut().fall_count = 0;
        }
        if !self.is_soft_drop_running() {
            self.falling_mut().soft_count = 0;
        }
        if self.falling().active.must_lock(self.rules()) {
            self.lock(emit);
        }
    }

    /// Applies 20G, instant soft drop and instant auto-shift (a repeat interval of 0).
    #[inline]
    fn apply_instant_moves(&mut self, emit: &mut Self::Listener<'_>) {
        if self.has_instant_moves() {
            self.fall_and_slide(emit);
        }
    }

    #[inline(always)]
    fn has_instant_moves(&self) -> bool {
        self.gravity().is_instant()
            || self.pad().soft_dropping
            || self.pad().handling.repeat.interval == 0
    }

    #[inline(never)]
    fn fall_and_slide(&mut self, emit: &mut Self::Listener<'_>) {
        self.fall_if_instant(emit);
        if self.pad().handling.repeat.interval == 0
            && self.reading() == Reading::Immediate
            && let Some(side) = self.pad().direction(self.reading())
            && self.pad().until_repeat[side as usize] == 0
            && self.can_shift(side)
            && !self.falling().active.must_lock(self.rules())
        {
            self.slide(side, true, emit);
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn fall_if_instant(&mut self, emit: &mut Self::Listener<'_>) {
        let soft = self.pad().soft_dropping
            && self.rules().drops.soft == SoftDrop::Player
            && self.pad().handling.soft_drop_times == 0;
        if soft || (self.gravity().is_instant() && self.falling().start_delay == 0) {
            self.fall(u32::MAX, if soft { u32::MAX } else { 0 }, emit);
        }
    }

    /// Whether the gravity counter is running. It stops while the piece rests, unless the rules
    /// lock a piece when a gravity step fails.
    #[inline]
    fn is_gravity_running(&self) -> bool {
        !self.falling().is_resting() || self.rules().lock.trigger.is_failed_fall()
    }

    #[inline]
    fn is_soft_drop_running(&self) -> bool {
        self.pad().soft_dropping
            && (self.is_gravity_running() || self.rules().drops.soft_lock == SoftLock::WhenBlocked)
    }

    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn soft_speed(&self) -> Speed {
        self.pad().handling.soft_speed(self.rules(), self.gravity())
    }
}

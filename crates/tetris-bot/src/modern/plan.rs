//! What a sequence of moves has earned, and what garbage threatens it. Its board is kept apart.

use tetris_core::rotation::Spins;
use tetris_core::{Kind, Outcome, Piece, Rules, Spin, Streak};

use super::evaluate::BoardValue;
use super::weights::Weights;

/// Far worse than any board, but lines that are lost still differ.
pub(super) const LOST: i32 = -1_000_000;

/// A longer charge is worth no more, until it can be sent as a surge.
const CHARGE_TO_BUILD: u16 = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub reward: i32,
    /// The piece in hold. With hold empty it is the piece in play, which comes to the same choices.
    pub reserve: Option<Kind>,
    pub streak: Streak,
    pub queued: u16,
    /// Garbage that has risen. Its holes cannot be known, so it is only a height.
    pub risen: u16,
    /// How many rows at the bottom of the board are garbage.
    pub garbage_rows: u8,
    /// Which of the first moves it began with.
    pub root: u16,
}

/// What a line is worth before its board is looked at.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    worth: i32,
    risen: i32,
    /// The garbage that has risen or is queued.
    threat: i32,
}

impl Plan {
    #[inline(always)]
    pub fn after_no_clear(self, rules: &Rules, weights: &Weights, kind: Kind) -> Self {
        let (streak, _) = self.streak.after_lock(rules, Outcome::new(rules.spawn_piece(kind)));
        let rising = self.queued.min(rules.attack.garbage_cap.into());
        let is_wasted = kind == Kind::T && rules.spins != Spins::None;
        let reward = self.reward
            + weights.wasted_t * i32::from(is_wasted)
            + weights.garbage_left * i32::from(self.garbage_rows);
        Self { reward, streak, queued: self.queued - rising, risen: self.risen + rising, ..self }
    }

    /// `cleared` has a bit for each row, and `empties` says whether no cell is left.
    #[inline(always)]
    pub fn after(
        self,
        rules: &Rules,
        weights: &Weights,
        (piece, spin): (Piece, Spin),
        cleared: u64,
        empties: bool,
    ) -> Self {
        if cleared == 0 {
            return self.after_no_clear(rules, weights, piece.kind());
        }
        let dug = (cleared & !u64::MAX.unbounded_shl(self.garbage_rows.into())).count_ones() as u8;
        let mut lock = Outcome::new(piece);
        (lock.lines, lock.spin) = (cleared.count_ones() as u8, spin);
        (lock.perfect_clear, lock.clears_garbage) = (empties && self.risen == 0, dug > 0);
        let (streak, lock) = self.streak.after_lock(rules, lock);
        let garbage_rows = self.garbage_rows - dug;
        let reward = self.reward
            + worth_of_clear(rules, weights, lock)
            + weights.garbage_row * i32::from(dug)
            + weights.garbage_left * i32::from(garbage_rows);
        Self {
            reward,
            streak,
            garbage_rows,
            queued: self.queued.saturating_sub(lock.attack),
            ..self
        }
    }

    #[inline(always)]
    pub fn standing(&self, weights: &Weights, rules: &Rules) -> Standing {
        let in_hold = match self.reserve {
            Some(Kind::T) => weights.t_in_hold,
            Some(Kind::I) => weights.i_in_hold,
            _ => 0,
        };
        let charge = self.streak.charge();
        let worth = self.reward
            + in_hold
            + weights.back_to_back * i32::from(self.streak.back_to_back())
            + weights.charge * i32::from(charge.min(CHARGE_TO_BUILD))
            + weights.surge_in_hand * i32::from(rules.versus.surge_for(charge))
            + weights.combo_going * i32::from(self.streak.clears_in_a_row().min(6));
        Standing { worth, risen: self.risen.into(), threat: (self.risen + self.queued).into() }
    }
}

#[inline(always)]
fn worth_of_clear(rules: &Rules, weights: &Weights, lock: Outcome) -> i32 {
    // Combos and perfect clears have weights of their own, so their rows are taken apart.
    let mut plain = lock;
    plain.perfect_clear = false;
    let with_combo = rules.attack_for(&plain);
    plain.combo = 0;
    let base = rules.attack_for(&plain);
    let is_t = lock.piece.kind() == Kind::T && rules.spins != Spins::None;
    weights.attack * i32::from(base)
        + weights.combo_attack * (i32::from(with_combo) - i32::from(base))
        + weights.perfect_clear * i32::from(lock.perfect_clear)
        + weights.wasted_t * i32::from(is_t && lock.spin == Spin::None)
        + match (lock.spin, lock.lines) {
            (Spin::None, 1) => weights.burnt_single,
            (Spin::None, 2) => weights.burnt_double,
            (Spin::None, 3) => weights.burnt_triple,
            (Spin::None, _) => weights.tetris,
            _ if !is_t => weights.other_spin,
            (Spin::Mini, _) => weights.mini,
            (_, 1) => weights.spin_single,
            (_, 2) => 0,
            _ => weights.spin_triple,
        }
}

impl Standing {
    /// The worth of the whole line, given a look at its board. Pieces enter in row `entry`.
    #[inline(always)]
    pub fn value(&self, weights: &Weights, value: BoardValue, entry: i32) -> i32 {
        let excess = |height: u8| (i32::from(height) + self.threat - entry / 2).max(0);
        self.worth
            + value.shape
            + weights.height * (i32::from(value.height) + self.threat)
            + weights.high_stack * excess(value.height).pow(2)
            + weights.high_centre * excess(value.centre_height).pow(2)
            + LOST / 8 * i32::from(i32::from(value.centre_height) + self.risen > entry)
    }
}

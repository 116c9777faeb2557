//! A plan is a sequence of moves. `Plan` records the reward that the moves have earned and the
//! garbage that still threatens. The resulting board is stored separately, in `Layer`.

use tetris_core::{Kind, Outcome, Piece, Rules, Spin, Streak};

use super::evaluate::BoardValue;
use super::weights::Weights;

/// The penalty for topping out. It is far worse than any board's value, but is added to that value
/// so that losing plans can still be ranked.
pub(super) const LOST: i32 = -1_000_000;

/// The cap on the back-to-back charge that `weights.charge` rewards. A longer charge counts only
/// through the surge that it can send.
const CHARGE_TO_BUILD: u16 = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub reward: i32,
    /// The held piece. If hold is empty, the search treats the current piece as held, which gives
    /// the same choices.
    pub reserve: Option<Kind>,
    pub streak: Streak,
    pub queued: u16,
    /// Rows of garbage that have risen during the plan. Their holes are unknown, so they count only
    /// as extra height and are not added to the board.
    pub risen: u16,
    /// How many rows at the bottom of the board are garbage.
    pub garbage_rows: u8,
    /// The index of the plan's first move.
    pub root: u16,
}

/// The part of a plan's value that does not depend on its board.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    worth: i32,
    risen: i32,
    /// The rows of garbage that have risen or are queued.
    pub threat: i32,
    pub streak: Streak,
}

impl Plan {
    /// A plan of no moves.
    pub fn empty(reserve: Option<Kind>, streak: Streak) -> Self {
        Self { reward: 0, reserve, streak, queued: 0, risen: 0, garbage_rows: 0, root: 0 }
    }

    /// What a board's `risk` costs if the next lock clears nothing and leaves that board. Garbage
    /// waits while a combo lasts, so more of it may rise as the combo ends.
    #[inline(always)]
    pub fn share_of_risk(&self, risk: i32) -> i16 {
        let halves = 2 + i32::from(self.streak.clears_in_a_row().min(4));
        (risk * halves / 2).clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }

    #[inline(always)]
    pub fn after_no_clear(self, rules: &Rules, weights: &Weights, kind: Kind) -> Self {
        let (streak, _) = self.streak.after_lock(rules, Outcome::new(rules.spawn_piece(kind)));
        let rising = self.queued.min(rules.attack.garbage_cap.into());
        let is_wasted = kind == Kind::T && rules.has_t_spins();
        let reward = self.reward
            + weights.wasted_t * i32::from(is_wasted)
            + weights.garbage_left * i32::from(self.garbage_rows);
        Self { reward, streak, queued: self.queued - rising, risen: self.risen + rising, ..self }
    }

    /// The plan after one more piece locks. `cleared` has a bit for each cleared row, and `empties`
    /// says whether the board is left empty.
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
            + weights.surge_in_hand * i32::from(rules.attack.surge_for(charge))
            + weights.combo_going * i32::from(self.streak.clears_in_a_row().min(6));
        let threat = (self.risen + self.queued).into();
        Standing { worth, risen: self.risen.into(), threat, streak: self.streak }
    }
}

#[inline(always)]
fn worth_of_clear(rules: &Rules, weights: &Weights, lock: Outcome) -> i32 {
    // Combos and perfect clears have their own weights, so separate their attack from the base
    // attack.
    let mut plain = lock;
    plain.perfect_clear = false;
    let with_combo = rules.attack_for(&plain, 0);
    plain.combo = 0;
    let base = rules.attack_for(&plain, 0);
    let is_t = lock.piece.kind() == Kind::T && rules.has_t_spins();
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
    /// The plan's total value, given the evaluation of its board. Pieces spawn in row `entry`.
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

//! What a sequence of moves has earned, and what garbage threatens it. Its board is kept apart.

use tetris_core::{Kind, Outcome, Piece, Rules, Spin, Streak};

use super::evaluate::Look;
use super::weights::Weights;

/// Far worse than any board, but lines that are lost still differ.
pub(super) const LOST: i32 = -1_000_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub reward: i32,
    /// The piece in hold. With hold empty it is the piece in play, which comes to the same choices.
    pub reserve: Option<Kind>,
    pub streak: Streak,
    pub queued: u16,
    /// Garbage that has risen. Its holes cannot be known, so it is only a height.
    pub risen: u16,
    /// Which of the first moves it began with.
    pub root: u16,
}

impl Line {
    #[inline(always)]
    pub fn after(
        mut self,
        rules: &Rules,
        weights: &Weights,
        piece: Piece,
        spin: Spin,
        lines: u8,
        empties: bool,
    ) -> Self {
        if piece.kind() == Kind::T
            && (spin == Spin::None || lines == 0)
            && rules.spins != tetris_core::rotation::Spins::None
        {
            self.reward += weights.wasted_t;
        }
        let mut lock = Outcome::new(piece);
        (lock.lines, lock.spin, lock.perfect_clear) = (lines, spin, empties && self.risen == 0);
        let (streak, outcome) = self.streak.after_lock(rules, lock);
        if lines == 0 {
            let rising = self.queued.min(rules.attack.garbage_cap.into());
            return Self {
                streak,
                queued: self.queued - rising,
                risen: self.risen + rising,
                ..self
            };
        }
        // Combos and perfect clears have weights of their own, so their rows are taken apart.
        let mut plain = outcome;
        plain.perfect_clear = false;
        let with_combo = rules.attack_for(&plain);
        plain.combo = 0;
        let base = rules.attack_for(&plain);
        self.reward += weights.attack * i32::from(base)
            + weights.combo_attack * (i32::from(with_combo) - i32::from(base))
            + weights.perfect_clear * i32::from(outcome.perfect_clear)
            + match (spin, lines) {
                (Spin::None, 1) => weights.burnt_single,
                (Spin::None, 2) => weights.burnt_double,
                (Spin::None, 3) => weights.burnt_triple,
                (Spin::None, _) => weights.tetris,
                (Spin::Mini, _) => weights.mini,
                (_, 1) => weights.spin_single,
                (_, 2) => 0,
                _ => weights.spin_triple,
            };
        Self { streak, queued: self.queued.saturating_sub(outcome.attack), ..self }
    }

    /// The worth of the whole line, given a look at its board. Pieces enter in row `entry`.
    #[inline(always)]
    pub fn value(&self, weights: &Weights, look: Look, entry: i32) -> i32 {
        let (risen, threat) = (i32::from(self.risen), i32::from(self.risen + self.queued));
        let excess = |height: u8| (i32::from(height) + threat - entry / 2).max(0);
        let in_hold = match self.reserve {
            Some(Kind::T) => weights.t_in_hold,
            Some(Kind::I) => weights.i_in_hold,
            _ => 0,
        };
        self.reward
            + look.shape
            + in_hold
            + weights.back_to_back * i32::from(self.streak.back_to_back())
            + weights.height * (i32::from(look.height) + threat)
            + weights.high_stack * excess(look.height).pow(2)
            + weights.high_centre * excess(look.centre_height).pow(2)
            + LOST / 8 * i32::from(i32::from(look.centre_height) + risen > entry)
    }
}

//! Combo and back-to-back: the state that carries over from one lock to the next.

use crate::piece::Spin;
use crate::rules::{Outcome, Rules};

/// The combo and back-to-back state between two locks. The engine and the bots all update it with
/// [`after_lock`](Self::after_lock).
///
/// ```
/// use tetris_core::{Kind, Outcome, Rules, Streak};
///
/// let rules = Rules::guideline();
/// let mut tetris = Outcome::new(rules.spawn_piece(Kind::I));
/// tetris.lines = 4;
/// let (streak, first) = Streak::default().after_lock(&rules, tetris);
/// let (_, second) = streak.after_lock(&rules, tetris);
/// assert_eq!((first.attack, second.attack, second.back_to_back), (4, 5, true));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Streak {
    clears_in_a_row: u16,
    /// The number of difficult clears (tetrises and spin clears) since the last ordinary clear. It
    /// is capped at 1 unless the rules count a back-to-back charge, so that streaks that behave the
    /// same compare equal.
    difficult_clears: u16,
}

impl Streak {
    /// A streak with this [combo count](Self::clears_in_a_row) and
    /// [back-to-back state](Self::back_to_back).
    #[inline]
    pub const fn new(clears_in_a_row: u16, back_to_back: bool) -> Self {
        Self { clears_in_a_row, difficult_clears: back_to_back as u16 }
    }

    /// The same streak with its [`charge`](Self::charge) set. The charge stays 0 if
    /// [`back_to_back`](Self::back_to_back) is `false`.
    #[inline]
    #[must_use]
    pub const fn with_charge(self, charge: u16) -> Self {
        let difficult_clears = if self.back_to_back() { charge.saturating_add(1) } else { 0 };
        Self { difficult_clears, ..self }
    }

    /// How many consecutive locks have cleared lines. This is the combo that the next clear would
    /// have.
    #[inline]
    pub const fn clears_in_a_row(self) -> u16 {
        self.clears_in_a_row
    }

    /// Whether a tetris or a spin clear would now be back-to-back.
    #[inline]
    pub const fn back_to_back(self) -> bool {
        self.difficult_clears > 0
    }

    /// The back-to-back charge: the number of consecutive back-to-back clears. It is 0 unless the
    /// rules [count a charge](crate::rules::Attack::counts_charge).
    #[inline]
    pub const fn charge(self) -> u16 {
        self.difficult_clears.saturating_sub(1)
    }

    /// Applies a lock to the streak. The caller sets the lock's `lines`, `spin`, `perfect_clear`
    /// and `clears_garbage`. Returns the new streak, and the lock with its `combo`, `back_to_back`,
    /// `surge` and `attack` filled in, as they are before any [growth](crate::rules::Attack::growth).
    #[inline(always)]
    #[must_use]
    pub fn after_lock(mut self, rules: &Rules, mut lock: Outcome) -> (Self, Outcome) {
        self.count(rules, &mut lock, 0);
        (self, lock)
    }

    /// [`after_lock`](Self::after_lock) in place, for a lock on this tick, by which attack may have
    /// grown.
    #[inline(always)]
    pub(crate) fn count(&mut self, rules: &Rules, lock: &mut Outcome, ticks: u64) {
        if lock.lines == 0 {
            self.clears_in_a_row = 0;
            return;
        }
        let attack = &rules.attack;
        let is_difficult =
            lock.lines >= 4 || lock.spin != Spin::None || (attack.charging && lock.perfect_clear);
        lock.combo = self.clears_in_a_row;
        lock.back_to_back = is_difficult && self.back_to_back();
        lock.surge =
            if is_difficult { 0 } else { rules.grown(attack.surge_for(self.charge()), ticks) };
        lock.attack = rules.attack_for(lock, ticks);
        self.difficult_clears = match is_difficult && attack.counts_charge() {
            true => self.difficult_clears.saturating_add(1),
            false => is_difficult.into(),
        };
        self.clears_in_a_row = self.clears_in_a_row.saturating_add(1);
    }
}

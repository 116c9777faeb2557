//! What one lock passes on to the next: the combo and back-to-back.

use crate::{Outcome, Rules, Spin};

/// The combo and back-to-back state between two locks. The engine and the bots all step it with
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
    back_to_back: bool,
}

impl Streak {
    /// The state with these figures.
    #[inline]
    pub const fn new(clears_in_a_row: u16, back_to_back: bool) -> Self {
        Self { clears_in_a_row, back_to_back }
    }

    /// How many locks in a row have cleared lines, which is the next clear's combo.
    #[inline]
    pub const fn clears_in_a_row(self) -> u16 {
        self.clears_in_a_row
    }

    /// Whether a tetris or a spin clear would now be back-to-back.
    #[inline]
    pub const fn back_to_back(self) -> bool {
        self.back_to_back
    }

    /// Takes a lock whose `lines`, `spin` and `perfect_clear` are set. Returns the state after it,
    /// and the lock with its `combo`, `back_to_back` and `attack` filled in.
    #[inline(always)]
    #[must_use]
    pub fn after_lock(self, rules: &Rules, mut lock: Outcome) -> (Self, Outcome) {
        if lock.lines == 0 {
            return (Self { clears_in_a_row: 0, ..self }, lock);
        }
        let is_difficult = lock.lines >= 4 || lock.spin != Spin::None;
        lock.combo = self.clears_in_a_row;
        lock.back_to_back = is_difficult && self.back_to_back;
        lock.attack = rules.attack_for(&lock);
        (Self::new(self.clears_in_a_row.saturating_add(1), is_difficult), lock)
    }
}

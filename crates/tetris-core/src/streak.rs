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
    /// Tetrises and spin clears since the last other clear. Unless the rules count a charge it
    /// stops at 1, so that states which play alike are equal.
    difficult_clears: u16,
}

impl Streak {
    /// The state with these figures.
    #[inline]
    pub const fn new(clears_in_a_row: u16, back_to_back: bool) -> Self {
        Self { clears_in_a_row, difficult_clears: back_to_back as u16 }
    }

    /// The same state with this [`charge`](Self::charge), unless it is not ready for back-to-back.
    #[inline]
    #[must_use]
    pub const fn with_charge(self, charge: u16) -> Self {
        let difficult_clears = if self.back_to_back() { charge.saturating_add(1) } else { 0 };
        Self { difficult_clears, ..self }
    }

    /// How many locks in a row have cleared lines, which is the next clear's combo.
    #[inline]
    pub const fn clears_in_a_row(self) -> u16 {
        self.clears_in_a_row
    }

    /// Whether a tetris or a spin clear would now be back-to-back.
    #[inline]
    pub const fn back_to_back(self) -> bool {
        self.difficult_clears > 0
    }

    /// How many back-to-back clears have come in a row, under rules that
    /// [count them](crate::rules::Versus::counts_charge). Otherwise it is 0.
    #[inline]
    pub const fn charge(self) -> u16 {
        self.difficult_clears.saturating_sub(1)
    }

    /// Takes a lock whose `lines`, `spin`, `perfect_clear` and `clears_garbage` are set. Returns the
    /// state after it, and the lock with its `combo`, `back_to_back`, `surge` and `attack` filled in.
    #[inline(always)]
    #[must_use]
    pub fn after_lock(self, rules: &Rules, mut lock: Outcome) -> (Self, Outcome) {
        if lock.lines == 0 {
            return (Self { clears_in_a_row: 0, ..self }, lock);
        }
        let versus = &rules.versus;
        let is_difficult =
            lock.lines >= 4 || lock.spin != Spin::None || (versus.charging && lock.perfect_clear);
        lock.combo = self.clears_in_a_row;
        lock.back_to_back = is_difficult && self.back_to_back();
        lock.surge = if is_difficult { 0 } else { versus.surge_for(self.charge()) };
        lock.attack = rules.attack_for(&lock);
        let difficult_clears = match is_difficult && versus.counts_charge() {
            true => self.difficult_clears.saturating_add(1),
            false => is_difficult.into(),
        };
        (Self { clears_in_a_row: self.clears_in_a_row.saturating_add(1), difficult_clears }, lock)
    }
}

/// A streak in a snapshot's first version, which has no room for the charge. That is in its extras.
#[cfg(feature = "serde")]
pub(crate) mod without_charge {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Streak;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Streak", deny_unknown_fields)]
    struct Stored {
        clears_in_a_row: u16,
        back_to_back: bool,
    }

    pub fn serialize<S: Serializer>(streak: &Streak, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { clears_in_a_row: streak.clears_in_a_row, back_to_back: streak.back_to_back() }
            .serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Streak, D::Error> {
        let Stored { clears_in_a_row, back_to_back } = Stored::deserialize(deserializer)?;
        Ok(Streak::new(clears_in_a_row, back_to_back))
    }
}

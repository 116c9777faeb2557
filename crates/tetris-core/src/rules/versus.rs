//! The rules that today's versus games add to a table of attack.

use super::Rules;
use crate::{Outcome, Spin};

/// A multiplied combo is worth at least 1, 2, 3 and 4 rows from these combos.
const COMBO_MINIMUMS: [u16; 4] = [2, 6, 16, 43];

/// Additions to [`Attack`](super::Attack). Each works without the others, and
/// [`Rules::league`] has them all.
///
/// ```
/// use tetris_core::Rules;
///
/// let mut rules = Rules::guideline();
/// rules.versus.surge_from = 4;
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Versus {
    /// Each step of a combo adds a quarter to the clear's rows, rounded down. A long combo is worth
    /// at least one to four rows.
    pub multiplied_combos: bool,
    /// Back-to-back clears are counted as a [charge](crate::Streak::charge), and any perfect clear
    /// adds to it.
    pub charging: bool,
    /// A clear that ends a charge of at least this much first sends the charge as rows. 0 is never.
    pub surge_from: u8,
    /// Rows added when a tetris or a spin clears a row with garbage in it.
    pub garbage_bonus: u8,
    /// For this many pieces, attack cancels twice its rows while the garbage in the queue is at
    /// least all that the player has sent.
    pub opener_pieces: u8,
    /// The rows for a perfect clear are a packet of their own, and so have their own hole.
    pub separate_perfect_clear: bool,
    /// A packet's hole may be in the same column as that of the packet before.
    pub holes_may_repeat: bool,
}

impl Versus {
    /// No addition.
    pub const NONE: Self = Self {
        multiplied_combos: false,
        charging: false,
        surge_from: 0,
        garbage_bonus: 0,
        opener_pieces: 0,
        separate_perfect_clear: false,
        holes_may_repeat: false,
    };

    pub(super) const LEAGUE: Self = Self {
        multiplied_combos: true,
        charging: true,
        surge_from: 4,
        garbage_bonus: 1,
        opener_pieces: 14,
        separate_perfect_clear: true,
        holes_may_repeat: true,
    };

    /// Whether a [`Streak`](crate::Streak) counts its back-to-back clears.
    #[inline]
    pub const fn counts_charge(&self) -> bool {
        self.charging || self.surge_from > 0
    }

    /// The rows that ending this charge would send.
    #[inline]
    pub const fn surge_for(&self, charge: u16) -> u16 {
        if self.surge_from > 0 && charge >= self.surge_from as u16 { charge } else { 0 }
    }

    /// A clear's rows, given those of the table with any back-to-back.
    #[inline]
    pub(super) fn adjusted(&self, mut rows: u16, clear: &Outcome) -> u16 {
        if self.multiplied_combos {
            let multiplied = u32::from(rows) * (4 + u32::from(clear.combo)) / 4;
            let least = COMBO_MINIMUMS.iter().filter(|&&from| clear.combo >= from).count();
            rows = u16::try_from(multiplied).unwrap_or(u16::MAX).max(least as u16);
        }
        if self.garbage_bonus > 0
            && clear.clears_garbage
            && (clear.lines >= 4 || clear.spin != Spin::None)
        {
            rows = rows.saturating_add(self.garbage_bonus.into());
        }
        rows
    }
}

impl Rules {
    /// A lock's [`attack`](Outcome::attack) as the packets in which it travels, each with one hole:
    /// a surge in thirds, then the clear, then a separate perfect clear.
    pub fn packets(&self, lock: &Outcome) -> impl Iterator<Item = u16> + use<> {
        self.all_packets(lock).into_iter().filter(|&rows| rows > 0)
    }

    /// What is left of the [`packets`](Self::packets) for an opponent, after cancelling.
    ///
    /// ```
    /// use tetris_core::{Kind, Outcome, Rules};
    ///
    /// let rules = Rules::league();
    /// let mut lock = Outcome::new(rules.spawn_piece(Kind::I));
    /// (lock.surge, lock.attack, lock.sent) = (8, 9, 5);
    /// assert!(rules.packets(&lock).eq([3, 3, 2, 1]));
    /// assert!(rules.packets_sent(&lock).eq([2, 2, 1]));
    /// ```
    pub fn packets_sent(&self, lock: &Outcome) -> impl Iterator<Item = u16> + use<> {
        let mut to_cancel = lock.attack.saturating_sub(lock.sent);
        self.packets(lock).filter_map(move |rows| {
            let cancelled = rows.min(to_cancel);
            to_cancel -= cancelled;
            (rows > cancelled).then_some(rows - cancelled)
        })
    }

    fn all_packets(&self, lock: &Outcome) -> [u16; 5] {
        let surge = lock.surge.min(lock.attack);
        let third = surge / 3 + u16::from(surge % 3 == 2);
        let is_separate = lock.perfect_clear && self.versus.separate_perfect_clear;
        let perfect = if is_separate { self.attack.perfect_clear.into() } else { 0 };
        let perfect = (lock.attack - surge).min(perfect);
        [third, third, surge - 2 * third, lock.attack - surge - perfect, perfect]
    }
}

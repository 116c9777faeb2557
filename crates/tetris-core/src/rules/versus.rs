//! Modern versus rules that apply on top of the attack table.

use super::Rules;
use crate::{Outcome, Spin};

/// The combo counts from which a multiplied combo sends at least 1, 2, 3 and 4 rows.
const COMBO_MINIMUMS: [u16; 4] = [2, 6, 16, 43];

/// Modern versus rules that apply on top of [`Attack`](super::Attack). Each can be enabled
/// separately, and [`Rules::league`] enables them all.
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
    /// Multiplies a clear's attack by `1 + combo / 4`, rounding the result down. From combos 2, 6,
    /// 16 and 43, a clear sends at least 1, 2, 3 and 4 rows.
    pub multiplied_combos: bool,
    /// Counts consecutive back-to-back clears as a [charge](crate::Streak::charge). Any perfect
    /// clear also continues the back-to-back chain, as a tetris does.
    pub charging: bool,
    /// The smallest charge that causes a surge, or 0 for no surges. A clear that breaks a
    /// back-to-back chain with at least this charge first sends one row for each point of charge.
    pub surge_from: u8,
    /// Rows added when a tetris or a spin clears a row with garbage in it.
    pub garbage_bonus: u8,
    /// The length of the opener phase, in pieces. During it, an attack cancels twice as many rows,
    /// provided that the player has at least as much garbage queued as they have sent so far.
    pub opener_pieces: u8,
    /// Sends the perfect-clear bonus as a separate packet of garbage, with its own hole.
    pub separate_perfect_clear: bool,
    /// Allows a packet of garbage to have its hole in the same column as the previous packet.
    pub holes_may_repeat: bool,
}

impl Versus {
    /// All of these rules turned off.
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

    /// The surge rows sent by breaking a back-to-back chain with this charge.
    #[inline]
    pub const fn surge_for(&self, charge: u16) -> u16 {
        if self.surge_from > 0 && charge >= self.surge_from as u16 { charge } else { 0 }
    }

    /// Applies the combo multiplier and the garbage bonus to `rows`, which is the attack table's
    /// value plus any back-to-back bonus.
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
    /// Splits a lock's [`attack`](Outcome::attack) into packets, and returns the rows in each. A
    /// packet is a group of garbage rows that share a hole.
    ///
    /// Any surge comes first, split into three packets, then the clear itself, and then the
    /// perfect-clear bonus if the rules send it separately.
    pub fn packets(&self, lock: &Outcome) -> impl Iterator<Item = u16> + use<> {
        self.all_packets(lock).into_iter().filter(|&rows| rows > 0)
    }

    /// The [`packets`](Self::packets) that reach the opponent, after the attack has cancelled
    /// incoming garbage.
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

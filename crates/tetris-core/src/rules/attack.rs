//! Attack: how many garbage rows a line clear sends, and how garbage is received.

use super::{Growth, Outcome, Rules};
use crate::list::List;
use crate::piece::Spin;

/// The least attack of a multiplied combo, in ten-thousandths of a row, for combos from 2 on. It
/// is ln(1 + 1.25 combo), up to four rows.
#[rustfmt::skip]
const COMBO_MINIMUMS: [u16; 42] = [
    12528, 15581, 17918, 19810, 21401, 22773, 23979, 25055, 26027, 26912, 27726, 28478, 29178,
    29832, 30445, 31023, 31570, 32088, 32581, 33051, 33499, 33928, 34340, 34735, 35115, 35482,
    35835, 36177, 36507, 36826, 37136, 37436, 37728, 38011, 38286, 38555, 38816, 39070, 39318,
    39560, 39797, 40028,
];

/// How garbage is sent and received. An attack first cancels the player's own queued garbage, and
/// only the rest is sent.
///
/// ```
/// use tetris_core::{Rules, rules::ComboTable};
///
/// let mut rules = Rules::guideline();
/// rules.attack.table.spin = [0, 3, 6, 9, 9, 9];
/// rules.attack.combos = ComboTable::EFFECT;
/// rules.attack.surge_from = 4;
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Attack {
    /// Garbage rows for the line clear itself.
    pub table: AttackRows,
    /// Rows added for a combo.
    pub combos: ComboTable,
    /// Multiplies a clear's attack by `1 + combo / 4`, rounding the result down. From combos 2, 6,
    /// 16 and 43, a clear sends at least 1, 2, 3 and 4 rows.
    pub multiplied_combos: bool,
    /// Rows added for a perfect clear.
    pub perfect_clear: u8,
    /// Sends the perfect-clear bonus as a separate packet of garbage, with its own hole.
    pub separate_perfect_clear: bool,
    /// Counts consecutive back-to-back clears as a [charge](crate::Streak::charge). Any perfect
    /// clear also continues the back-to-back chain, as a tetris does.
    pub charging: bool,
    /// The smallest charge that causes a surge, or 0 for no surges. A clear that breaks a
    /// back-to-back chain with at least this charge first sends one row for each point of charge.
    pub surge_from: u8,
    /// Rows added when a tetris or a spin clears a row with garbage in it.
    pub garbage_bonus: u8,
    /// How attack grows late in a game. It raises a multiplier that starts at 1.
    pub growth: Growth,
    /// The length of the opener phase, in pieces. During it, an attack cancels twice as many rows,
    /// provided that the player has at least as much garbage queued as they have sent so far.
    pub opener_pieces: u8,
    /// How many ticks incoming garbage waits in the queue before it can rise.
    pub garbage_wait: u16,
    /// The most garbage rows that can rise after one piece locks, 1 to 64.
    pub garbage_cap: u8,
    /// Allows a packet of garbage to have its hole in the same column as the previous packet.
    pub holes_may_repeat: bool,
}

/// The garbage rows that each kind of clear sends. Each array is indexed by lines cleared. Its
/// first entry must be 0, and its last is for five lines or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct AttackRows {
    /// Rows for a clear without a spin.
    pub lines: [u8; 6],
    /// Rows for a clear with a mini spin.
    pub mini: [u8; 6],
    /// Rows for a clear with a full spin.
    pub spin: [u8; 6],
    /// Extra rows for a back-to-back clear.
    pub back_to_back: u8,
}

impl AttackRows {
    /// A single, double, triple and tetris send 0, 1, 2 and 4 rows.
    pub const LINES: Self = {
        let lines = [0, 0, 1, 2, 4, 4];
        Self { lines, mini: lines, spin: lines, back_to_back: 0 }
    };

    /// Like `LINES`, but a full spin sends two rows per line, up to 6, and back-to-back adds one.
    pub const GUIDELINE: Self = Self { spin: [0, 2, 4, 6, 6, 6], back_to_back: 1, ..Self::LINES };

    /// Like `GUIDELINE`, but a full spin that clears four lines sends 10 rows.
    pub const LEAGUE: Self = Self { spin: [0, 2, 4, 6, 10, 10], ..Self::GUIDELINE };

    pub(super) const NEEDS_LINES: &str = "must send 0 for a lock that clears no lines";

    pub(super) const fn sends_without_lines(&self) -> bool {
        self.lines[0] | self.mini[0] | self.spin[0] != 0
    }
}

/// The garbage rows added for combo 0, 1, 2 and so on. Longer combos use the last entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ComboTable(pub(crate) List<u8, 32>);

impl ComboTable {
    /// Combos add nothing.
    pub const NONE: Self = Self::new(&[0]).unwrap();
    /// 0 0 1 1 2 2 3 3 4 4 4 5.
    pub const CLASSIC: Self = Self::new(&[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5]).unwrap();
    /// 0 0 1 1 2 2 2 3 3 3 3 3 3 4, as in Tetris Effect.
    pub const EFFECT: Self = Self::new(&[0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4]).unwrap();
    /// 0 1 1 2 2 3 3 4 4 4 5, as in Tetris 99.
    pub const NINETY_NINE: Self = Self::new(&[0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5]).unwrap();

    /// A table of your own. `None` unless there are 1 to 32 entries.
    pub const fn new(rows: &[u8]) -> Option<Self> {
        let mut list = List::empty(0);
        if !rows.is_empty() && list.extend(rows) { Some(Self(list)) } else { None }
    }

    /// The rows added for this combo.
    #[inline]
    pub fn rows(&self, combo: u16) -> u8 {
        self.0.get(usize::from(combo)).or(self.0.last()).map_or(0, |&rows| rows)
    }
}

impl Attack {
    /// Whether a [`Streak`](crate::Streak) counts its back-to-back clears.
    #[inline]
    pub const fn counts_charge(&self) -> bool {
        self.charging || self.surge_from > 0
    }

    /// The surge rows sent by breaking a back-to-back chain with this charge, before any growth.
    #[inline]
    pub const fn surge_for(&self, charge: u16) -> u16 {
        if self.surge_from > 0 && charge >= self.surge_from as u16 { charge } else { 0 }
    }
}

/// In each method, `ticks` is the game's time at the lock, which matters if attack grows.
impl Rules {
    /// The garbage rows that a lock earns, before cancelling. They depend on the outcome's lines,
    /// spin, back-to-back, combo, perfect clear and surge, and on whether it clears garbage.
    #[inline]
    pub fn attack_for(&self, lock: &Outcome, ticks: u64) -> u16 {
        if lock.lines == 0 {
            return 0;
        }
        let attack = &self.attack;
        let by_lines = match lock.spin {
            Spin::None => &attack.table.lines,
            Spin::Mini => &attack.table.mini,
            Spin::Full => &attack.table.spin,
        };
        let back_to_back = if lock.back_to_back { attack.table.back_to_back } else { 0 };
        let clear = u16::from(by_lines[usize::from(lock.lines.min(5))]) + u16::from(back_to_back);
        let combo = u16::from(attack.combos.rows(lock.combo));
        let rows = if attack.multiplied_combos {
            let mut minimums =
                COMBO_MINIMUMS.iter().take(usize::from(lock.combo.saturating_sub(1)));
            let least = minimums.next_back().map_or(0, |&least| least.into());
            let multiplied = u64::from(clear) * (4 + u64::from(lock.combo)) * 2500;
            self.grown_fraction(multiplied.max(least) + u64::from(combo) * 10_000, ticks)
        } else {
            self.grown(clear + combo, ticks)
        };
        let has_bonus = lock.clears_garbage && (lock.lines >= 4 || lock.spin != Spin::None);
        let bonus = if has_bonus { attack.garbage_bonus.into() } else { 0 };
        let extras = self.perfect_clear_rows(lock, ticks).saturating_add(bonus);
        rows.saturating_add(extras).saturating_add(lock.surge)
    }

    /// Splits a lock's [`attack`](Outcome::attack) into packets, and returns the rows in each. A
    /// packet is a group of garbage rows that share a hole.
    ///
    /// Any surge comes first, split into three packets, then the clear itself, and then the
    /// perfect-clear bonus if the rules send it separately.
    pub fn packets(&self, lock: &Outcome, ticks: u64) -> impl Iterator<Item = u16> + use<> {
        let surge = lock.surge.min(lock.attack);
        let third = surge / 3 + u16::from(surge % 3 == 2);
        let is_separate = self.attack.separate_perfect_clear;
        let perfect = if is_separate { self.perfect_clear_rows(lock, ticks) } else { 0 };
        let perfect = (lock.attack - surge).min(perfect);
        let all = [third, third, surge - 2 * third, lock.attack - surge - perfect, perfect];
        all.into_iter().filter(|&rows| rows > 0)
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
    /// assert!(rules.packets(&lock, 0).eq([3, 3, 2, 1]));
    /// assert!(rules.packets_sent(&lock, 0).eq([2, 2, 1]));
    /// ```
    pub fn packets_sent(&self, lock: &Outcome, ticks: u64) -> impl Iterator<Item = u16> + use<> {
        let mut to_cancel = lock.attack.saturating_sub(lock.sent);
        self.packets(lock, ticks).filter_map(move |rows| {
            let cancelled = rows.min(to_cancel);
            to_cancel -= cancelled;
            (rows > cancelled).then_some(rows - cancelled)
        })
    }

    #[inline]
    fn perfect_clear_rows(&self, lock: &Outcome, ticks: u64) -> u16 {
        if lock.perfect_clear { self.grown(self.attack.perfect_clear.into(), ticks) } else { 0 }
    }

    /// `rows` times the multiplier of [`Attack::growth`], rounded down.
    #[inline]
    pub(crate) fn grown(&self, rows: u16, ticks: u64) -> u16 {
        match self.attack.growth.per_second {
            0 => rows,
            _ => self.grown_fraction(u64::from(rows) * 10_000, ticks),
        }
    }

    fn grown_fraction(&self, ten_thousandths: u64, ticks: u64) -> u16 {
        let millionths = self.attack.growth.millionths(self.tick_rate, ticks) + 1_000_000;
        let rows = ten_thousandths.saturating_mul(millionths) / 10_000_000_000;
        u16::try_from(rows).unwrap_or(u16::MAX)
    }
}

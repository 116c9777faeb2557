//! Attack: how many garbage rows a line clear sends.

use super::{Rules, Versus};
use crate::{Outcome, Spin};

/// How garbage is sent and received. An attack first cancels the player's own queued garbage, and
/// only the rest is sent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Attack {
    /// Garbage rows for the line clear itself.
    pub table: AttackTable,
    /// Rows added for a combo.
    pub combos: ComboTable,
    /// Rows added for a perfect clear.
    pub perfect_clear: u8,
    /// How many ticks incoming garbage waits in the queue before it can rise.
    pub garbage_wait: u16,
    /// The most garbage rows that can rise after one piece locks, 1 to 64.
    pub garbage_cap: u8,
}

/// A built-in table of the garbage rows that a line clear sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum AttackTable {
    /// A single, double, triple and tetris send 0, 1, 2 and 4 rows.
    Lines,
    /// Like `Lines`, but a full T-spin sends two rows per line, up to 6, and back-to-back adds one
    /// row.
    Guideline,
    /// Like `Guideline`, but a full spin that clears four lines sends 10 rows.
    League,
}

/// A built-in table of the garbage rows added for combo 0, 1, 2 and so on. Longer combos use the
/// last entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum ComboTable {
    /// Combos add nothing.
    None,
    /// 0 0 1 1 2 2 3 3 4 4 4 5.
    Classic,
    /// 0 0 1 1 2 2 2 3 3 3 3 3 3 4, as in Tetris Effect.
    Effect,
    /// 0 1 1 2 2 3 3 4 4 4 5, as in Tetris 99.
    NinetyNine,
}

/// The garbage rows that each kind of clear sends. Each array is indexed by lines cleared, 0 to 4,
/// and its first entry must be 0.
///
/// Start from one of the constants, and give the result to
/// [`TablesBuilder::attack`](super::TablesBuilder::attack).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct AttackRows {
    /// Rows for a clear without a spin.
    pub lines: [u8; 5],
    /// Rows for a clear with a mini spin.
    pub mini: [u8; 5],
    /// Rows for a clear with a full spin.
    pub spin: [u8; 5],
    /// Extra rows for a back-to-back clear.
    pub back_to_back: u8,
}

impl AttackRows {
    /// The values of [`AttackTable::Lines`].
    pub const LINES: Self = {
        let lines = [0, 0, 1, 2, 4];
        Self { lines, mini: lines, spin: lines, back_to_back: 0 }
    };

    /// The values of [`AttackTable::Guideline`].
    pub const GUIDELINE: Self = Self { spin: [0, 2, 4, 6, 6], back_to_back: 1, ..Self::LINES };

    /// The values of [`AttackTable::League`].
    pub const LEAGUE: Self = Self { spin: [0, 2, 4, 6, 10], ..Self::GUIDELINE };
}

impl Attack {
    /// The garbage rows that a lock earns under the built-in tables that `self` selects. To include
    /// custom tables and the [`Versus`] rules, use [`Rules::attack_for`].
    #[inline]
    pub fn rows_for(&self, outcome: &Outcome) -> u16 {
        self.rows_by(self.built_in_rows(), self.built_in_combos(), &Versus::NONE, outcome)
    }

    #[inline]
    fn rows_by(
        &self,
        table: &AttackRows,
        combos: &[u8],
        versus: &Versus,
        outcome: &Outcome,
    ) -> u16 {
        if outcome.lines == 0 {
            return 0;
        }
        let by_lines = match outcome.spin {
            Spin::None => &table.lines,
            Spin::Mini => &table.mini,
            Spin::Full => &table.spin,
        };
        let clear = by_lines[usize::from(outcome.lines.min(4))];
        let back_to_back = if outcome.back_to_back { table.back_to_back } else { 0 };
        let combo =
            combos.get(usize::from(outcome.combo)).or(combos.last()).map_or(0, |&rows| rows);
        let perfect = if outcome.perfect_clear { self.perfect_clear } else { 0 };
        let clear = versus.adjusted(u16::from(clear) + u16::from(back_to_back), outcome);
        clear.saturating_add(u16::from(combo) + u16::from(perfect)).saturating_add(outcome.surge)
    }

    #[inline]
    fn built_in_rows(&self) -> &'static AttackRows {
        match self.table {
            AttackTable::Lines => &AttackRows::LINES,
            AttackTable::Guideline => &AttackRows::GUIDELINE,
            AttackTable::League => &AttackRows::LEAGUE,
        }
    }

    #[inline]
    fn built_in_combos(&self) -> &'static [u8] {
        match self.combos {
            ComboTable::None => &[0],
            ComboTable::Classic => &[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
            ComboTable::Effect => &[0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4],
            ComboTable::NinetyNine => &[0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
        }
    }
}

impl Rules {
    /// The garbage rows that a lock earns, before cancelling. They depend on the outcome's lines,
    /// spin, back-to-back, combo, perfect clear and surge, and on whether it clears garbage.
    #[inline]
    pub fn attack_for(&self, outcome: &Outcome) -> u16 {
        self.attack.rows_by(self.attack_rows(), self.combo_rows(), &self.versus, outcome)
    }

    /// The attack table in effect: the custom table if there is one, otherwise the selected
    /// built-in table.
    #[inline]
    pub fn attack_rows(&self) -> &AttackRows {
        let own = self.tables().and_then(|tables| tables.attack.as_ref());
        own.unwrap_or(self.attack.built_in_rows())
    }

    #[inline]
    pub(super) fn combo_rows(&self) -> &[u8] {
        match self.tables() {
            Some(tables) if !tables.combos.is_empty() => &tables.combos,
            _ => self.attack.built_in_combos(),
        }
    }
}

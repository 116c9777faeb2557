//! Rules on the garbage that a clear sends.

use super::{Rules, Versus};
use crate::{Outcome, Spin};

/// How garbage is sent and received. Attack cancels queued garbage before any is sent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Attack {
    /// Rows for the clear itself.
    pub table: AttackTable,
    /// Rows added for a combo.
    pub combos: ComboTable,
    /// Rows added for a perfect clear.
    pub perfect_clear: u8,
    /// Ticks for which garbage must have been queued before it can rise.
    pub garbage_wait: u16,
    /// The most rows that rise on one lock, 1 to 64.
    pub garbage_cap: u8,
}

/// Rows sent for a clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum AttackTable {
    /// 0, 1, 2 and 4 for one to four lines.
    Lines,
    /// As `Lines`, with two a line for a full T-spin and one more for back-to-back.
    Guideline,
    /// As `Guideline`, with 10 for four lines by a full spin.
    League,
}

/// Rows added for combo 0, 1, 2 and so on. The last entry repeats.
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

/// Rows sent for a clear. Each list is for 0 to 4 lines, and its first entry must be 0.
///
/// Start from one of the constants, and give the result to
/// [`TablesBuilder::attack`](super::TablesBuilder::attack).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct AttackRows {
    /// Without a spin.
    pub lines: [u8; 5],
    /// With a mini spin.
    pub mini: [u8; 5],
    /// With a full spin.
    pub spin: [u8; 5],
    /// Added for a back-to-back clear.
    pub back_to_back: u8,
}

impl AttackRows {
    /// Those of [`AttackTable::Lines`].
    pub const LINES: Self = {
        let lines = [0, 0, 1, 2, 4];
        Self { lines, mini: lines, spin: lines, back_to_back: 0 }
    };

    /// Those of [`AttackTable::Guideline`].
    pub const GUIDELINE: Self = Self { spin: [0, 2, 4, 6, 6], back_to_back: 1, ..Self::LINES };

    /// Those of [`AttackTable::League`].
    pub const LEAGUE: Self = Self { spin: [0, 2, 4, 6, 10], ..Self::GUIDELINE };
}

impl Attack {
    /// The rows that a lock earns under the built-in tables that are named here.
    /// [`Rules::attack_for`] also knows the rules' own tables, and their [`Versus`].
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
    /// The rows that a lock earns, from its lines, spin, back-to-back, combo, perfect clear, surge
    /// and whether it clears garbage.
    #[inline]
    pub fn attack_for(&self, outcome: &Outcome) -> u16 {
        self.attack.rows_by(self.attack_rows(), self.combo_rows(), &self.versus, outcome)
    }

    /// The rows sent for a clear: the rules' own table, or else the built-in one that they name.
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

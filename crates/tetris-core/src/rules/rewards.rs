//! Rules on what a clear is worth: points and attack.

use crate::{Outcome, Spin};

/// How points are scored: by a system, and on top of it by the piece and by the row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Scoring {
    /// The formula for clears and drops.
    pub system: ScoreSystem,
    /// Points for each piece locked.
    pub per_piece: u16,
    /// Points for each row cleared.
    pub per_row: u16,
}

/// The formula for clears and drops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum ScoreSystem {
    /// None.
    None,
    /// Clears, spins, back-to-back, combos and perfect clears times the level, and drops by the row.
    Guideline,
    /// 40, 100, 300 or 1,200 times one more than the level, and the last soft drop; up to 999,999.
    Nes,
    /// TGM's product of level, lines, combo and bravo.
    Tgm,
}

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
}

/// Rows added for combo 0, 1, 2 and so on. The last entry repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum ComboTable {
    /// None.
    None,
    /// 0 0 1 1 2 2 3 3 4 4 4 5.
    Classic,
    /// 0 0 1 1 2 2 2 3 3 3 3 3 3 4, as in Tetris Effect.
    Effect,
    /// 0 1 1 2 2 3 3 4 4 4 5, as in Tetris 99.
    NinetyNine,
}

impl Attack {
    /// The rows that a lock earns, from its lines, spin, back-to-back, combo and perfect clear.
    #[inline]
    pub fn rows_for(&self, outcome: &Outcome) -> u16 {
        if outcome.lines == 0 {
            return 0;
        }
        let lines = outcome.lines.min(4);
        let plain = if lines == 4 { 4 } else { lines - 1 };
        let clear = match self.table {
            AttackTable::Lines => plain,
            AttackTable::Guideline => {
                let base = if outcome.spin == Spin::Full { 2 * lines.min(3) } else { plain };
                base + u8::from(outcome.back_to_back)
            }
        };
        let combos: &[u8] = match self.combos {
            ComboTable::None => &[0],
            ComboTable::Classic => &[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
            ComboTable::Effect => &[0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4],
            ComboTable::NinetyNine => &[0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
        };
        let combo = combos[usize::from(outcome.combo).min(combos.len() - 1)];
        let perfect = if outcome.perfect_clear { self.perfect_clear } else { 0 };
        u16::from(clear + combo) + u16::from(perfect)
    }
}

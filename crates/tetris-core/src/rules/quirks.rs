//! Behaviour that is known to be wrong, but that stored games were played with.

use super::points::Formula;
use super::{LevelSystem, Reading, Rules};

/// All are off in every preset. Only a stored game turns one on, or a rules file that names it.
/// "Corrections" in `docs/rules.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Quirks {
    pub clear_is_timed_from_lock: bool,
    pub level_rises_by_formula: bool,
    pub gravity_lock_pays_every_row: bool,
    pub stick_has_diagonals: bool,
    pub lock_by_soft_drop_is_unpaid: bool,
    pub opener_counts_every_packet: bool,
}

impl Quirks {
    pub const NONE: Self = Self {
        clear_is_timed_from_lock: false,
        level_rises_by_formula: false,
        gravity_lock_pays_every_row: false,
        stick_has_diagonals: false,
        lock_by_soft_drop_is_unpaid: false,
        opener_counts_every_packet: false,
    };
}

impl Rules {
    /// These rules with every [correction](crate::rules#stored-games) made. Only rules that were
    /// read from a file can lack one.
    #[must_use]
    pub const fn corrected(self) -> Self {
        Self { quirks: Quirks::NONE, ..self }
    }

    /// Turns off the quirks of rules that are not in use, so that rules which play alike are equal.
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only stored rules have quirks"))]
    pub(crate) fn drop_idle_quirks(&mut self) {
        let (quirks, formula) = (&mut self.quirks, self.scoring.system.formula());
        quirks.clear_is_timed_from_lock &= self.delays.clear.usual().is_none();
        quirks.level_rises_by_formula &= self.levels.system == LevelSystem::Nes;
        quirks.gravity_lock_pays_every_row &= formula == Formula::Nes;
        quirks.stick_has_diagonals &= self.controls.reading == Reading::Arcade;
        quirks.lock_by_soft_drop_is_unpaid &= formula == Formula::Tgm;
        quirks.opener_counts_every_packet &= self.attack.opener_pieces > 0;
    }
}

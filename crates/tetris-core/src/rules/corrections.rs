//! Switches for rules that were corrected after they were released.

/// Fixes to rules that have already been released. Each fix is a switch that is off by default, so
/// a replay or rules file written before the fix still plays the same.
///
/// Each preset turns on all the corrections that apply to it. A switch does nothing unless the rule
/// that it corrects is in use. When you copy a rule from a preset, copy the preset's corrections
/// too:
///
/// ```
/// use tetris_core::Rules;
///
/// let (nes, mut rules) = (Rules::nes(), Rules::guideline());
/// rules.levels = nes.levels;
/// rules.corrections = nes.corrections;
/// assert!(rules.corrections.nes_level_rise);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Corrections {
    /// [`ClearDelay::FiveSteps`](super::ClearDelay) counts its steps from the end of the entry
    /// delay, as the NES does. When off, it counts from the lock, and can be wrong by two ticks.
    pub nes_clear_timing: bool,
    /// [`LevelSystem::Nes`](super::LevelSystem) decides when to level up by comparing the level
    /// with the decimal digits of the line count, as the NES does. When off, games that start at
    /// level 26 or above level up too late.
    pub nes_level_rise: bool,
    /// [`ScoreSystem::Nes`](super::ScoreSystem) awards one point less for a soft drop when gravity
    /// locks the piece between two soft-drop steps, as the NES does from level 29.
    pub nes_drop_points: bool,
}

impl Corrections {
    /// No corrections: every rule behaves as first released.
    pub const NONE: Self =
        Self { nes_clear_timing: false, nes_level_rise: false, nes_drop_points: false };

    pub(super) const NES: Self =
        Self { nes_clear_timing: true, nes_level_rise: true, nes_drop_points: true };
}

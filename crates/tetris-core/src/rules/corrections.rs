//! Switches for rules that were corrected after they were released.

/// Corrections to released rules. Each is a switch, so that a replay or rules file from before the
/// correction, which does not mention it, still plays as it did.
///
/// A preset turns on all that concern it. A switch does nothing unless the rule that it corrects
/// is in use. To borrow a rule from a preset, take its corrections too:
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
    /// delay, as the console does. Without this it counts from the lock, and can be two ticks off.
    pub nes_clear_timing: bool,
    /// [`LevelSystem::Nes`](super::LevelSystem) compares the level with the digits of the line
    /// count, as the console does. Without this, start levels from 26 rise too late.
    pub nes_level_rise: bool,
    /// [`ScoreSystem::Nes`](super::ScoreSystem) pays a point less for a soft drop when gravity
    /// locks the piece between two of its steps, as the console does from level 29.
    pub nes_drop_points: bool,
}

impl Corrections {
    /// Every rule as it was first released.
    pub const NONE: Self =
        Self { nes_clear_timing: false, nes_level_rise: false, nes_drop_points: false };

    pub(super) const NES: Self =
        Self { nes_clear_timing: true, nes_level_rise: true, nes_drop_points: true };
}

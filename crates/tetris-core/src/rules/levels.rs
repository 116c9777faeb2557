//! Rules on how the level rises.

use core::ops::RangeInclusive;

use super::Rules;

/// How the level rises.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Levels {
    /// What raises the level.
    pub system: LevelSystem,
    /// The starting level. It must be 0 for `None`, 1 to 999 for `Guideline`, at most 255 for
    /// `Nes`, and at most 998 for `Tgm`.
    pub start: u32,
    /// Whether the score earns TGM's [grades](crate::Grade).
    pub grades: bool,
}

/// What raises the level. Where a variant says ten lines, [`Rules::lines_per_level`] sets the
/// number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum LevelSystem {
    /// There are no levels: the level is always 0.
    None,
    /// The level is 1, plus one for every ten lines cleared, but it never goes down from where it
    /// starts.
    Guideline,
    /// The level rises every ten lines. The lines needed for the first rise depend on the starting
    /// level.
    Nes,
    /// The level rises by one for each piece and each cleared line, up to 999. At levels 99, 199
    /// and so on, and at 998, only a line clear raises it.
    Tgm,
}

const LAST_TGM_LEVEL: u32 = 999;

impl LevelSystem {
    /// The highest level that this system can reach.
    pub(crate) fn last_level(self) -> u32 {
        match self {
            Self::None => 0,
            Self::Guideline | Self::Nes => u32::MAX,
            Self::Tgm => LAST_TGM_LEVEL,
        }
    }
}

impl Levels {
    /// The levels that a game can be at.
    pub(crate) fn range(&self) -> RangeInclusive<u32> {
        self.start..=self.system.last_level()
    }

    /// Whether the level rises from `level` when the next piece spawns after a lock.
    #[inline]
    pub(crate) fn rises_on_entry(&self, level: u32) -> bool {
        self.system == LevelSystem::Tgm && level % 100 != 99 && level != LAST_TGM_LEVEL - 1
    }
}

impl Rules {
    /// The level after a clear of `cleared` rows that brought the total to `lines`.
    #[inline]
    pub fn level_after_clear(&self, level: u32, cleared: u8, lines: u32) -> u32 {
        let (start, per_level) = (self.levels.start, u32::from(self.lines_per_level).max(1));
        let levels_in = |lines| lines / per_level;
        match self.levels.system {
            LevelSystem::None => 0,
            LevelSystem::Guideline => level.max(levels_in(lines).saturating_add(1)),
            LevelSystem::Nes if !self.quirks.level_rises_by_formula => {
                let passed = levels_in(lines - u32::from(cleared))..levels_in(lines);
                passed.fold(level, |level, tens| {
                    level.saturating_add(nes_rises(level, tens + 1).into())
                })
            }
            LevelSystem::Nes => {
                let first_rise = (start + 1).min(start.saturating_sub(5).max(10));
                let beyond = levels_in(lines).checked_sub(first_rise);
                beyond.map_or(start, |beyond| beyond.saturating_add(start + 1)).max(level)
            }
            LevelSystem::Tgm => (level + u32::from(cleared)).min(LAST_TGM_LEVEL),
        }
    }
}

/// Whether the NES levels up from `level` when the line count reaches `tens * 10`.
///
/// The NES stores the line count in binary-coded decimal, but reads the hundreds and tens digits as
/// one binary byte: 130 lines become 0x13, which is 19. The level rises if the level minus that
/// byte is negative as an `i8`.
fn nes_rises(level: u32, tens: u32) -> bool {
    let digits = (tens / 10 % 16 * 16 + tens % 10) as u8;
    (level as u8).wrapping_sub(digits).cast_signed() < 0
}

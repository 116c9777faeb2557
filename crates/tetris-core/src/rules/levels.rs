//! Rules on how the level rises.

use super::Rules;

/// How the level rises.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct Levels {
    /// What raises it.
    pub system: LevelSystem,
    /// The level to start at: 0 with no levels, 1 to 999 for `Guideline`, up to 255 for `Nes` and
    /// up to 998 for `Tgm`.
    pub start: u32,
    /// Whether the score earns TGM's [grades](crate::Grade).
    pub grades: bool,
}

/// What raises the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum LevelSystem {
    /// Nothing: it is always 0.
    None,
    /// It is one more than a tenth of the lines, or the start level if that is greater.
    Guideline,
    /// Every ten lines, after a first step that depends on the start level.
    Nes,
    /// Every piece and every line, up to 999. From 99, 199 and so on, and from 998, only a line.
    Tgm,
}

pub(crate) const LAST_TGM_LEVEL: u32 = 999;

impl Levels {
    /// Whether a piece that enters after a lock raises this level.
    #[inline]
    pub(crate) fn rises_on_entry(&self, level: u32) -> bool {
        self.system == LevelSystem::Tgm && level % 100 != 99 && level != LAST_TGM_LEVEL - 1
    }
}

impl Rules {
    /// The level after a clear of `cleared` rows that brought the total to `lines`.
    #[inline]
    pub(crate) fn level_after_clear(&self, level: u32, cleared: u8, lines: u32) -> u32 {
        let start = self.levels.start;
        match self.levels.system {
            LevelSystem::None => 0,
            LevelSystem::Guideline => start.max(1 + lines / 10),
            LevelSystem::Nes if self.corrections.nes_level_rise => {
                let tens_passed = (lines - u32::from(cleared)) / 10 + 1..lines / 10 + 1;
                tens_passed.fold(level, |level, tens| level + u32::from(nes_rises(level, tens)))
            }
            LevelSystem::Nes => {
                let first_rise = (10 * start + 10).min((10 * start).saturating_sub(50).max(100));
                lines.checked_sub(first_rise).map_or(start, |beyond| start + 1 + beyond / 10)
            }
            LevelSystem::Tgm => (level + u32::from(cleared)).min(LAST_TGM_LEVEL),
        }
    }
}

/// Whether the console raises this level when the line count reaches `tens` times ten.
///
/// It keeps the count as decimal digits, four bits each, and reads the hundreds and tens digits as
/// one binary byte: 130 lines become 0x13, which is 19. The level rises if the level minus that
/// byte is negative in eight bits.
fn nes_rises(level: u32, tens: u32) -> bool {
    let digits = (tens / 10 * 16 + tens % 10) as u8;
    (level as u8).wrapping_sub(digits).cast_signed() < 0
}

//! Rules on scoring.

use super::{Outcome, Rules};
use crate::custom::Custom;
use crate::piece::Spin;

/// How points are scored: a scoring system, plus flat bonuses per piece and per cleared row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
#[repr(u8)]
#[non_exhaustive]
pub enum ScoreSystem {
    /// No points for clears or drops.
    None,
    /// Guideline scoring. Points for clears, spins, back-to-back, combos and perfect clears are
    /// multiplied by the level. Soft and hard drops score per row.
    Guideline,
    /// NES scoring. One to four lines score 40, 100, 300 or 1,200 times `level + 1`, and the soft
    /// drop that locks a piece scores a point per row. By default the score stops at 999,999.
    Nes,
    /// TGM's formula, which multiplies factors for the level, the lines, the combo and a perfect
    /// clear ("bravo").
    Tgm,
    /// Your own points, from [`Rules::with_tables`]. The system that they replaced still says how
    /// the level multiplies them, and how drops score.
    #[non_exhaustive]
    Own(Custom<Points>, Formula),
}

/// The built-in choices of [`ScoreSystem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Formula {
    None,
    Guideline,
    Nes,
    Tgm,
}

impl ScoreSystem {
    /// This system if it is built in, and otherwise the one that your own points replaced.
    pub const fn built_in(&self) -> Self {
        self.formula().system()
    }

    /// Whether `self.formula()` is `formula`. This compiles to two tests, and that to a jump table.
    #[inline(always)]
    pub(crate) fn has(&self, formula: Formula) -> bool {
        core::mem::discriminant(self) == core::mem::discriminant(&formula.system())
            || matches!(self, Self::Own(_, own) if *own == formula)
    }

    #[inline(always)]
    pub(crate) const fn formula(&self) -> Formula {
        match self {
            Self::None => Formula::None,
            Self::Guideline => Formula::Guideline,
            Self::Nes => Formula::Nes,
            Self::Tgm => Formula::Tgm,
            Self::Own(_, formula) => *formula,
        }
    }
}

impl Formula {
    pub(crate) const fn system(self) -> ScoreSystem {
        match self {
            Self::None => ScoreSystem::None,
            Self::Guideline => ScoreSystem::Guideline,
            Self::Nes => ScoreSystem::Nes,
            Self::Tgm => ScoreSystem::Tgm,
        }
    }
}

/// The maximum score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum ScoreCap {
    /// 999,999 under [`ScoreSystem::Nes`], and no cap under the others.
    Usual,
    /// No cap.
    None,
    /// This many points.
    At(u32),
}

/// The points for locking a piece, before the level multiplier. Each array is indexed by lines
/// cleared, and its last entry is for five or more.
///
/// Start from one of the constants, and give the result to
/// [`TablesBuilder::points`](super::TablesBuilder::points).
///
/// ```
/// use tetris_core::rules::{Points, Tables};
///
/// static SQUARES: Tables = {
///     let mut points = Points::NONE.with_lines([0, 1, 4, 9, 16]);
///     points.combo = 2;
///     Tables::builder().points(points).build()
/// };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Points {
    /// Points without a spin.
    pub lines: [u32; 6],
    /// Points with a mini spin.
    pub mini: [u32; 6],
    /// Points with a full spin.
    pub spin: [u32; 6],
    /// The bonus for a back-to-back clear, as a percentage of the clear's `lines`, `mini` or `spin`
    /// points.
    pub back_to_back_percent: u16,
    /// Added for each step of a combo.
    pub combo: u32,
    /// Added for a perfect clear. The first entry must be 0.
    pub perfect_clear: [u32; 6],
    /// Added on top of `perfect_clear` if the perfect clear is a back-to-back tetris.
    pub back_to_back_perfect_clear: u32,
}

impl Points {
    /// A table of all zeros.
    pub const NONE: Self = Self {
        lines: [0; 6],
        mini: [0; 6],
        spin: [0; 6],
        back_to_back_percent: 0,
        combo: 0,
        perfect_clear: [0; 6],
        back_to_back_perfect_clear: 0,
    };

    /// The points of [`ScoreSystem::Guideline`].
    // The last entries are more lines than a tetromino or such a T-spin can clear. They apply when
    // the board starts with full rows.
    pub const GUIDELINE: Self = Self {
        lines: [0, 100, 300, 500, 800, 800],
        mini: [100, 200, 400, 500, 800, 800],
        spin: [400, 800, 1200, 1600, 1600, 1600],
        back_to_back_percent: 50,
        combo: 50,
        perfect_clear: [0, 800, 1200, 1800, 2000, 2000],
        back_to_back_perfect_clear: 1200,
    };

    /// The points of [`ScoreSystem::Nes`].
    pub const NES: Self = Self::NONE.with_lines([0, 40, 100, 300, 1200]);

    /// Sets the points for clearing 0 to 4 lines, or 0 to 5, the same with or without a spin. Larger
    /// clears score as the last entry does.
    #[must_use]
    pub const fn with_lines<const N: usize>(self, lines: [u32; N]) -> Self {
        const { assert!(N == 5 || N == 6, "give the points for 0 to 4 lines, or for 0 to 5") };
        let lines = [lines[0], lines[1], lines[2], lines[3], lines[4], lines[N - 1]];
        Self { lines, mini: lines, spin: lines, ..self }
    }

    #[inline]
    fn for_lock(&self, outcome: &Outcome) -> u64 {
        let lines = usize::from(outcome.lines.min(5));
        let clear = u64::from(match outcome.spin {
            Spin::None => self.lines[lines],
            Spin::Mini => self.mini[lines],
            Spin::Full => self.spin[lines],
        });
        if lines == 0 {
            return clear;
        }
        let mut points = clear + u64::from(self.combo) * u64::from(outcome.combo);
        if outcome.back_to_back {
            points += clear * u64::from(self.back_to_back_percent) / 100;
        }
        if outcome.perfect_clear {
            points += u64::from(self.perfect_clear[lines]);
            if outcome.back_to_back && lines >= 4 {
                points += u64::from(self.back_to_back_perfect_clear);
            }
        }
        points
    }
}

impl Rules {
    /// The scoring system's table of points. `None` under [`ScoreSystem::Tgm`], which uses a formula
    /// instead.
    #[inline]
    pub fn points(&self) -> Option<&Points> {
        Some(match &self.scoring.system {
            ScoreSystem::None => &Points::NONE,
            ScoreSystem::Guideline => &Points::GUIDELINE,
            ScoreSystem::Nes => &Points::NES,
            ScoreSystem::Tgm => return None,
            ScoreSystem::Own(points, _) => points,
        })
    }

    /// The points that the [`points`](Self::points) table gives for a lock, before the level
    /// multiplier.
    #[inline(always)]
    pub(crate) fn table_points(&self, outcome: &Outcome) -> u64 {
        // This check lets the compiler leave the table out of firmware that has no scoring.
        let has_none = matches!(self.scoring.system, ScoreSystem::None);
        if has_none { 0 } else { self.points().map_or(0, |points| points.for_lock(outcome)) }
    }

    /// Whether a lock with no clear, spin or soft drop might score.
    #[inline(always)]
    pub(crate) fn scores_plain_locks(&self) -> bool {
        self.scoring.per_piece > 0
            || matches!(&self.scoring.system, ScoreSystem::Own(points, _) if points.lines[0] > 0)
    }

    /// The maximum score under [`score_cap`](Self::score_cap).
    #[inline]
    pub(crate) fn max_points(&self) -> u64 {
        match self.score_cap {
            ScoreCap::Usual if self.scoring.system.has(Formula::Nes) => 999_999,
            ScoreCap::Usual | ScoreCap::None => u64::MAX,
            ScoreCap::At(points) => points.into(),
        }
    }
}

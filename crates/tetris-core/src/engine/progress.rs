//! A game's score, level and other counters, and how each lock updates them.

use crate::board::rows_below;
use crate::piece::Spin;
use crate::rules::{Formula, Goal, Outcome, Rules, ScoreCap};
use crate::sim::{Exchange, Streak};
use crate::stats::Grade;

/// The requirements for the Grand Master grade, as `(level, score, seconds)`. The player must reach
/// each level with at least that score and within that time.
const CHECKPOINTS: [(u32, u64, u32); 3] =
    [(300, 12_000, 255), (500, 40_000, 450), (999, 126_000, 810)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Progress {
    pub ticks: u64,
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    pub pieces: u32,
    pub attack: u32,
    pub streak: Streak,
    /// TGM's combo multiplier for the score, which grows with the size of each clear.
    pub multiplier: u16,
    pub checkpoints_passed: u8,
    /// How many rows at the bottom of the stack are garbage. Counted only in a dig or a cheese
    /// race.
    pub rows_to_dig: u8,
}

impl Progress {
    pub fn new(rules: &Rules) -> Self {
        Self {
            ticks: 0,
            score: 0,
            lines: 0,
            level: rules.levels.start,
            pieces: 0,
            attack: 0,
            streak: Streak::default(),
            multiplier: 1,
            checkpoints_passed: 0,
            rows_to_dig: 0,
        }
    }

    #[inline(always)]
    pub fn exchange(&self, garbage_queued: u32, opener_rows_sent: u32) -> Exchange {
        let Self { streak, pieces, ticks, .. } = *self;
        Exchange { streak, garbage_queued, opener_rows_sent, pieces, ticks }
    }

    /// Updates the score, the lines and the level for a lock, and fills in its points.
    #[inline(always)]
    pub fn count_lock(&mut self, rules: &Rules, outcome: &mut Outcome, soft_rows: u8) {
        let level_before = self.level;
        if outcome.row_mask == 0 {
            self.multiplier = 1;
            // Fast path: most locks have no clear, spin or soft drop, and score nothing.
            if outcome.spin == Spin::None && soft_rows == 0 && !rules.scores_plain_locks() {
                return;
            }
        } else {
            self.count_clear(rules, outcome);
        }

        let times = |level: u64| rules.table_points(outcome).saturating_mul(level);
        let points = match rules.scoring.system.formula() {
            Formula::None => times(1),
            Formula::Guideline => times(level_before.max(1).into()),
            Formula::Nes => times(u64::from(self.level) + 1).saturating_add(soft_rows.into()),
            Formula::Tgm => {
                let lines = u64::from(outcome.lines);
                let base = (u64::from(level_before) + lines).div_ceil(4) + u64::from(soft_rows);
                let bravo = if outcome.perfect_clear { 4 } else { 1 };
                base * lines * u64::from(self.multiplier) * bravo
            }
        };
        let by_row = u64::from(rules.scoring.per_row) * u64::from(outcome.lines);
        let points = points.saturating_add(u64::from(rules.scoring.per_piece) + by_row);
        outcome.points = u32::try_from(points).unwrap_or(u32::MAX);
        self.add_points(rules, points);
        if rules.levels.grades {
            self.pass_checkpoint(rules, level_before);
        }
    }

    #[inline]
    fn count_clear(&mut self, rules: &Rules, outcome: &Outcome) {
        self.multiplier = self.multiplier.saturating_add(2 * u16::from(outcome.lines) - 2);
        self.attack = self.attack.saturating_add(outcome.attack.into());
        self.count_rows(rules, outcome.lines, outcome.row_mask);
    }

    /// Counts `lines` cleared rows, whose mask is `rows`, towards the level and the goal.
    #[inline(always)]
    pub fn count_rows(&mut self, rules: &Rules, lines: u8, rows: u64) {
        self.lines = self.lines.saturating_add(lines.into());
        self.level = rules.level_after_clear(self.level, lines, self.lines);
        if self.rows_to_dig > 0 {
            self.rows_to_dig -= (rows & rows_below(self.rows_to_dig)).count_ones() as u8;
        }
    }

    /// Adds drop points, if the scoring system awards them as the piece falls instead of at the
    /// lock.
    #[inline]
    pub fn count_drop(&mut self, rules: &Rules, points: u8) {
        if rules.scoring.system.has(Formula::Guideline) {
            // Guideline scoring has no usual cap.
            let cap = if let ScoreCap::At(cap) = rules.score_cap { cap.into() } else { u64::MAX };
            self.score = self.score.saturating_add(points.into()).min(cap);
        }
    }

    #[inline(always)]
    pub fn add_points(&mut self, rules: &Rules, points: u64) {
        self.score = self.score.saturating_add(points).min(rules.max_points());
    }

    fn pass_checkpoint(&mut self, rules: &Rules, level_before: u32) {
        if let Some(&(level, score, seconds)) =
            CHECKPOINTS.get(usize::from(self.checkpoints_passed))
            && level_before < level
            && level <= self.level
            && self.score >= score
            && self.ticks <= rules.tick_rate.ticks_for_seconds(seconds)
        {
            self.checkpoints_passed += 1;
        }
    }

    pub fn grade(&self) -> Grade {
        if usize::from(self.checkpoints_passed) == CHECKPOINTS.len() {
            Grade::GRAND_MASTER
        } else {
            Grade::for_score(self.score)
        }
    }

    #[inline]
    pub fn has_reached(&self, rules: &Rules) -> bool {
        match rules.goal {
            Goal::None => false,
            Goal::Lines(lines) => self.lines >= lines,
            Goal::Level(level) => self.level >= level,
            Goal::Seconds(seconds) => self.ticks >= rules.tick_rate.ticks_for_seconds(seconds),
            Goal::Dig(_) | Goal::Cheese(_) => self.rows_to_dig == 0,
        }
    }
}

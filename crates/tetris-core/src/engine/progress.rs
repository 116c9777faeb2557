//! The running figures of a game, and what each lock adds to them.

use crate::board::rows_below;
use crate::rules::{Goal, ScoreSystem};
use crate::{Grade, Outcome, Rules, Spin};

const NES_SCORE_CAP: u64 = 999_999;

/// A Grand Master reaches each level with at least this score, within this many seconds.
const CHECKPOINTS: [(u32, u64, u32); 3] =
    [(300, 12_000, 255), (500, 40_000, 450), (999, 126_000, 810)];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub ticks: u64,
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    pub pieces: u32,
    pub attack: u32,
    pub clears_in_a_row: u16,
    /// TGM's combo, which grows with the size of each clear.
    pub multiplier: u16,
    pub back_to_back: bool,
    pub checkpoints_passed: u8,
    /// The bottom rows that are garbage. Counted only in a dig.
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
            clears_in_a_row: 0,
            multiplier: 1,
            back_to_back: false,
            checkpoints_passed: 0,
            rows_to_dig: 0,
        }
    }

    /// Counts a lock, and completes an outcome whose piece, spin, row mask and perfect clear are set.
    #[inline(always)]
    pub fn count_lock(&mut self, rules: &Rules, outcome: &mut Outcome, soft_rows: u8) {
        let level_before = self.level;
        self.pieces = self.pieces.saturating_add(1);
        if outcome.row_mask == 0 {
            (self.clears_in_a_row, self.multiplier) = (0, 1);
        } else {
            self.count_clear(rules, outcome);
        }

        let points = match rules.scoring.system {
            ScoreSystem::None => 0,
            ScoreSystem::Guideline => guideline_points(outcome) * u64::from(level_before.max(1)),
            ScoreSystem::Nes => {
                let clear = [0, 40, 100, 300, 1200][usize::from(outcome.lines.min(4))];
                clear * (u64::from(self.level) + 1) + u64::from(soft_rows)
            }
            ScoreSystem::Tgm => {
                let lines = u64::from(outcome.lines);
                let base = (u64::from(level_before) + lines).div_ceil(4) + u64::from(soft_rows);
                let bravo = if outcome.perfect_clear { 4 } else { 1 };
                base * lines * u64::from(self.multiplier) * bravo
            }
        };
        let by_row = u64::from(rules.scoring.per_row) * u64::from(outcome.lines);
        let points = points + u64::from(rules.scoring.per_piece) + by_row;
        outcome.points = u32::try_from(points).unwrap_or(u32::MAX);
        self.score = self.score.saturating_add(points);
        if rules.scoring.system == ScoreSystem::Nes {
            self.score = self.score.min(NES_SCORE_CAP);
        }
        if rules.levels.grades {
            self.pass_checkpoint(rules, level_before);
        }
    }

    #[inline]
    fn count_clear(&mut self, rules: &Rules, outcome: &mut Outcome) {
        let lines = outcome.row_mask.count_ones() as u8;
        let difficult = lines >= 4 || outcome.spin != Spin::None;
        outcome.lines = lines;
        outcome.combo = self.clears_in_a_row;
        outcome.back_to_back = difficult && self.back_to_back;
        outcome.attack = rules.attack.rows_for(outcome);

        self.back_to_back = difficult;
        self.clears_in_a_row = self.clears_in_a_row.saturating_add(1);
        self.multiplier = self.multiplier.saturating_add(2 * u16::from(lines) - 2);
        self.attack = self.attack.saturating_add(outcome.attack.into());
        self.lines = self.lines.saturating_add(lines.into());
        self.level = rules.level_after_clear(self.level, lines, self.lines);
        if self.rows_to_dig > 0 {
            self.rows_to_dig -=
                (outcome.row_mask & rows_below(self.rows_to_dig)).count_ones() as u8;
        }
    }

    /// Points for rows dropped, where they are scored on the way down.
    #[inline]
    pub fn count_drop(&mut self, rules: &Rules, points: u8) {
        if rules.scoring.system == ScoreSystem::Guideline {
            self.score = self.score.saturating_add(points.into());
        }
    }

    fn pass_checkpoint(&mut self, rules: &Rules, level_before: u32) {
        if let Some(&(level, score, seconds)) =
            CHECKPOINTS.get(usize::from(self.checkpoints_passed))
            && (level_before + 1..=self.level).contains(&level)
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
            Goal::Dig(_) => self.rows_to_dig == 0,
        }
    }
}

/// At level 1.
#[inline]
fn guideline_points(outcome: &Outcome) -> u64 {
    if outcome.lines == 0 && outcome.spin == Spin::None {
        return 0;
    }
    // Columns past a spin's usual most are reached only from a board that starts with full rows.
    const CLEAR: [[u16; 5]; 3] =
        [[0, 100, 300, 500, 800], [100, 200, 400, 500, 800], [400, 800, 1200, 1600, 1600]];
    const PERFECT: [u16; 5] = [0, 800, 1200, 1800, 2000];
    let lines = usize::from(outcome.lines.min(4));
    let clear = CLEAR[outcome.spin as usize][lines];
    let chain = if outcome.back_to_back { clear / 2 } else { 0 };
    let perfect = match (outcome.perfect_clear, outcome.back_to_back && lines == 4) {
        (false, _) => 0,
        (true, false) => PERFECT[lines],
        (true, true) => 3200,
    };
    u64::from(clear + chain + perfect) + 50 * u64::from(outcome.combo)
}

//! What a lock is worth: chains, levels, points and attack.

use tetris_core::rules::{AttackTable, ComboTable, LevelSystem, ScoreSystem};
use tetris_core::{Outcome, Spin};

use super::Model;

impl Model {
    /// Completes an outcome that has its lines, spin and perfect clear, and books it.
    pub(super) fn reward(&mut self, outcome: &mut Outcome, soft_rows: u32) {
        let lines = u32::from(outcome.lines);
        if lines == 0 {
            (self.clears_in_a_row, self.tgm_combo) = (0, 1);
        } else {
            let difficult = lines >= 4 || outcome.spin != Spin::None;
            outcome.back_to_back = difficult && self.back_to_back;
            outcome.combo = self.clears_in_a_row;
            self.back_to_back = difficult;
            self.clears_in_a_row += 1;
            self.tgm_combo += 2 * lines - 2;
        }
        let level_before = self.level;
        self.pieces += 1;
        self.lines += lines;
        self.level = self.level_after(lines);

        let scoring = &self.rules.scoring;
        outcome.points = u32::from(scoring.per_piece) + u32::from(scoring.per_row) * lines;
        outcome.points += match scoring.system {
            ScoreSystem::None => 0,
            ScoreSystem::Guideline => guideline_points(outcome) * level_before.max(1),
            ScoreSystem::Nes => {
                entry_or_last(&[0, 40, 100, 300, 1200], lines as usize) * (self.level + 1)
                    + soft_rows
            }
            ScoreSystem::Tgm => {
                let bravo = if outcome.perfect_clear { 4 } else { 1 };
                ((level_before + lines).div_ceil(4) + soft_rows) * lines * self.tgm_combo * bravo
            }
            other => panic!("the model lacks {other:?}"),
        };
        self.score += u64::from(outcome.points);
        if scoring.system == ScoreSystem::Nes {
            self.score = self.score.min(999_999);
        }
        outcome.attack = self.attack_of(outcome);
        self.attack += u32::from(outcome.attack);
    }

    fn level_after(&self, cleared: u32) -> u32 {
        let start = i64::from(self.rules.levels.start);
        match self.rules.levels.system {
            LevelSystem::None => 0,
            LevelSystem::Guideline => self.level.max(1 + self.lines / 10),
            LevelSystem::Nes if self.rules.corrections.nes_level_rise => {
                let mut level = self.level;
                for line in (self.lines - cleared + 1..=self.lines).filter(|line| line % 10 == 0) {
                    let digits = format!("{:x}{}", line / 100 % 16, line / 10 % 10);
                    let target = u32::from_str_radix(&digits, 16).unwrap();
                    level += u32::from((level + 256 - target) % 256 >= 128);
                }
                level
            }
            LevelSystem::Nes => {
                let first_rise = (10 * start + 10).min((10 * start - 50).max(100));
                start as u32 + (first_rise..=self.lines.into()).step_by(10).count() as u32
            }
            LevelSystem::Tgm => (self.level + cleared).min(999),
            other => panic!("the model lacks {other:?}"),
        }
    }

    fn attack_of(&self, outcome: &Outcome) -> u16 {
        if outcome.lines == 0 {
            return 0;
        }
        let attack = &self.rules.attack;
        let modern = attack.table == AttackTable::Guideline;
        let by_lines =
            if modern && outcome.spin == Spin::Full { [2, 4, 6, 6] } else { [0, 1, 2, 4] };
        let by_combo: &[u16] = match attack.combos {
            ComboTable::None => &[0],
            ComboTable::Classic => &[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
            ComboTable::Effect => &[0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4],
            ComboTable::NinetyNine => &[0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
            other => panic!("the model lacks {other:?}"),
        };
        entry_or_last(&by_lines, usize::from(outcome.lines) - 1)
            + entry_or_last(by_combo, outcome.combo.into())
            + u16::from(modern && outcome.back_to_back)
            + if outcome.perfect_clear { attack.perfect_clear.into() } else { 0 }
    }
}

fn guideline_points(outcome: &Outcome) -> u32 {
    let lines = usize::from(outcome.lines);
    let by_lines: &[u32] = match outcome.spin {
        Spin::Full => &[400, 800, 1200, 1600],
        Spin::Mini if lines <= 2 => &[100, 200, 400],
        _ => &[0, 100, 300, 500, 800],
    };
    let clear = entry_or_last(by_lines, lines);
    let perfect = match (outcome.perfect_clear, outcome.back_to_back) {
        (false, _) => 0,
        (true, true) if lines >= 4 => 3200,
        (true, _) => entry_or_last(&[0, 800, 1200, 1800, 2000], lines),
    };
    let chained = if outcome.back_to_back { clear / 2 } else { 0 };
    clear + chained + 50 * u32::from(outcome.combo) + perfect
}

fn entry_or_last<T: Copy>(table: &[T], index: usize) -> T {
    table[index.min(table.len() - 1)]
}

//! What a lock is worth: combos, back-to-back, levels, points and attack.

use tetris_core::rules::{AttackRows, ComboTable, LevelSystem, Points, ScoreCap, ScoreSystem};
use tetris_core::{Outcome, Spin};

use super::Model;

impl Model {
    /// Fills in the rest of an outcome whose lines, spin and perfect clear are set, and adds it to
    /// the game's totals.
    pub(super) fn reward(&mut self, outcome: &mut Outcome, soft_rows: u32) {
        let lines = u32::from(outcome.lines);
        if lines == 0 {
            (self.clears_in_a_row, self.tgm_combo) = (0, 1);
        } else {
            let attack = &self.rules.attack;
            let difficult = lines >= 4
                || outcome.spin != Spin::None
                || (outcome.perfect_clear && attack.charging);
            outcome.back_to_back = difficult && self.back_to_back >= 0;
            if !difficult && attack.surge_from > 0 && self.back_to_back >= attack.surge_from.into()
            {
                outcome.surge = self.grown(self.back_to_back.into());
            }
            outcome.combo = self.clears_in_a_row;
            self.back_to_back = if difficult { self.back_to_back + 1 } else { -1 };
            self.clears_in_a_row += 1;
            self.tgm_combo += 2 * lines - 2;
        }
        let level_before = self.level;
        self.pieces += 1;
        self.lines += lines;
        self.level = self.level_after(lines);

        let scoring = &self.rules.scoring;
        outcome.points = u32::from(scoring.per_piece) + u32::from(scoring.per_row) * lines;
        let own = self.tables.points.map(|table| own_points(&table, outcome));
        outcome.points += match scoring.system {
            ScoreSystem::None => own.unwrap_or(0),
            ScoreSystem::Guideline => {
                own.unwrap_or(guideline_points(outcome)) * level_before.max(1)
            }
            ScoreSystem::Nes => {
                let usual = entry_or_last(&[0, 40, 100, 300, 1200], lines as usize);
                own.unwrap_or(usual) * (self.level + 1) + soft_rows
            }
            ScoreSystem::Tgm => {
                let bravo = if outcome.perfect_clear { 4 } else { 1 };
                ((level_before + lines).div_ceil(4) + soft_rows) * lines * self.tgm_combo * bravo
            }
            other => panic!("the model lacks {other:?}"),
        };
        self.add_points(outcome.points.into());
        outcome.attack = self.attack_of(outcome);
        self.attack += u32::from(outcome.attack);
    }

    pub(super) fn add_points(&mut self, points: u64) {
        self.score += points;
        match (self.rules.score_cap, self.rules.scoring.system) {
            (ScoreCap::Usual, ScoreSystem::Nes) => self.score = self.score.min(999_999),
            (ScoreCap::At(cap), _) => self.score = self.score.min(cap.into()),
            _ => {}
        }
    }

    fn level_after(&self, cleared: u32) -> u32 {
        let per_level = u32::from(self.rules.lines_per_level);
        let start = i64::from(self.rules.levels.start);
        match self.rules.levels.system {
            LevelSystem::None => 0,
            LevelSystem::Guideline => self.level.max(1 + self.lines / per_level),
            LevelSystem::Nes if self.has_correction("nes_level_rise") => {
                let mut level = self.level;
                for line in
                    (self.lines - cleared + 1..=self.lines).filter(|line| line % per_level == 0)
                {
                    let line = line / per_level * 10;
                    let digits = format!("{:x}{}", line / 100 % 16, line / 10 % 10);
                    let target = u32::from_str_radix(&digits, 16).unwrap();
                    level += u32::from((level + 256 - target) % 256 >= 128);
                }
                level
            }
            LevelSystem::Nes => {
                let first_rise = (start + 1).min((start - 5).max(10)) * i64::from(per_level);
                start as u32
                    + (first_rise..=self.lines.into()).step_by(per_level as usize).count() as u32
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
        let modern = attack.table != AttackRows::LINES;
        let by_lines = match (attack.table, outcome.spin) {
            (AttackRows::GUIDELINE, Spin::Full) => [2, 4, 6, 6],
            (AttackRows::LEAGUE, Spin::Full) => [2, 4, 6, 10],
            _ => [0, 1, 2, 4],
        };
        let by_combo: &[u16] = match attack.combos {
            table if table == ComboTable::NONE => &[0],
            table if table == ComboTable::CLASSIC => &[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
            table if table == ComboTable::EFFECT => &[0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4],
            table if table == ComboTable::NINETY_NINE => &[0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
            other => panic!("the model lacks {other:?}"),
        };
        let (clear, back_to_back) = match self.tables.attack {
            Some(own) => {
                (by_spin(outcome, [own.lines, own.mini, own.spin]).into(), own.back_to_back.into())
            }
            None => (entry_or_last(&by_lines, usize::from(outcome.lines) - 1), u16::from(modern)),
        };
        let combo = match &self.tables.combos[..] {
            [] => entry_or_last(by_combo, outcome.combo.into()),
            own => entry_or_last(own, outcome.combo.into()).into(),
        };
        let mut clear = f64::from(clear + back_to_back * u16::from(outcome.back_to_back));
        if self.rules.attack.multiplied_combos {
            let steps = f64::from(outcome.combo);
            let least = if outcome.combo > 1 { (1.25 * steps.min(43.0)).ln_1p() } else { 0.0 };
            clear = (clear * (1.0 + steps / 4.0)).max(least);
        }
        let has_bonus =
            outcome.clears_garbage && (outcome.lines >= 4 || outcome.spin != Spin::None);
        let parts = [
            self.grown(clear + f64::from(combo)),
            if has_bonus { attack.garbage_bonus.into() } else { 0 },
            outcome.surge,
            if outcome.perfect_clear { self.grown(attack.perfect_clear.into()) } else { 0 },
        ];
        parts.into_iter().fold(0, u16::saturating_add)
    }

    /// `rows`, taken to four decimal places, times the attack multiplier of this moment.
    fn grown(&self, rows: f64) -> u16 {
        let multiplier = 1_000_000 + self.millionths_grown(self.rules.attack.growth, self.ticks);
        ((rows * 1e4).round() as u128 * u128::from(multiplier) / 10u128.pow(10)).min(65_535) as u16
    }
}

fn by_spin<T: Copy>(outcome: &Outcome, [plain, mini, full]: [[T; 6]; 3]) -> T {
    let table = match outcome.spin {
        Spin::Full => full,
        Spin::Mini => mini,
        _ => plain,
    };
    entry_or_last(&table, outcome.lines.into())
}

fn own_points(table: &Points, outcome: &Outcome) -> u32 {
    let clear = by_spin(outcome, [table.lines, table.mini, table.spin]);
    let (chained, perfect) = (u32::from(outcome.back_to_back), u32::from(outcome.perfect_clear));
    clear
        + chained * clear * u32::from(table.back_to_back_percent) / 100
        + table.combo * u32::from(outcome.combo)
        + perfect * entry_or_last(&table.perfect_clear, outcome.lines.into())
        + perfect * chained * u32::from(outcome.lines >= 4) * table.back_to_back_perfect_clear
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

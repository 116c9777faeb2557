//! Statistics over all the games of a `tetris sim` run.

use std::collections::BTreeMap;

use serde::Serialize;

use super::play::Played;
use crate::commands::bots::mean_and_error;

#[derive(Serialize)]
pub struct Summary {
    games: u64,
    pieces: u64,
    mean_pieces: f64,
    mean_lines: f64,
    stderr_lines: f64,
    mean_score: f64,
    stderr_score: f64,
    attack_per_piece: f64,
    base_attack_per_piece: f64,
    stderr_base_attack_per_piece: f64,
    perfect_clears: u64,
    wins: u64,
    /// How many games earned each grade, if the rules have grades.
    grades: BTreeMap<String, u64>,
    top_outs: u64,
    /// How many games the limit on pieces stopped.
    cut_short: u64,
    forfeits: u64,
    pieces_per_second: f64,
    seed: u64,
    /// Whether the games were the classic benchmark, rather than games under a set of rules.
    benchmark: bool,
}

impl Summary {
    pub fn of(all: &[Played], seconds: f64, seed: u64, benchmark: bool) -> Self {
        let total = |of: fn(&Played) -> u64| all.iter().map(of).sum::<u64>();
        let pieces = total(|game| game.pieces);
        let (mean_lines, stderr_lines) = mean_and_error(all.iter().map(|game| game.lines as f64));
        let (mean_score, stderr_score) = mean_and_error(all.iter().map(|game| game.score as f64));
        let rates = all.iter().map(|game| game.base_attack as f64 / game.pieces.max(1) as f64);
        let mut grades = BTreeMap::new();
        for grade in all.iter().filter_map(|game| game.grade) {
            *grades.entry(grade.to_string()).or_default() += 1;
        }
        Self {
            grades,
            games: all.len() as u64,
            pieces,
            mean_pieces: pieces as f64 / all.len() as f64,
            mean_lines,
            stderr_lines,
            mean_score,
            stderr_score,
            attack_per_piece: total(|game| game.attack) as f64 / pieces.max(1) as f64,
            base_attack_per_piece: total(|game| game.base_attack) as f64 / pieces.max(1) as f64,
            stderr_base_attack_per_piece: mean_and_error(rates).1,
            perfect_clears: total(|game| game.perfect_clears),
            wins: total(|game| game.has_won.into()),
            top_outs: total(|game| game.topped_out.into()),
            cut_short: total(|game| game.is_cut_short.into()),
            forfeits: total(|game| game.forfeit.is_some().into()),
            pieces_per_second: pieces as f64 / seconds.max(1e-9),
            seed,
            benchmark,
        }
    }

    pub fn text(&self) -> String {
        let with_error = |mean: f64, error: f64, places: usize| match self.games {
            1 => format!("{mean:.places$}"),
            _ => format!("{mean:.places$} (standard error {error:.places$})"),
        };
        let Self { games, seed, pieces, top_outs, wins, mean_pieces, perfect_clears, .. } = self;
        let grades =
            Vec::from_iter(self.grades.iter().map(|(grade, games)| format!("{grade} in {games}")));
        let lines = [
            Some(format!("games {games} from seed {seed}, pieces {pieces}, top-outs {top_outs}")),
            self.benchmark
                .then(|| "game: the one-piece benchmark of the research papers".to_owned()),
            (self.cut_short > 0).then(|| {
                format!(
                    "cut short by the limit on pieces: {} of {games}; raise --pieces to play on",
                    self.cut_short
                )
            }),
            (*wins > 0)
                .then(|| format!("goals reached: {wins}, with {mean_pieces:.1} pieces a game")),
            Some(format!("lines a game: {}", with_error(self.mean_lines, self.stderr_lines, 1))),
            (self.mean_score > 0.0).then(|| {
                format!("score a game: {}", with_error(self.mean_score, self.stderr_score, 0))
            }),
            Some(format!(
                "attack a piece: {:.3}, and without combos and perfect clears {}",
                self.attack_per_piece,
                with_error(self.base_attack_per_piece, self.stderr_base_attack_per_piece, 3)
            )),
            (!grades.is_empty()).then(|| format!("grades: {}", grades.join(", "))),
            (*perfect_clears > 0).then(|| format!("perfect clears: {perfect_clears}")),
            Some(format!("pieces a second: {:.0}", self.pieces_per_second)),
        ];
        lines.into_iter().flatten().map(|line| line + "\n").collect()
    }
}

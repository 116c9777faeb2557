//! A game's figures as text.

use std::io::{self, Write};
use std::time::Duration;

use tetris_core::rules::{Goal, LevelSystem, Points, ScoreSystem};
use tetris_core::{Rules, Status, View};

use super::track::rows_left;

/// A label and a value.
pub type Figure = (&'static str, String);

/// `1:05`, or `1:05.250` with `exact`.
pub fn format_time(time: Duration, exact: bool) -> String {
    let seconds = time.as_secs();
    let whole = match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    };
    if exact { format!("{whole}.{:03}", time.subsec_millis()) } else { whole }
}

pub(crate) fn keeps_score(rules: &Rules) -> bool {
    let scoring = &rules.scoring;
    let has_table = scoring.system != ScoreSystem::None || rules.points() != Some(&Points::NONE);
    has_table || scoring.per_piece > 0 || scoring.per_row > 0
}

/// The figures that mean something under a game's rules, each with its label.
pub fn figures(view: &View<'_>) -> Vec<Figure> {
    let rules = view.rules();
    let mut figures = Vec::new();
    if keeps_score(rules) {
        figures.push(("Score", view.score().to_string()));
    }
    figures.extend(view.grade().map(|grade| ("Grade", grade.to_string())));
    match rules.goal {
        Goal::Level(goal) => figures.push(("Level", format!("{}/{goal}", view.level()))),
        _ if rules.levels.system == LevelSystem::None => {}
        _ => figures.push(("Level", view.level().to_string())),
    }
    figures.push(match rules.goal {
        Goal::Lines(goal) => ("Lines", format!("{}/{goal}", view.lines())),
        _ => ("Lines", view.lines().to_string()),
    });
    if let Goal::Dig(_) | Goal::Cheese(_) = rules.goal {
        figures.push(("To dig", rows_left(view).to_string()));
    }
    if rules.attack.counts_charge() {
        let (streak, charge) = (view.streak(), view.streak().charge());
        figures.push(match rules.attack.surge_for(charge) {
            0 if streak.back_to_back() => ("B2B", format!("x{charge}")),
            0 => ("B2B", "-".to_owned()),
            rows => ("Surge", rows.to_string()),
        });
    }
    figures.push(match rules.goal {
        Goal::Seconds(goal) => {
            let left = u64::from(goal).saturating_sub(view.time().as_secs());
            ("Left", format_time(Duration::from_secs(left), false))
        }
        _ => ("Time", format_time(view.time(), view.status() != Status::Playing)),
    });
    figures.push(("Pieces", view.pieces().to_string()));
    figures
}

/// Ticks until the seconds on the clock change.
pub(crate) fn ticks_to_next_second(view: &View<'_>) -> u32 {
    let next_second = Duration::from_secs(view.time().as_secs() + 1);
    let ticks = view.rules().tick_rate.ticks_in(next_second - Duration::from_nanos(1)) + 1;
    ticks.saturating_sub(view.ticks()).max(1) as u32
}

/// A headline for how a game ended, and the cause in a few words.
pub(crate) fn ending(view: &View<'_>) -> (&'static str, &'static str) {
    match (view.status(), view.rules().goal) {
        (Status::Won, Goal::Seconds(_)) => ("TIME UP", "well played"),
        (Status::Won, _) => ("YOU WIN", "goal reached"),
        (Status::OutOfPieces, _) => ("GAME OVER", "out of pieces"),
        (Status::UnknownPiece, _) => ("GAME OVER", "dealt an unknown piece"),
        (Status::LockOut, _) => ("GAME OVER", "locked too high"),
        (Status::TopOut, _) => ("GAME OVER", "pushed over the top"),
        _ => ("GAME OVER", "no room to enter"),
    }
}

/// The visible locked cells as rows of 0 and 1, which is also valid board text.
pub fn data_matrix(view: &View<'_>) -> String {
    let digit = |x, y| if view.cell(x, y).is_some() { '1' } else { '0' };
    let row = |y| (0..view.width()).map(move |x| digit(x, y)).chain(['\n']);
    (0..view.height()).rev().flat_map(row).collect()
}

/// Prints [`data_matrix`] and a blank line whenever the locked cells change.
#[derive(Debug, Default)]
pub struct DataPrinter {
    last: String,
}

impl DataPrinter {
    pub fn print_if_changed(&mut self, view: &View<'_>, out: &mut dyn Write) -> io::Result<()> {
        let matrix = data_matrix(view) + "\n";
        if matrix != self.last {
            out.write_all(matrix.as_bytes())?;
            self.last = matrix;
        }
        Ok(())
    }
}

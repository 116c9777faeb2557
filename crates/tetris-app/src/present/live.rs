//! The statistics for each kind of game, both during play and on the results screen.

use tetris_core::rotation::Spins;
use tetris_core::rules::{Goal, ScoreSystem};
use tetris_core::{Kind, Spin, View};

use super::figures::{Figure, figures};
use super::track::{Track, tetris_rate};

/// The kind of game, which decides which statistics are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Focus {
    Race,
    Versus,
    NesScore,
    Score,
    Practice,
}

impl Focus {
    pub fn of(view: &View<'_>, is_race: bool, is_duel: bool) -> Self {
        match view.rules() {
            _ if is_duel => Self::Versus,
            _ if is_race => Self::Race,
            rules if rules.undo => Self::Practice,
            rules if rules.scoring.system.built_in() == ScoreSystem::Nes => Self::NesScore,
            _ => Self::Score,
        }
    }
}

/// Extra statistics, shown during play if there is room. The player can turn them off.
#[derive(Clone, Debug, Default)]
pub struct LiveFigures {
    /// Each label has at most eight characters.
    pub figures: Vec<Figure>,
    pub piece_counts: Vec<(Kind, u32)>,
}

impl LiveFigures {
    /// `best` is the player's best game of the same kind.
    pub(crate) fn of(view: &View<'_>, focus: Focus, track: &Track, best: Option<&Track>) -> Self {
        let (mut live, streak) = (Self::default(), view.streak());
        let figures = match focus {
            Focus::Race => vec![
                Some(("Pieces/s", view.pieces_per_second().to_string())),
                Some(("Keys/pc", format!("{:.2}", track.keys_per_piece(view)))),
                view.finesse_faults().map(|faults| ("Faults", faults.to_string())),
                best.map(|best| {
                    (
                        "Pace",
                        track
                            .seconds_behind(view, best)
                            .map_or("-".to_owned(), |late| format!("{late:+.1}")),
                    )
                }),
            ],
            Focus::Versus => vec![
                Some(("Attack", view.attack().to_string())),
                (!view.rules().attack.counts_charge())
                    .then(|| ("B2B", if streak.back_to_back() { "yes" } else { "-" }.to_owned())),
                Some(("Combo", streak.clears_in_a_row().saturating_sub(1).to_string())),
            ],
            Focus::NesScore => {
                if let Some(tally) = view.tally() {
                    live.piece_counts
                        .extend(view.rules().kinds().map(|kind| (kind, tally.pieces(kind))));
                }
                vec![
                    Some(("Tetrises", percent(tetris_rate(view)))),
                    Some(("Drought", track.drought(view).to_string())),
                    track
                        .score_at_first_level_up(view)
                        .map(|score| ("Level-up", score.to_string())),
                ]
            }
            Focus::Score if matches!(view.rules().goal, Goal::Seconds(_)) => {
                vec![Some(("Pieces/s", view.pieces_per_second().to_string()))]
            }
            Focus::Score | Focus::Practice => Vec::new(),
        };
        live.figures.extend(figures.into_iter().flatten());
        live
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// The figures of a game that has ended.
pub(crate) fn results(view: &View<'_>, focus: Focus, track: &Track) -> Vec<Figure> {
    use Focus::{NesScore, Practice, Race, Score, Versus};
    let left_out: &[&str] = match focus {
        Race | Versus => &["Left", "B2B", "Surge", "Score", "Level"],
        Practice => &["Left", "B2B", "Surge", "Time", "Level"],
        NesScore | Score => &["Left", "B2B", "Surge"],
    };
    let (mut all, rules) = (figures(view), view.rules());
    all.retain(|(label, value)| {
        !left_out.contains(label) && (*label, value.as_str()) != ("To dig", "0")
    });
    let mut add = |suits: &[Focus], label, value: Option<String>| {
        all.extend(value.filter(|_| suits.contains(&focus)).map(|value| (label, value)));
    };
    add(&[Race, Versus, Score], "Pieces a second", Some(view.pieces_per_second().to_string()));
    add(&[Race], "Keys a piece", Some(format!("{:.2}", track.keys_per_piece(view))));
    add(
        &[Race, Practice],
        "Finesse faults",
        view.finesse_faults().map(|faults| faults.to_string()),
    );
    add(&[Versus], "Attack a minute", Some(view.attack_per_minute().to_string()));
    add(&[NesScore], "Tetris rate", Some(percent(tetris_rate(view))));
    add(&[NesScore], "Longest drought", Some(track.longest_drought(view).to_string()));
    add(
        &[NesScore],
        "First level-up",
        track.score_at_first_level_up(view).map(|score| score.to_string()),
    );
    if let Some(tally) = view.tally() {
        let spins =
            (0..=5).map(|lines| tally.clears(lines, Spin::Full) + tally.clears(lines, Spin::Mini));
        let rewards_combos = focus == Versus
            || matches!(rules.scoring.system.built_in(), ScoreSystem::Guideline | ScoreSystem::Tgm);
        add(&[Versus, Score, Practice], "Tetrises", Some(tally.clears(4, Spin::None).to_string()));
        let fives = Some(tally.clears(5, Spin::None)).filter(|&count| count > 0);
        add(&[Versus, Score, Practice], "Pentrises", fives.map(|count| count.to_string()));
        add(
            &[Versus, Score, Practice],
            if rules.spins.when_immobile(Kind::S) == Spin::None { "T-spins" } else { "Spins" },
            (rules.spins != Spins::None).then(|| spins.sum::<u32>().to_string()),
        );
        add(
            &[Versus, Score, Practice],
            "Best combo",
            rewards_combos.then(|| tally.best_combo().to_string()),
        );
    }
    all
}

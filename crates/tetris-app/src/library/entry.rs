//! What the lists show of one game.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use tetris_core::rules::{Corrections, Goal, Preset};
use tetris_core::{Game, Grade, Mode, Rules, Status};
use tetris_formats::{Replay, ReplayError};

use super::Place;
use crate::choice::label;
use crate::figures::keeps_score;
use crate::{Choice, Folder, format_time};

/// Games that are fair to compare. The start level and the seed make no difference. Nor do
/// corrections to the rules, so a game from an earlier release keeps its place in the records.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Category {
    pub rules: String,
    pub mode: &'static str,
    /// How they differ from the preset in that mode, if at all.
    pub variant: String,
}

impl Category {
    fn of(Choice { setup, rules_name, mode, .. }: Choice) -> Self {
        let uncorrected = |mut rules: Rules| {
            rules.corrections = Corrections::NONE;
            rules
        };
        let usual =
            Preset::from_name(&rules_name).map(|preset| uncorrected(preset.rules().in_mode(mode)));
        let mut rules = uncorrected(setup.rules.clone());
        let mut differences = Vec::new();
        rules.levels.start = usual.as_ref().map_or(0, |usual| usual.levels.start);
        if let Some(usual) = &usual {
            if (rules.width, rules.height) != (usual.width, usual.height) {
                differences.push(format!("{}x{}", rules.width, rules.height));
                (rules.width, rules.height) = (usual.width, usual.height);
            }
            if let Goal::Lines(goal) | Goal::Level(goal) | Goal::Seconds(goal) | Goal::Dig(goal) =
                rules.goal
                && rules.goal != usual.goal
            {
                differences.push(format!("goal {goal}"));
                rules.goal = usual.goal;
            }
        }
        if usual.as_ref() != Some(&rules) {
            let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&rules);
            differences.push(format!("rules {:06x}", hash >> 40));
        }
        differences.extend(setup.stack.is_some().then(|| "own board".to_owned()));
        differences.extend(setup.has_own_pieces().then(|| "own pieces".to_owned()));
        differences.extend(setup.held.map(|kind| format!("{kind} in hold")));
        Self { rules: rules_name, mode: mode.name(), variant: differences.join(", ") }
    }

    pub fn title(&self) -> String {
        match self.variant.as_str() {
            "" => format!("{} {}", self.rules, self.mode),
            variant => format!("{} {} ({variant})", self.rules, self.mode),
        }
    }
}

/// One stored game, summed up. All its text is safe to print.
#[derive(Clone, Debug)]
pub struct Entry {
    pub place: Place,
    pub category: Category,
    pub date: String,
    pub player: Option<String>,
    pub status: Status,
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    pub pieces: u32,
    pub grade: Option<Grade>,
    pub time: Duration,
    /// Why it is kept apart from the records, if it is.
    pub(crate) apart: Option<String>,
    pub(super) is_race: bool,
    keeps_score: bool,
}

impl Entry {
    pub(super) fn of(place: Place, replay: &Replay) -> Result<Self, ReplayError> {
        let (game, choice) = (replay.verify()?, Choice::of(replay));
        let view = game.view();
        let apart = if place.folder == Folder::Saved {
            (!game.is_over()).then(|| "saved".to_owned())
        } else {
            label(replay, "apart")
                .or_else(|| view.rules().undo.then(|| "undo".to_owned()))
                .or_else(|| (!game.is_over()).then(|| "given up".to_owned()))
        };
        Ok(Self {
            apart,
            place,
            is_race: matches!(choice.mode, Mode::Sprint | Mode::Dig),
            category: Category::of(choice),
            date: label(replay, "date").unwrap_or_default(),
            player: label(replay, "player"),
            status: view.status(),
            score: view.score(),
            lines: view.lines(),
            level: view.level(),
            pieces: view.pieces(),
            grade: view.grade(),
            time: view.time(),
            keeps_score: keeps_score(view.rules()),
        })
    }

    /// The figure that it is ranked by.
    pub fn headline(&self) -> String {
        match self.grade {
            _ if self.is_race && self.status == Status::Won => format_time(self.time, true),
            _ if self.is_race || !self.keeps_score => format!("{} lines", self.lines),
            Some(grade) => format!("{grade}, {} points", self.score),
            None => format!("{} points", self.score),
        }
    }

    /// To the minute.
    pub fn short_date(&self) -> String {
        self.date.chars().take(16).collect()
    }
}

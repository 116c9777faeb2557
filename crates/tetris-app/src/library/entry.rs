//! The summary of a stored game, for the lists of replays and records.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use tetris_core::{Game, Grade, Input, Mode, Status, View};
use tetris_formats::{Replay, ReplayError, Step};

use super::category::Category;
use super::duel::StoredDuel;
use super::storage::{Folder, Place};
use crate::launch::choice::{Choice, label};
use crate::present::Unit;
use crate::present::figures::{format_time, keeps_score};

/// No person averages less than this time per piece.
const INHUMAN_PACE: Duration = Duration::from_millis(80);

/// One stored game, summed up. All its text is safe to print.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The file to open.
    pub place: Place,
    pub category: Category,
    pub date: String,
    pub player: Option<String>,
    pub status: Status,
    pub score: u64,
    pub lines: u32,
    pub start_level: u32,
    pub level: u32,
    pub pieces: u32,
    pub grade: Option<Grade>,
    pub time: Duration,
    /// Why the game cannot set a record, such as `practice` or `bot`. `None` if it can.
    pub(crate) why_no_record: Option<String>,
    pub(crate) duel: Option<StoredDuel>,
    pub(crate) can_resume: bool,
    /// Every file of the game: `place`, a duel's second seat, and any copies.
    pub(super) files: Vec<Place>,
    /// When the game was stored, in milliseconds since 1970. A game stored without a time has 0,
    /// and sorts as older.
    pub(super) time_stored: u64,
    /// A hash of the setup and inputs, used to find copies of one game whose dates or players
    /// differ.
    pub(super) fingerprint: u64,
    pub(super) is_race: bool,
    keeps_score: bool,
}

impl Entry {
    pub(super) fn of(place: Place, replay: &Replay) -> Result<Self, ReplayError> {
        let (game, choice, duel) = (replay.verify()?, Choice::of(replay), StoredDuel::of(replay));
        let view = game.view();
        let is_second_seat = duel.is_none() && replay.label("apart") == Some("versus");
        let has_opponent = duel.as_ref().is_none_or(|duel| duel.built_in_opponent().is_some());
        let by_program = matches!(replay.label("apart"), Some("bot" | "script"));
        let can_resume = !game.is_over()
            && !is_second_seat
            && (place.folder != Folder::Replays || has_opponent && !by_program);
        Ok(Self {
            why_no_record: why_not_a_record(place.folder, replay, &view, choice.is_race()),
            files: vec![place.clone()],
            place,
            is_race: choice.is_race(),
            start_level: choice.setup.rules.levels.start,
            category: Category::of(choice),
            duel,
            can_resume,
            date: label(replay, "date").unwrap_or_default(),
            time_stored: replay.label("time").and_then(|millis| millis.parse().ok()).unwrap_or(0),
            fingerprint: fingerprint(replay),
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

    /// What kind of game it is, and in a duel, who played.
    pub(crate) fn title(&self) -> String {
        match &self.duel {
            Some(StoredDuel { names: [first, second], .. }) => {
                format!("{}: {first} vs {second}", self.category.rules)
            }
            None => self.category.title(),
        }
    }

    /// The time, score or line count that ranks the game, as text. For a duel, the result.
    pub fn headline(&self) -> String {
        match (&self.duel, self.grade) {
            (Some(duel), _) => duel.result(self.status),
            _ if self.status == Status::Won && self.category.mode == Mode::Cheese.name() => {
                format!("{}, {}", format_time(self.time, true), counted(self.pieces, "piece"))
            }
            _ if self.is_race && self.status == Status::Won => format_time(self.time, true),
            _ if self.is_race || !self.keeps_score => counted(self.lines, "line"),
            (_, Some(grade)) => format!("{grade}, {}", counted(self.score, "point")),
            (_, None) => counted(self.score, "point"),
        }
    }

    /// The time, score or line count that ranks the game, as a number for a chart.
    pub(crate) fn result(&self) -> (f64, Unit) {
        match (self.is_race, self.keeps_score) {
            (true, _) => (self.time.as_secs_f64(), Unit::Seconds),
            (_, true) => (self.score as f64, Unit::Count),
            (_, false) => (self.lines.into(), Unit::Count),
        }
    }

    /// The date and time, without seconds.
    pub fn short_date(&self) -> String {
        self.date.chars().take(16).collect()
    }

    /// A sort key that puts older games first.
    pub(super) fn order(&self) -> (u64, &str) {
        (self.time_stored, &self.date)
    }
}

/// Such as `1 line` or `2 lines`.
fn counted(count: impl Into<u64>, thing: &str) -> String {
    let count = count.into();
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn why_not_a_record(
    folder: Folder,
    replay: &Replay,
    view: &View<'_>,
    is_race: bool,
) -> Option<String> {
    let is_playing = view.status() == Status::Playing;
    // Older replays do not say that a bot or a script played them, so tell from their inputs.
    let by_bot = || replay.steps().any(|step| matches!(step, Step::Input(Input::Place(_))));
    let by_script =
        || replay.label("player").is_none() && view.time() < INHUMAN_PACE * view.pieces();
    let why = match label(replay, "apart") {
        _ if is_playing && folder == Folder::Saved => "saved",
        Some(why) => return Some(why),
        None if view.rules().undo && replay.label("mode") == Some("practice") => "practice",
        None if view.rules().undo => "undo allowed",
        None if by_bot() => "bot",
        None if by_script() => "script",
        None if is_playing => "given up",
        None if is_race && view.status() != Status::Won => "unfinished",
        None => return None,
    };
    Some(why.to_owned())
}

fn fingerprint(replay: &Replay) -> u64 {
    let (setup, mut hasher) = (replay.setup(), DefaultHasher::new());
    (&setup.rules, setup.seed, &setup.queue, &setup.stack, setup.held).hash(&mut hasher);
    // Idle players in different duels can have identical inputs, so hash these labels too.
    (replay.label("partner"), replay.label("mode")).hash(&mut hasher);
    for step in replay.steps() {
        match step {
            Step::Input(input) => input.hash(&mut hasher),
            Step::Wait(ticks) => ticks.hash(&mut hasher),
            Step::Reseed(seed) => seed.hash(&mut hasher),
        }
    }
    hasher.finish()
}

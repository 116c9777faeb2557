//! The notebook, `training.toml`, holds what the drills keep between runs: the player's own board
//! and queue, and each drill's success rate.

use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use tetris_formats::text::{decode, printable};
use toml_edit::{DocumentMut, value};

use super::storage::{Folder, Place, Storage};

/// The file is written after this long without typing, rather than for every letter.
const QUIET: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Score {
    pub successes: u32,
    pub tries: u32,
}

impl Score {
    pub fn with_try(self, is_success: bool) -> Self {
        Self {
            successes: self.successes.saturating_add(is_success.into()),
            tries: self.tries.saturating_add(1),
        }
    }

    /// `None` before the first try.
    pub fn percent(self) -> Option<u64> {
        (100 * u64::from(self.successes)).checked_div(self.tries.into())
    }

    /// Such as `75% of 12`, or nothing before the first try.
    pub fn text(self) -> String {
        self.percent().map(|percent| format!("{percent}% of {}", self.tries)).unwrap_or_default()
    }
}

/// The board and the queue that the player typed or pasted, unparsed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct OwnText {
    pub board: String,
    pub queue: String,
}

#[derive(Debug, Default)]
pub(crate) struct Notebook {
    pub own: OwnText,
    scores: BTreeMap<String, Score>,
    /// Tries not yet written. Saving adds them to the file's current counts, so that two running
    /// instances do not overwrite each other's results.
    new_tries: Vec<(&'static str, bool)>,
    has_new_text: bool,
    save_at: Option<Duration>,
}

fn place() -> Place {
    Place::new(Folder::Config, "training.toml")
}

fn read(storage: &dyn Storage) -> io::Result<DocumentMut> {
    match storage.read(&place()) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(DocumentMut::new()),
        bytes => decode(bytes?).parse().map_err(|_| io::Error::other("it is not valid TOML")),
    }
}

fn score_in(file: &DocumentMut, drill: &str) -> Score {
    let count = |key| u32::try_from(file.get(drill)?.get(key)?.as_integer()?).ok();
    let tries = count("tries").unwrap_or(0);
    Score { successes: count("successes").unwrap_or(0).min(tries), tries }
}

impl Notebook {
    /// Loads the notebook. An unreadable file counts as empty, and the error is reported at the
    /// first save.
    pub fn load(storage: &dyn Storage) -> Self {
        let file = read(storage).unwrap_or_default();
        let text =
            |key| file.get(key).and_then(|item| item.as_str()).unwrap_or_default().to_owned();
        Self {
            own: OwnText { board: text("board"), queue: text("queue") },
            scores: file
                .iter()
                .map(|(drill, _)| (drill.to_owned(), score_in(&file, drill)))
                .collect(),
            ..Self::default()
        }
    }

    pub fn score(&self, drill: &str) -> Score {
        self.scores.get(drill).copied().unwrap_or_default()
    }

    pub fn count_try(&mut self, drill: &'static str, is_success: bool, now: Duration) {
        self.scores.insert(drill.to_owned(), self.score(drill).with_try(is_success));
        self.new_tries.push((drill, is_success));
        self.save_at.get_or_insert(now + 6 * QUIET);
    }

    pub fn set_text(&mut self, own: OwnText, now: Duration) {
        (self.own, self.has_new_text, self.save_at) = (own, true, Some(now + QUIET));
    }

    pub fn save_at(&self) -> Option<Duration> {
        self.save_at
    }

    /// Writes the file, if it is out of date.
    pub fn save(&mut self, storage: &dyn Storage) -> Result<(), String> {
        self.save_at = None;
        let mut result = Ok(());
        if self.has_new_text || !self.new_tries.is_empty() {
            storage.exclusively(&mut || result = self.write(storage));
        }
        result.map_err(|error| {
            printable(&format!("{}: not saved: {error}", storage.locate(&place())))
        })
    }

    fn write(&mut self, storage: &dyn Storage) -> io::Result<()> {
        let mut file = read(storage)?;
        if self.has_new_text {
            (file["board"], file["queue"]) = (value(&self.own.board), value(&self.own.queue));
        }
        for &(drill, is_success) in &self.new_tries {
            let Score { successes, tries } = score_in(&file, drill).with_try(is_success);
            let counts = [("successes", i64::from(successes)), ("tries", i64::from(tries))];
            file[drill] = value(toml_edit::InlineTable::from_iter(counts));
        }
        storage.write(&place(), file.to_string().as_bytes())?;
        (self.has_new_text, self.new_tries) = (false, Vec::new());
        Ok(())
    }
}

//! The notebook, `training.toml`, holds what the drills keep between runs: the player's own board
//! and queue, and each drill's success rate.

use std::time::Duration;

use tetris_formats::text::decode_exactly;
use toml_edit::{DocumentMut, Item, value};

use super::notes_file::NotesFile;
use super::storage::Storage;
use crate::drills::is_drill_name;

const FILE: NotesFile<DocumentMut> = NotesFile { name: "training.toml", parse };
/// The file is written after this long without typing, rather than for every letter.
const SAVE_DELAY: Duration = Duration::from_millis(500);
const SAVE_DELAY_AFTER_A_TRY: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Score {
    pub successes: u32,
    pub tries: u32,
}

impl Score {
    fn plus(self, other: Self) -> Self {
        Self {
            successes: self.successes.saturating_add(other.successes),
            tries: self.tries.saturating_add(other.tries),
        }
    }

    /// The nearest whole percentage, but 100 only with no miss, and 0 only with no success. `None`
    /// before the first try.
    pub fn percent(self) -> Option<u64> {
        let (successes, tries) = (u64::from(self.successes), u64::from(self.tries));
        let nearest = (100 * successes + tries / 2).checked_div(tries)?;
        Some(nearest.clamp(successes.min(1), 99 + u64::from(successes == tries)))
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
    /// The file as it was last read or written, with the tries since then added.
    file: DocumentMut,
    /// Tries not yet written. Saving adds them to the file's current counts, so that two running
    /// instances do not overwrite each other's results.
    new_tries: Vec<(String, bool)>,
    has_new_text: bool,
    save_at: Option<Duration>,
    has_failed_to_save: bool,
}

/// Parses the file, and checks every entry that the game uses. Other entries are left as they are.
fn parse(bytes: &[u8]) -> Result<DocumentMut, String> {
    let text = decode_exactly(bytes).map_err(|error| error.to_string())?;
    let file: DocumentMut = text.parse().map_err(|_| "it is not valid TOML")?;
    for (key, item) in file.iter() {
        if matches!(key, "board" | "queue") && !item.is_str() {
            return Err(format!("its `{key}` is not text"));
        } else if is_drill_name(key) && score_of(item).is_none() {
            return Err(format!("its `{key}` is not a count of successes and tries"));
        }
    }
    Ok(file)
}

fn score_of(item: &Item) -> Option<Score> {
    let count = |key| u32::try_from(item.get(key)?.as_integer()?).ok();
    let (successes, tries) = (count("successes")?, count("tries")?);
    (successes <= tries).then_some(Score { successes, tries })
}

fn add_try(file: &mut DocumentMut, drill: &str, is_success: bool) {
    let before = file.get(drill).and_then(score_of).unwrap_or_default();
    let Score { successes, tries } = before.plus(Score { successes: is_success.into(), tries: 1 });
    let counts = [("successes", i64::from(successes)), ("tries", i64::from(tries))];
    file[drill] = value(toml_edit::InlineTable::from_iter(counts));
}

impl Notebook {
    /// Loads the notebook, and adds a message to `faults` if it cannot be read.
    pub fn load(storage: &dyn Storage, faults: &mut Vec<String>) -> Self {
        let file = FILE.load(storage, faults).unwrap_or_default();
        let text = |key| file.get(key).and_then(Item::as_str).unwrap_or_default().to_owned();
        let own = OwnText { board: text("board"), queue: text("queue") };
        Self { own, file, ..Self::default() }
    }

    pub fn score(&self, drill: &str) -> Score {
        self.file.get(drill).and_then(score_of).unwrap_or_default()
    }

    /// The scores of several drills, added up.
    pub fn total(&self, is_wanted: impl Fn(&str) -> bool) -> Score {
        let wanted = self.file.iter().filter(|(drill, _)| is_wanted(drill));
        wanted.filter_map(|(_, item)| score_of(item)).fold(Score::default(), Score::plus)
    }

    pub fn count_try(&mut self, drill: String, is_success: bool, now: Duration) {
        add_try(&mut self.file, &drill, is_success);
        self.new_tries.push((drill, is_success));
        self.save_at.get_or_insert(now + SAVE_DELAY_AFTER_A_TRY);
    }

    pub fn set_text(&mut self, own: OwnText, now: Duration) {
        (self.own, self.has_new_text, self.save_at) = (own, true, Some(now + SAVE_DELAY));
    }

    pub fn save_at(&self) -> Option<Duration> {
        self.save_at
    }

    /// Whether the last save failed. The next one includes its changes.
    pub fn has_failed_to_save(&self) -> bool {
        self.has_failed_to_save
    }

    /// Writes the file if it is out of date, and adds a message to `faults` if that fails.
    pub fn save(&mut self, storage: &dyn Storage, faults: &mut Vec<String>) {
        self.save_at = None;
        if !self.has_new_text && self.new_tries.is_empty() {
            return;
        }
        self.has_failed_to_save = !FILE.save(storage, faults, |stored| {
            // If the file has gone or was damaged during this run, the copy in memory replaces it.
            if let Some(mut file) = stored {
                self.new_tries.iter().for_each(|(drill, won)| add_try(&mut file, drill, *won));
                self.file = file;
            }
            if self.has_new_text {
                self.file["board"] = value(&self.own.board);
                self.file["queue"] = value(&self.own.queue);
            }
            Ok(self.file.to_string().into_bytes())
        });
        if !self.has_failed_to_save {
            (self.has_new_text, self.new_tries) = (false, Vec::new());
        }
    }
}

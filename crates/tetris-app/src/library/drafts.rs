//! The board editor's work: its undo history, and the file that keeps it between runs.

use std::mem;
use std::time::Duration;

use tetris_core::{Kind, Kinds, Stack};
use tetris_formats::{Recorder, Replay, Setup, parse_queue_of};

use super::notes_file::NotesFile;
use super::storage::Storage;
use crate::launch::Choice;

/// The draft is stored as a replay with no inputs. Its labels hold what the rules have no room for.
const FILE: NotesFile<Draft> = NotesFile { name: "editor.replay", parse: Draft::from_bytes };
/// A label is too short for a whole board or queue, so each fills several, numbered from 0.
const SPARE_CELLS: &str = "spare_cells_";
const ROWS_IN_A_LABEL: usize = 15;
const SPARE_QUEUE: &str = "spare_queue_";
const PIECES_IN_A_LABEL: usize = 1000;
/// The largest board, as width and height.
pub(crate) const LARGEST: (u8, u8) = (64, 60);
const SPARE_HOLD: &str = "spare_hold";
const SPARE_THEN_RANDOM: &str = "spare_then_random";
const MAX_UNDOS: usize = 200;
/// The file is written after this long without a change, rather than for every painted cell.
const SAVE_DELAY: Duration = Duration::from_millis(500);

/// The editor's board, queue and hold.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    /// The game that is ready to start.
    pub game: Choice,
    /// The cells that a smaller board has cut off. They come back when the board grows.
    pub spare_cells: Option<Stack>,
    /// The held piece, while the rules have no hold or no such piece.
    pub spare_hold: Option<Kind>,
    /// The queue, while the rules lack some of its pieces, and whether random pieces follow it.
    pub spare_queue: Option<(Vec<Kind>, bool)>,
    /// The position before any edits, if the draft was taken from a game in play.
    pub taken_from: Option<Setup>,
}

impl Draft {
    pub fn new(game: Choice) -> Self {
        Self { game, spare_cells: None, spare_hold: None, spare_queue: None, taken_from: None }
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let replay = Replay::from_bytes(bytes).map_err(|error| error.to_string())?;
        replay.setup().start().map_err(|error| error.to_string())?;
        let joined = |name: &str| {
            let parts = (0..).map_while(|number| replay.label(&format!("{name}{number}")));
            Some(Vec::from_iter(parts).join("\n")).filter(|text| !text.is_empty())
        };
        let cells = joined(SPARE_CELLS)
            .map(|rows| Stack::parse_with(&rows, LARGEST.0, LARGEST.1, Kinds::EVERY));
        let queue = joined(SPARE_QUEUE).map(|letters| parse_queue_of(&letters, Kinds::EVERY));
        let queue = queue.transpose().map_err(|error| error.to_string())?;
        let hold = replay.label(SPARE_HOLD).and_then(|letter| letter.parse().ok());
        Ok(Self {
            spare_cells: cells.transpose().map_err(|error| error.to_string())?,
            spare_hold: hold.and_then(|letter| Kinds::EVERY.by_letter(letter)),
            spare_queue: queue.map(|queue| (queue, replay.label(SPARE_THEN_RANDOM).is_some())),
            ..Self::new(Choice::of(&replay))
        })
    }

    fn to_bytes(&self) -> Result<Vec<u8>, String> {
        let game = Recorder::start(self.game.setup.clone()).map_err(|error| error.to_string())?;
        let mut replay = self.game.labelled(game.replay());
        let cells = self.spare_cells.as_ref().map(Stack::to_string).unwrap_or_default();
        for (number, rows) in Vec::from_iter(cells.lines()).chunks(ROWS_IN_A_LABEL).enumerate() {
            replay = replay.with_label(&format!("{SPARE_CELLS}{number}"), &rows.join("\n"));
        }
        let (queue, then_random) = self.spare_queue.clone().unwrap_or_default();
        if then_random {
            replay = replay.with_label(SPARE_THEN_RANDOM, "yes");
        }
        for (number, kinds) in queue.chunks(PIECES_IN_A_LABEL).enumerate() {
            let letters = String::from_iter(kinds);
            replay = replay.with_label(&format!("{SPARE_QUEUE}{number}"), &letters);
        }
        if let Some(kind) = self.spare_hold {
            replay = replay.with_label(SPARE_HOLD, &kind.to_string());
        }
        Ok(replay.to_bytes())
    }

    /// Whether two drafts have the same rules, cells and pieces.
    pub fn is_same_as(&self, other: &Self) -> bool {
        (&self.game.setup, &self.spare_cells, self.spare_hold, &self.spare_queue)
            == (&other.game.setup, &other.spare_cells, other.spare_hold, &other.spare_queue)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Drafts {
    past: Vec<Draft>,
    present: Option<Draft>,
    future: Vec<Draft>,
    /// When the file is next to be written.
    save_at: Option<Duration>,
    /// Whether the last save failed, so that the next chance must be taken even with no new edit.
    has_failed_to_save: bool,
}

impl Drafts {
    /// Loads the saved draft, and adds a message to `faults` if it cannot be read.
    pub fn load(storage: &dyn Storage, faults: &mut Vec<String>) -> Self {
        Self { present: FILE.load(storage, faults), ..Self::default() }
    }

    pub fn present(&self) -> Option<&Draft> {
        self.present.as_ref()
    }

    /// Replaces the current draft. With `joins_last`, one undo reverts both this change and the one
    /// before.
    pub fn change(&mut self, draft: Draft, joins_last: bool, now: Duration) {
        if let Some(present) = self.present.as_mut().filter(|present| present.is_same_as(&draft)) {
            return *present = draft;
        }
        let before = self.present.replace(draft);
        // The first draft comes from opening the editor, not from an edit, so it needs no save.
        self.save_at = before.is_some().then_some(now + SAVE_DELAY);
        self.past.extend(before.filter(|_| !joins_last));
        self.past.drain(..self.past.len().saturating_sub(MAX_UNDOS));
        self.future.clear();
    }

    /// Undoes a change, or redoes one if `is_undo` is false. Returns whether there was a change to
    /// apply.
    pub fn undo_or_redo(&mut self, is_undo: bool, now: Duration) -> bool {
        let (from, to) = if is_undo {
            (&mut self.past, &mut self.future)
        } else {
            (&mut self.future, &mut self.past)
        };
        let Some((present, other)) = self.present.as_mut().zip(from.pop()) else { return false };
        to.push(mem::replace(present, other));
        self.save_at = Some(now + SAVE_DELAY);
        true
    }

    pub fn save_at(&self) -> Option<Duration> {
        self.save_at
    }

    /// Writes the file if it is out of date, and adds a message to `faults` if that fails.
    pub fn save(&mut self, storage: &dyn Storage, faults: &mut Vec<String>) {
        let is_out_of_date = self.save_at.take().is_some() || self.has_failed_to_save;
        if let Some(draft) = self.present.as_ref().filter(|_| is_out_of_date) {
            self.has_failed_to_save = !FILE.save(storage, faults, |_| draft.to_bytes());
        }
    }
}

//! The board editor's work: its undo history, and the file that keeps it between runs.

use std::mem;
use std::time::Duration;

use tetris_formats::{Recorder, Replay};

use super::storage::{Folder, Place, Storage};
use crate::launch::Choice;

const MAX_UNDOS: usize = 200;
/// The file is written after this long without a change, rather than for every painted cell.
const QUIET: Duration = Duration::from_millis(500);

/// Each draft is a game that is ready to start, with its board, queue and hold.
#[derive(Debug, Default)]
pub(crate) struct Drafts {
    past: Vec<Choice>,
    present: Option<Choice>,
    future: Vec<Choice>,
    /// When the file is next to be written, if it is out of date.
    save_at: Option<Duration>,
}

/// The draft is stored as a replay with no inputs.
fn place() -> Place {
    Place::new(Folder::Config, "editor.replay")
}

impl Drafts {
    /// Loads the saved draft. Any failure leaves the editor empty, as the file is only a
    /// convenience.
    pub fn load(storage: &dyn Storage) -> Self {
        let replay = storage.read(&place()).ok().and_then(|bytes| Replay::from_bytes(&bytes).ok());
        let draft = replay
            .filter(|replay| replay.setup().start().is_ok())
            .map(|replay| Choice::of(&replay));
        Self { present: draft, ..Self::default() }
    }

    pub fn present(&self) -> Option<&Choice> {
        self.present.as_ref()
    }

    /// Replaces the current draft. With `joins_last`, one undo reverts both this change and the one
    /// before.
    pub fn change(&mut self, draft: Choice, joins_last: bool, now: Duration) {
        if self.present.as_ref().is_some_and(|present| present.setup == draft.setup) {
            return;
        }
        let before = self.present.replace(draft);
        // The first draft comes from opening the editor, not from an edit, so it needs no save.
        self.save_at = before.is_some().then_some(now + QUIET);
        self.past.extend(before.filter(|_| !joins_last));
        self.past.drain(..self.past.len().saturating_sub(MAX_UNDOS));
        self.future.clear();
    }

    /// Undoes a change, or redoes one if `is_undo` is false. Returns whether there was a change to
    /// apply.
    pub fn go_back(&mut self, is_undo: bool, now: Duration) -> bool {
        let (from, to) = if is_undo {
            (&mut self.past, &mut self.future)
        } else {
            (&mut self.future, &mut self.past)
        };
        let Some((present, other)) = self.present.as_mut().zip(from.pop()) else { return false };
        to.push(mem::replace(present, other));
        self.save_at = Some(now + QUIET);
        true
    }

    pub fn save_at(&self) -> Option<Duration> {
        self.save_at
    }

    /// Writes the file, if it is out of date.
    pub fn save(&mut self, storage: &dyn Storage) -> Result<(), String> {
        let Some((_, draft)) = self.save_at.take().zip(self.present.as_ref()) else {
            return Ok(());
        };
        let failed = |cause: &dyn std::fmt::Display| {
            format!("{}: the editor's board is not saved: {cause}", storage.locate(&place()))
        };
        let game = Recorder::start(draft.setup.clone()).map_err(|error| failed(&error))?;
        storage
            .write(&place(), &draft.labelled(game.replay()).to_bytes())
            .map_err(|error| failed(&error))
    }
}

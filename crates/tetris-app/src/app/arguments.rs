//! Starting from a command line.

use std::path::Path;

use tetris_core::Mode;

use super::App;
use crate::{Failure, GameOptions, RecordFile, load_replay};

impl App {
    pub fn play_options(&mut self, options: &GameOptions) -> Result<(), Failure> {
        let choice = options.choose(Mode::Marathon)?;
        if let Some(record) = options.record.as_deref().map(RecordFile::claim).transpose()? {
            self.copier = Some(Box::new(move |replay| record.write(replay)));
        }
        self.play(choice)
    }

    /// Shows a replay file. Leaving it quits.
    pub fn only_watch(&mut self, path: &Path) -> Result<(), Failure> {
        self.watch(load_replay(path)?).map_err(|error| Failure::in_file(path, error))?;
        self.pages.clear();
        Ok(())
    }
}

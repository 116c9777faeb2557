//! Starts the app in a game or a replay, as the command line asks.

use std::path::Path;

use tetris_core::Mode;
use tetris_formats::text::{LARGE_FILE_LIMIT, read_file};

use super::App;
use crate::launch::{Failure, GameOptions};
use crate::library::archive::Opened;
use crate::library::{Folder, RecordFile, load_replay};
use crate::play::{Leaving, Opening, Refusal};
use crate::screens::{ConfirmImport, Playing, Viewer};

impl App {
    /// Starts the game that `options` describe.
    pub fn play_options(&mut self, options: &GameOptions) -> Result<(), Failure> {
        let choice = options.choose(Mode::Marathon)?;
        if let Some(record) = options.record.as_deref().map(RecordFile::claim).transpose()? {
            self.context.keeper.copier = Some(Box::new(move |replay| record.write(replay)));
        }
        let remark = options.remark(&choice);
        self.begin(Opening::New(Box::new(choice)))?;
        if let Some((remark, game)) = remark.zip(self.context.keeper.session_mut()) {
            self.notices.keep_for_exit(&remark);
            game.show_note(remark);
        }
        Ok(())
    }

    pub fn resume_newest(&mut self) -> Result<(), Failure> {
        let place = self.context.library.newest_saved().map(|entry| entry.place.clone());
        self.begin(Opening::Stored(
            place.ok_or(Failure::Fault("there is no saved game".to_owned()))?,
        ))
    }

    fn begin(&mut self, opening: Opening) -> Result<(), Failure> {
        let context = &mut self.context;
        match context.keeper.begin(
            opening,
            Leaving::ToResumeLater,
            &mut context.library,
            &context.settings,
            self.now,
        ) {
            Ok(()) => self.open_alone(Playing),
            Err(Refusal::CannotOpen(failure)) => return Err(failure),
            Err(Refusal::NotStored(cause)) => return Err(Failure::Fault(cause)),
        }
        self.show_results_if_over();
        Ok(())
    }

    /// Shows a replay file as the only screen, so leaving the viewer quits the program. An
    /// archive of many games is offered for import instead.
    pub fn only_watch(&mut self, path: &Path) -> Result<(), Failure> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let bytes =
            read_file(path, LARGE_FILE_LIMIT).map_err(|error| Failure::in_file(path, error))?;
        let mut game = match Opened::read(&name, &bytes) {
            Ok(Opened::Game(game)) => game,
            Ok(Opened::Archive(archive)) => {
                self.open(Box::new(ConfirmImport(archive.into())));
                return Ok(());
            }
            Err(cause) => return Err(Failure::in_file(path, cause)),
        };
        // Look for a duel's second replay in the same folder first, then in the player's library.
        game.add_other_seat(|name| load_replay(&path.with_file_name(name)).ok());
        game.add_other_seat(|name| {
            Some(self.context.library.find_other_seat(Folder::Replays, name)?.0)
        });
        let viewer =
            Viewer::new(game, true, self.now).map_err(|error| Failure::in_file(path, error))?;
        self.screens = vec![(Box::new(viewer), 0)];
        Ok(())
    }
}

//! Opens, imports and exports files outside the library.

use std::io;

use super::App;
use crate::library::Folder;
use crate::library::archive::{Archive, Opened};
use crate::screens::ConfirmImport;

impl App {
    /// Shows a file that the player has opened or dropped on the window: a replay, a downloaded
    /// duel, or everything that they exported.
    pub fn open_file(&mut self, name: &str, bytes: &[u8]) {
        self.notices.on_show.clear();
        self.pause_at_once();
        match Opened::read(name.rsplit(['/', '\\']).next().unwrap_or(name), bytes) {
            Ok(Opened::Game(mut game)) => {
                let library = &self.context.library;
                game.add_other_seat(|name| Some(library.find_other_seat(Folder::Replays, name)?.0));
                self.watch(game, true);
            }
            Ok(Opened::Archive(archive)) => {
                self.screens.pop_if(|(screen, _)| screen.is::<ConfirmImport>());
                self.open(Box::new(ConfirmImport(archive.into())));
            }
            Err(cause) => self.report_fault(&format!("{name}: {cause}")),
        }
    }

    pub(super) fn import_archive(&mut self, archive: &Archive, with_settings: bool) {
        let mut imported = self.context.library.import_games(archive);
        self.context.library.start_refresh(Folder::OF_GAMES);
        if with_settings && imported.is_ok() {
            imported = self.context.library.import_settings(archive).and(imported);
            self.load_settings_and_notes();
        }
        match imported.as_deref() {
            Ok([]) => self.notices.show("Imported.", false),
            Ok(left_out @ [first, ..]) => self.report_fault(&format!(
                "Imported. Files left out because they are not games: {} (such as {first}).",
                left_out.len()
            )),
            Err(cause) => self.report_fault(&format!("the import stopped partway: {cause}")),
        }
    }

    pub(super) fn export_everything(&mut self) {
        self.checkpoint();
        let storage = self.context.library.storage();
        let name = format!("tetris-{:.10}.zip", storage.date());
        let bytes = Archive::of_everything(storage).and_then(|archive| archive.to_bytes());
        self.report_export(bytes.and_then(|bytes| storage.export(&name, &bytes)));
    }

    pub(super) fn report_export(&mut self, exported: io::Result<String>) {
        match exported {
            Ok(path) => self.notices.show(&format!("Saved as {path}"), false),
            Err(error) => self.notices.show(&format!("That failed: {error}"), true),
        }
    }
}

//! Runs the commands that screens return.

use tetris_core::Input;

use super::App;
use crate::library::Folder;
use crate::library::stored_game::StoredGame;
use crate::play::{Leaving, Refusal};
use crate::screens::{
    Command, Context, Destination, Home, NotSaved, Paused, Playing, Screen, Viewer,
};

impl App {
    pub(super) fn run(&mut self, command: Command) {
        let (now, Context { keeper, library, settings, drafts, notebook, .. }) =
            (self.now, &mut self.context);
        match command {
            Command::Nothing => {}
            Command::All(commands) => commands.into_iter().for_each(|command| self.run(command)),
            Command::Open(screen) => self.open(screen),
            Command::Close => {
                self.screens.pop();
                self.has_quit |= self.screens.is_empty();
            }
            Command::Inform(text) => self.notices.show(&text, false),
            Command::Warn(text) => self.notices.show(&text, true),
            Command::DismissNotices => self.dismiss_notices(),
            Command::NoteInGame(text) => {
                if self.shows::<Playing>()
                    && let Some(game) = self.context.keeper.session_mut()
                {
                    game.show_note(text);
                }
            }
            Command::Ask(request) => self.requests.push(request),

            Command::Go(destination) => self.go(destination),
            Command::Discard => keeper.discard(),
            Command::Act { seat, action, event } => {
                keeper.session_mut().into_iter().for_each(|game| game.act(seat, action, event))
            }
            Command::Pause => {
                keeper.pause(library, settings);
                self.open(Box::new(Paused));
            }
            Command::Continue | Command::UndoAndContinue => {
                if let Some(game) = keeper.session_mut() {
                    game.resume(now);
                    if let Command::UndoAndContinue = command {
                        game.send(0, Input::Undo);
                    }
                }
                self.open_alone(Playing);
            }
            Command::WatchThisGame => keeper
                .copy_of_game(library, settings)
                .into_iter()
                .for_each(|game| self.watch(game, false)),
            Command::ExportThisGame => keeper
                .copy_of_game(library, settings)
                .into_iter()
                .for_each(|game| self.run(Command::Export(game))),

            Command::Refresh(folders) => {
                library.start_refresh(folders);
                library.wait_briefly();
            }
            Command::CountTry { drill, is_success } => notebook.count_try(drill, is_success, now),
            Command::ChangeOwnText(own) => notebook.set_text(own, now),
            Command::Watch(place) => match library.open(&place) {
                Ok((game, _)) => self.watch(game, false),
                Err(cause) => self.show_cannot_open(&cause),
            },
            Command::Delete(place) => library.delete(&place),
            Command::Import(game) => match library.import(&game) {
                Ok(()) => self.notices.show("Imported. It is among your replays now.", false),
                Err(cause) => {
                    self.report_fault(&format!("the game could not be imported: {cause}"))
                }
            },
            Command::Export(game) => {
                let exported = game.export(library.storage());
                self.report_export(exported);
            }
            Command::ImportArchive { archive, with_settings } => {
                self.import_archive(&archive, with_settings)
            }
            Command::ExportEverything => self.export_everything(),
            Command::ChangeSettings(changed) => {
                *settings = *changed;
                match settings.save(&self.saved_settings, library.storage()) {
                    Ok(()) => self.saved_settings = settings.clone(),
                    Err(fault) => self.report_fault(&fault),
                }
            }
            Command::ChangeDraft { draft, joins_last } => drafts.change(*draft, joins_last, now),
            Command::UndoDraft | Command::RedoDraft => {
                if !drafts.undo_or_redo(matches!(command, Command::UndoDraft), now) {
                    self.notices.show("There is no further change to go to.", false);
                }
            }
        }
        self.collect_faults();
    }

    fn go(&mut self, destination: Destination) {
        let Context { keeper, library, settings, .. } = &mut self.context;
        let stored = match destination.clone() {
            Destination::Game(opening, leaving) => {
                match keeper.begin(opening, leaving, library, settings, self.now) {
                    Ok(()) => return self.open_alone(Playing),
                    Err(Refusal::CannotOpen(failure)) => {
                        return self.show_cannot_open(&failure.to_string());
                    }
                    Err(Refusal::NotStored(cause)) => Err(cause),
                }
            }
            Destination::Home => keeper
                .leave(Leaving::ToResumeLater, library, settings)
                .map(|_| self.open_alone(Home)),
            Destination::Exit => keeper
                .store(Leaving::ToResumeLater, library, settings)
                .map(|()| self.has_quit = true),
        };
        if let Err(cause) = stored {
            self.ask_about_unsaved_game(cause, destination);
        }
    }

    pub(super) fn open(&mut self, screen: Box<dyn Screen>) {
        self.run(screen.on_opening(&self.context));
        self.screens.push((screen, 0));
        // Give an animated screen the current time, so that its clock starts now.
        if let Some(command) =
            self.screens.last_mut().and_then(|(screen, _)| screen.catch_up(self.now))
        {
            self.run(command);
        }
    }

    pub(super) fn open_alone(&mut self, screen: impl Screen) {
        self.screens.clear();
        self.open(Box::new(screen));
    }

    fn ask_about_unsaved_game(&mut self, cause: String, wanted: Destination) {
        self.screens.pop_if(|(screen, _)| screen.is::<NotSaved>());
        // The failed save paused the game. Put the pause menu under the question, in case the
        // player closes the question and stays in the game.
        if self.shows::<Playing>() {
            self.open(Box::new(Paused));
        }
        self.open(Box::new(NotSaved { cause, wanted }));
    }

    fn show_cannot_open(&mut self, cause: &str) {
        self.pause_at_once();
        // After a discard there is no game under the screens that are open.
        if self.context.keeper.session().is_none()
            && self.screens.first().is_some_and(|(screen, _)| screen.is::<Playing>())
        {
            self.open_alone(Home);
        }
        // The file may have gone, or changed, since it was listed.
        self.context.library.start_refresh(Folder::OF_GAMES);
        self.report_fault(cause);
    }

    /// Opens the replay viewer over the current screen. Set `can_import` for a file from outside
    /// the library.
    pub(super) fn watch(&mut self, game: StoredGame, can_import: bool) {
        self.pause_at_once();
        let name = game.0[0].0.clone();
        match Viewer::new(game, can_import, self.now) {
            Ok(viewer) => {
                self.screens.pop_if(|(screen, _)| screen.is::<Viewer>());
                self.open(Box::new(viewer));
            }
            Err(error) => self.report_fault(&format!("{name}: {error}")),
        }
    }
}

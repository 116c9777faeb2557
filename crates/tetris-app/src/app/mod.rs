//! The application, without drawing. [`App`] passes each input to the top screen, and runs the
//! command that the screen returns.

#[cfg(not(target_family = "wasm"))]
mod arguments;
mod commands;
mod files;
mod input;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::input::guard::LatePressGuard;
use crate::input::held_drop::HardDropRepeatFilter;
use crate::launch::Failure;
use crate::library::drafts::Drafts;
use crate::library::notebook::Notebook;
use crate::library::{Library, Storage};
use crate::play::{Keeper, Leaving};
use crate::present::notices::Notices;
use crate::present::{Notice, Request, Scene, Surface};
use crate::screens::{Command, Context, Destination, Menu, Playing, Results, Screen};
use crate::settings::Settings;

/// If an update comes this much later than expected, the program was suspended or hidden.
const ABSENCE: Duration = Duration::from_secs(2);
/// How often to poll the thread that is reading the library.
const READING_POLL: Duration = Duration::from_millis(30);

#[derive(Debug)]
pub struct App {
    context: Context,
    /// The stack of open screens, top last, each with the index of its selected menu item.
    screens: Vec<(Box<dyn Screen>, usize)>,
    /// The settings as last written. If a write fails, the next one includes its changes.
    saved_settings: Settings,
    notices: Notices,
    requests: Vec<Request>,
    guard: LatePressGuard,
    held_drop: HardDropRepeatFilter,
    now: Duration,
    /// The wall-clock time at `now`, used to detect that the machine has slept. A front end's own
    /// clock may stand still during sleep.
    time_of_day: Duration,
    has_quit: bool,
}

/// What to draw.
impl App {
    /// Starts at the first screen.
    pub fn new(surface: Surface, storage: Box<dyn Storage>) -> Self {
        storage.tidy();
        let (time_of_day, sees_releases) = (storage.time(), surface != Surface::Terminal);
        let mut app = Self {
            saved_settings: Settings::default(),
            context: Context {
                surface,
                notebook: Notebook::default(),
                library: Library::new(storage),
                settings_at_start: Settings::default(),
                settings: Settings::default(),
                keeper: Keeper::default(),
                drafts: Drafts::default(),
                sees_releases,
                has_seen_a_touch: false,
                has_seen_a_key: false,
            },
            screens: Vec::new(),
            notices: Notices::default(),
            requests: Vec::new(),
            guard: LatePressGuard::default(),
            held_drop: HardDropRepeatFilter::default(),
            now: Duration::ZERO,
            time_of_day,
            has_quit: false,
        };
        app.load_settings_and_notes();
        app.context.settings_at_start = app.settings().clone();
        app.run(Command::Go(Destination::Home));
        app
    }

    /// Reads the settings, the editor's board and the drills' notebook.
    fn load_settings_and_notes(&mut self) {
        let Context { settings, drafts, notebook, library, .. } = &mut self.context;
        let mut faults;
        (*settings, faults) = Settings::load(library.storage());
        *drafts = Drafts::load(library.storage(), &mut faults);
        *notebook = Notebook::load(library.storage(), &mut faults);
        self.saved_settings = settings.clone();
        faults.iter().for_each(|fault| self.report_fault(fault));
    }

    pub fn surface(&self) -> Surface {
        self.context.surface
    }

    pub fn settings(&self) -> &Settings {
        &self.context.settings
    }

    pub fn scene(&self) -> Option<Scene<'_>> {
        self.screens.iter().rev().find_map(|(screen, _)| screen.scene(&self.context))
    }

    pub fn menu(&self) -> Option<Menu> {
        let (screen, selected) = self.screens.last()?;
        let menu = screen.menu(&self.context)?;
        Some(Menu { selected: (*selected).min(menu.items.len().saturating_sub(1)), ..menu })
    }

    /// Whether button input currently goes to a game or a drill.
    pub fn is_playing(&self) -> bool {
        self.screens.last().is_some_and(|(screen, _)| screen.takes_buttons())
    }

    /// Whether a text field is selected. If so, the front end passes typed text to
    /// [`type_text`](Self::type_text).
    pub fn is_typing(&self) -> bool {
        self.screens.last().is_some_and(|(screen, selected)| screen.takes_text(*selected))
    }

    /// Whether the top screen is of this type.
    fn shows<S: Screen>(&self) -> bool {
        self.screens.last().is_some_and(|(screen, _)| screen.is::<S>())
    }

    /// The notices that the player has not yet dismissed. Empty while a game or a drill is running.
    pub fn notices(&self) -> &[Notice] {
        if self.is_playing() { &[] } else { &self.notices.on_show }
    }

    /// Every error reported during this run, to print when the program ends.
    pub fn faults(&self) -> &[String] {
        &self.notices.faults
    }

    pub fn report_fault(&mut self, fault: &str) {
        self.notices.report_fault(fault);
    }

    pub fn dismiss_notices(&mut self) {
        self.notices.on_show.clear();
    }

    /// Tells the player that the text of a [`Request::Copy`] has reached the clipboard.
    pub fn confirm_copy(&mut self) {
        self.notices.show("Copied as a fumen.", false);
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }
}

/// Advancing time, pausing and quitting.
impl App {
    /// Advances the app to `now`. After a long gap the game is paused first, so that it never plays
    /// on while nobody is watching.
    pub fn catch_up(&mut self, now: Duration) {
        let now = now.max(self.now);
        let time_of_day = self.context.library.storage().time();
        let has_slept = time_of_day > self.time_of_day + (now - self.now) + ABSENCE;
        if has_slept || self.next_change().is_some_and(|due| now > due + ABSENCE) {
            self.pause_at_once();
        }
        (self.now, self.time_of_day) = (now, time_of_day);
        self.context.library.finish_reading(false);
        self.context.keeper.catch_up(&self.context.library, &self.context.settings, now);
        if let Some(command) = self.screens.last_mut().and_then(|(screen, _)| screen.catch_up(now))
        {
            self.run(command);
        }
        if self.held_drop.due_at().is_some_and(|due| due <= now) {
            self.play_held_back_drops();
        }
        if self.notes_are_due_at().is_some_and(|due| due <= now) {
            self.save_notes();
        }
        self.show_results_if_over();
    }

    /// The time of the next visible change or pending save. `None` in an idle menu.
    pub fn next_change(&self) -> Option<Duration> {
        let screen = self.screens.last().and_then(|(screen, _)| screen.next_change());
        let reading = self.context.library.is_reading().then_some(self.now + READING_POLL);
        let game = self.context.keeper.next_change(self.now);
        [screen, game, self.held_drop.due_at(), self.notes_are_due_at(), reading]
            .into_iter()
            .flatten()
            .min()
    }

    /// Pauses the game. Call this when the player cannot see it or their keys cannot be read, as
    /// when the window loses focus.
    pub fn pause(&mut self, now: Duration) {
        self.catch_up(now);
        self.pause_at_once();
    }

    /// Pauses, and saves everything before returning, in case the program never runs again.
    pub fn checkpoint(&mut self) {
        self.pause_at_once();
        self.save_notes();
        let Context { keeper, library, settings, .. } = &mut self.context;
        if let Err(cause) = keeper.store(Leaving::ToResumeLater, library, settings) {
            self.report_fault(&format!("the game could not be saved: {cause}"));
        }
        self.collect_faults();
    }

    /// Quits like the menu's Quit item. If the game cannot be saved, the app stays open and asks
    /// the player what to do.
    pub fn ask_to_quit(&mut self) {
        self.pause_at_once();
        self.run(Command::Go(Destination::Exit));
    }

    /// Quits without asking, and returns whether a saved game was left to resume. If the game
    /// cannot be saved, tries to export a copy, and returns an error whether or not that works.
    pub fn quit(&mut self, now: Duration) -> Result<bool, Failure> {
        self.pause(now);
        self.has_quit = true;
        self.save_notes();
        let Context { keeper, library, settings, .. } = &mut self.context;
        let left = keeper.leave(Leaving::ToResumeLater, library, settings).map_err(|cause| {
            let exported =
                keeper.copy_of_game(library, settings).map(|game| game.export(library.storage()));
            let copy = exported.and_then(Result::ok).map(|path| format!("; a copy is in {path}"));
            Failure::Fault(format!(
                "the game could not be saved: {cause}{}",
                copy.unwrap_or_default()
            ))
        });
        self.collect_faults();
        Ok(left?.is_some_and(|place| place.folder == crate::library::Folder::Saved))
    }

    /// Pauses the game or the top screen, without advancing the time first.
    fn pause_at_once(&mut self) {
        self.play_held_back_drops();
        self.screens.last_mut().into_iter().for_each(|(screen, _)| screen.pause());
        if self.shows::<Playing>() {
            self.run(Command::Pause);
        }
    }

    /// If the game has just ended, stores it and shows the results.
    fn show_results_if_over(&mut self) {
        if let Some(game) =
            self.context.keeper.session().filter(|game| self.shows::<Playing>() && game.is_over())
        {
            game.forfeit().iter().for_each(|reason| self.notices.keep_for_exit(reason));
            let Context { keeper, library, settings, .. } = &mut self.context;
            if let Err(cause) = keeper.store(Leaving::ToResumeLater, library, settings) {
                self.report_fault(&format!("the game could not be saved: {cause}"));
            }
            self.guard.game_ended(self.now);
            self.run(Command::open(Results));
        }
        self.collect_faults();
    }

    fn notes_are_due_at(&self) -> Option<Duration> {
        self.context.drafts.save_at().into_iter().chain(self.context.notebook.save_at()).min()
    }

    /// Writes the editor's board and the drills' notebook.
    fn save_notes(&mut self) {
        let Context { drafts, notebook, library, .. } = &mut self.context;
        let mut faults = Vec::new();
        drafts.save(library.storage(), &mut faults);
        notebook.save(library.storage(), &mut faults);
        faults.iter().for_each(|fault| self.report_fault(fault));
    }

    fn collect_faults(&mut self) {
        let mut faults = self.context.library.take_complaints();
        faults.append(&mut self.context.keeper.faults);
        faults.iter().for_each(|fault| self.report_fault(fault));
    }
}

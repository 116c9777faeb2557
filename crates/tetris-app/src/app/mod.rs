//! The whole game but its drawing: what is on show, and the menus over it.

#[cfg(not(target_family = "wasm"))]
mod arguments;
mod commands;
mod games;
mod input;
mod pages;
mod window;

use std::fmt;
use std::time::Duration;

pub(crate) use commands::Command;
use tetris_formats::Replay;
pub(crate) use window::Edit;
pub use window::{Request, Surface};

use self::pages::Page;
use crate::play::Play;
use crate::viewer::Viewer;
use crate::{Action, Editor, Failure, Folder, Library, Menu, Scene, Settings, Storage};

type Copier = Box<dyn FnMut(&Replay) -> Result<(), Failure>>;

pub struct App {
    surface: Surface,
    library: Library,
    settings: Settings,
    play: Option<Play>,
    /// In front of the game and of the menus.
    viewer: Option<Viewer>,
    editor: Option<Editor>,
    requests: Vec<Request>,
    /// The last is on show, with the index of its selected item.
    pages: Vec<(Page, usize)>,
    /// The action that the next key is for, and whether it joins the keys that it has.
    awaited_key: Option<(Action, bool)>,
    /// Trouble that the player should know of, and how much of it has been dismissed.
    complaints: Vec<String>,
    dismissed: usize,
    /// Also gets each game that is kept, for `--record`.
    copier: Option<Copier>,
    sees_releases: bool,
    /// Until then, keys are taken to be meant for the game that has just ended.
    deaf_until: Duration,
    now: Duration,
    has_quit: bool,
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("App")
            .field("pages", &self.pages)
            .field("play", &self.play)
            .finish_non_exhaustive()
    }
}

impl App {
    /// Starts at the first screen.
    pub fn new(surface: Surface, storage: Box<dyn Storage>) -> Self {
        let (settings, complaints) = Settings::load(&*storage);
        let mut app = Self {
            library: Library::new(storage),
            settings,
            play: None,
            viewer: None,
            surface,
            editor: None,
            requests: Vec::new(),
            pages: Vec::new(),
            awaited_key: None,
            complaints,
            dismissed: 0,
            copier: None,
            sees_releases: surface != Surface::Terminal,
            deaf_until: Duration::ZERO,
            now: Duration::ZERO,
            has_quit: false,
        };
        app.go_home();
        app
    }

    pub fn surface(&self) -> Surface {
        self.surface
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn scene(&self) -> Option<Scene<'_>> {
        if self.is_editing() {
            return Some(self.editor.as_ref()?.scene(&self.settings));
        }
        let playing = || Some(self.play.as_ref()?.scene(&self.settings));
        self.viewer.as_ref().map(|viewer| viewer.scene(&self.settings)).or_else(playing)
    }

    pub fn menu(&self) -> Option<Menu> {
        let (page, selected) = self.pages.last().filter(|_| self.viewer.is_none())?;
        let menu = self.page(page);
        Some(Menu { selected: (*selected).min(menu.items.len().saturating_sub(1)), ..menu })
    }

    /// Trouble that the player has not yet dismissed by moving on.
    pub fn notices(&self) -> &[String] {
        &self.complaints[self.dismissed..]
    }

    /// All the trouble that there has been.
    pub fn complaints(&self) -> &[String] {
        &self.complaints
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Lets time pass.
    pub fn catch_up(&mut self, now: Duration) {
        self.now = self.now.max(now);
        if let Some(viewer) = &mut self.viewer {
            viewer.catch_up(now);
        } else if let Some(play) = &mut self.play {
            play.catch_up(now);
            self.finish_if_over();
        }
    }

    /// When the picture will next change by itself. In a menu it never does.
    pub fn next_change(&self) -> Option<Duration> {
        match &self.viewer {
            Some(viewer) => viewer.next_change(),
            None => self.play.as_ref().filter(|_| self.pages.is_empty())?.next_change(),
        }
    }

    /// For when the player cannot be watching, or their keys cannot be seen.
    pub fn pause(&mut self, now: Duration) {
        self.catch_up(now);
        if let Some(viewer) = &mut self.viewer {
            viewer.pause();
        } else if let Some(play) = self.play.as_mut().filter(|_| self.pages.is_empty()) {
            play.pause(now);
            self.pages.push((Page::Pause, 0));
        }
    }

    /// Keeps any game in progress, and returns whether there now is one to resume.
    pub fn quit(&mut self, now: Duration) -> bool {
        self.pause(now);
        self.has_quit = true;
        self.put_game_away()
    }

    pub fn complain(&mut self, complaint: String) {
        self.complaints.retain(|earlier| *earlier != complaint);
        self.dismissed = self.dismissed.min(self.complaints.len());
        self.complaints.push(complaint);
    }

    fn go_home(&mut self) {
        self.put_game_away();
        self.refresh(Folder::Saved);
        (self.viewer, self.pages) = (None, vec![(Page::Home, 0)]);
    }

    fn refresh(&mut self, folder: Folder) {
        self.with_library(|library| library.refresh(folder));
    }

    fn with_library<T>(&mut self, work: impl FnOnce(&mut Library) -> T) -> T {
        let result = work(&mut self.library);
        self.library.take_complaints().into_iter().for_each(|complaint| self.complain(complaint));
        result
    }
}

//! What choosing an item of a menu does.

use tetris_core::rules::Preset;
use tetris_core::{Input, Mode};

use super::pages::Page;
use super::{App, Edit, Request};
use crate::bindings::{Bindings, KEY_SETS};
use crate::library::Place;
use crate::viewer::Viewer;
use crate::{Action, Folder, GameOptions, Setting, Settings};

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Open(Page),
    Back,
    Home,
    Quit,
    Start,
    StartVersus,
    Resume(Place),
    Continue,
    Restart,
    Undo,
    Watch(Place),
    WatchThisGame,
    Delete(Place),
    Adjust(Setting),
    KeySet,
    Rebind(Action),
    Edit(Edit),
    Ask(Request),
    Download,
}

impl App {
    /// Selects an item of the menu.
    pub fn point(&mut self, index: usize) {
        if let Some((_, selected)) = self.pages.last_mut().filter(|_| self.awaited_key.is_none()) {
            *selected = index;
        }
    }

    pub fn choose(&mut self, index: usize) {
        if let Some(command) = self.command_at(index) {
            self.dismissed = self.complaints.len();
            self.obey(command);
        }
    }

    /// Changes an item's value by a step.
    pub fn adjust(&mut self, index: usize, up: bool) {
        match self.command_at(index) {
            Some(Command::Adjust(setting)) => self.step(setting, up),
            Some(Command::Edit(edit @ (Edit::Brush | Edit::Queue))) => self.edit(edit, up),
            Some(Command::KeySet) => self.step_key_set(up),
            Some(Command::Rebind(action)) if up => self.awaited_key = Some((action, true)),
            Some(Command::Rebind(action)) => self.change_keys(|bindings| {
                let keys = bindings.keys(action).to_vec();
                bindings.bind(action, &keys[..keys.len().saturating_sub(1)]);
            }),
            _ => {}
        }
    }

    /// Leaves a replay or a page, as Esc does.
    pub fn back(&mut self) {
        if self.awaited_key.take().is_some() {
        } else if self.viewer.take().is_some() {
            self.has_quit = self.pages.is_empty();
        } else {
            match self.pages.last() {
                None => self.pause(self.now),
                Some((Page::Home, _)) => {}
                Some((Page::Pause, _)) => self.obey(Command::Continue),
                Some((Page::Results, _)) => self.go_home(),
                Some(_) => _ = self.pages.pop(),
            }
        }
    }

    fn command_at(&mut self, index: usize) -> Option<Command> {
        self.awaited_key = None;
        self.point(index);
        Some(self.menu()?.items.into_iter().nth(index)?.command)
    }

    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::Open(page) => self.open(page),
            Command::Back => self.back(),
            Command::Home => self.go_home(),
            Command::Quit => self.has_quit = true,
            Command::Start => self.start(&self.settings.game()),
            Command::StartVersus => self.start(&self.settings.versus()),
            Command::Resume(place) => self.resume(place),
            Command::Continue | Command::Undo => {
                self.pages.clear();
                if let Some(play) = &mut self.play {
                    play.resume(self.now);
                    if let Command::Undo = command {
                        play.send(0, Input::Undo);
                    }
                }
            }
            Command::Restart => self.restart(),
            Command::Watch(place) => {
                let now = self.now;
                self.viewer = self.with_library(|library| {
                    library.open(&place, |replay| Viewer::new(replay, now))
                });
            }
            Command::WatchThisGame => {
                if let Some(Err(error)) = self
                    .play
                    .as_ref()
                    .and_then(|play| play.replay(0))
                    .map(|replay| self.watch(replay))
                {
                    self.complain(error.to_string());
                }
            }
            Command::Delete(place) => {
                self.with_library(|library| library.delete(&place));
                self.back();
            }
            Command::Adjust(setting) => self.step(setting, true),
            Command::Edit(edit) => self.edit(edit, true),
            Command::Ask(request) => self.requests.push(request),
            Command::Download => self.download(),
            Command::KeySet => self.step_key_set(true),
            Command::Rebind(action) => self.awaited_key = Some((action, false)),
        }
    }

    fn start(&mut self, options: &GameOptions) {
        if let Err(failure) = options.choose(Mode::Marathon).and_then(|choice| self.play(choice)) {
            self.complain(failure.to_string());
        }
    }

    /// Changes the set of keys whose page is open.
    pub(super) fn change_keys(&mut self, change: impl FnOnce(&mut Bindings)) {
        if let Some(&(Page::Keys(set), _)) = self.pages.last() {
            self.change_settings(|settings| change(&mut settings.bindings[set]));
        }
    }

    fn open(&mut self, page: Page) {
        match page {
            Page::Records | Page::Replays => {
                [Folder::Replays, Folder::Saved].into_iter().for_each(|each| self.refresh(each))
            }
            // So that there is a file to edit.
            Page::Settings => self.change_settings(|_| {}),
            _ => {}
        }
        self.pages.push((page, 0));
    }

    /// A size or a level steps from what the rules have, and not from 0.
    fn step(&mut self, setting: Setting, up: bool) {
        let rules = Preset::ALL[self.settings.get(Setting::Rules) as usize].rules();
        let usual = match setting {
            Setting::Width => rules.width.into(),
            Setting::Height => rules.height.into(),
            Setting::Level => rules.levels.start,
            _ => 0,
        };
        let from = Some(self.settings.get(setting)).filter(|&value| value != 0).unwrap_or(usual);
        let value = Some(setting.spec().values.stepped(from, up)).filter(|&value| value != usual);
        self.change_settings(|settings| settings.set(setting, value.unwrap_or(0)));
    }

    fn step_key_set(&mut self, up: bool) {
        let step = if up { 1 } else { KEY_SETS.len() - 1 };
        let index = self.settings.bindings[0]
            .set_index()
            .map_or(0, |index| (index + step) % KEY_SETS.len());
        self.change_settings(|settings| settings.bindings[0] = Bindings::set(index));
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if let Err(complaint) = self.settings.save(&before, self.library.storage()) {
            self.complain(complaint);
        }
    }
}

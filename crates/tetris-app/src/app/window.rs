//! What only a window or a page has: the board editor, the clipboard, files, and other controls.

use std::time::Duration;

use tetris_core::{Game, Kind, Mode};
use tetris_formats::Replay;
use tetris_formats::text::printable;

use super::pages::Page;
use super::{App, Command};
use crate::{Action, Editor, Folder, GameOptions, Key, KeyEvent, Menu, Motion};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Terminal,
    Window,
    Page,
}

/// Something that only the front end can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Copy(String),
    /// It answers with `App::paste`.
    Paste,
    /// A file's name and its bytes.
    Download(String, Vec<u8>),
    /// It answers with `App::open_replay`.
    OpenReplay,
    FullScreen,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Edit {
    Open,
    Play,
    Brush,
    Cursor,
    Queue,
    Copy,
    Clear,
}

impl App {
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Whether buttons now go to a game.
    pub fn is_playing(&self) -> bool {
        self.viewer.is_none() && self.pages.is_empty()
    }

    /// A press or a release on a gamepad or a touch screen. The second player is the right one.
    pub fn control(&mut self, player: usize, action: Action, is_down: bool, at: Duration) {
        self.catch_up(at);
        let seat =
            player % 2 * usize::from(self.play.as_ref().is_some_and(|play| play.has_two_players()));
        let motion = if is_down { Motion::Press } else { Motion::Release };
        if self.is_playing() {
            self.act(seat, action, KeyEvent { key: Key::Named("control"), motion, at });
        }
    }

    /// A gamepad's button outside play. It is never bound, and cannot skip the results by accident.
    pub fn key_from_pad(&mut self, event: KeyEvent) {
        if self.awaited_key.take().is_none() && event.at >= self.deaf_until {
            self.key(event);
        }
    }

    /// Pauses, and saves any game in case the program ends without warning.
    pub fn checkpoint(&mut self) {
        self.pause(self.now);
        if self.play.as_ref().is_some_and(|play| !play.is_over()) {
            self.keep(Folder::Saved);
        }
    }

    pub fn open_replay(&mut self, name: &str, bytes: &[u8]) {
        if let Err(error) = Replay::from_bytes(bytes).and_then(|replay| self.watch(replay)) {
            self.pause(self.now);
            self.complain(printable(&format!("{name}: {error}")));
        }
    }

    /// Of the replay being watched, or else of the game.
    pub fn download(&mut self) {
        let watched = self.viewer.as_ref().map(|viewer| viewer.replay().clone());
        let played =
            || Some(self.play.as_ref()?.replay(0)?.with_label("player", &self.settings.player));
        if let Some(replay) = watched.or_else(played) {
            self.requests
                .push(Request::Download(self.library.name_for(&replay), replay.to_bytes()));
        }
    }

    /// While it is on show.
    pub fn editor(&mut self) -> Option<&mut Editor> {
        let is_on_show = self.is_editing();
        self.editor.as_mut().filter(|_| is_on_show)
    }

    pub fn paste(&mut self, text: &str) {
        if let Some(Err(cause)) = self.editor().map(|editor| editor.paste(text)) {
            self.complain(printable(&format!("That cannot be pasted: {cause}")));
        }
    }

    pub fn copy(&mut self) {
        match self.editor().map(|editor| editor.to_fumen()) {
            Some(Ok(fumen)) => self.requests.push(Request::Copy(fumen)),
            Some(Err(cause)) => self.complain(format!("It cannot be copied: {cause}")),
            None => {}
        }
    }

    pub(super) fn is_editing(&self) -> bool {
        self.viewer.is_none() && matches!(self.pages.last(), Some((Page::Editor, _)))
    }

    pub(super) fn edit(&mut self, edit: Edit, up: bool) {
        match (edit, &mut self.editor) {
            (Edit::Open, _) => self.open_editor(),
            (Edit::Copy, _) => self.copy(),
            (Edit::Play, Some(editor)) => {
                let choice = editor.choice();
                // The game that was being edited goes on as this one.
                self.give_up();
                self.play(choice)
                    .err()
                    .into_iter()
                    .for_each(|failure| self.complain(failure.to_string()));
            }
            (Edit::Brush, Some(editor)) => editor.step_brush(up),
            (Edit::Cursor, Some(editor)) => editor.cursor = Some((0, 0)),
            (Edit::Clear, Some(editor)) => editor.clear(),
            // Right steps the last piece through the kinds, and left takes it off.
            (Edit::Queue, Some(editor)) => match editor.queue.pop().filter(|_| up) {
                Some(last) => editor.enqueue(Kind::ALL[(last as usize + 1) % 7]),
                None if up => editor.enqueue(Kind::I),
                None => {}
            },
            (_, None) => {}
        }
    }

    fn open_editor(&mut self) {
        let fresh = || {
            let choice = GameOptions { mode: Some(Mode::Practice), ..self.settings.game() }
                .choose(Mode::Practice)
                .ok()?;
            Editor::new(choice.clone(), &choice.setup.start().ok()?.view())
        };
        self.editor = match &self.play {
            Some(play) => Editor::new(play.choice.clone(), &play.view()),
            None => fresh(),
        };
        self.pages.push((Page::Editor, 0));
    }

    /// Returns whether the editor took the key.
    pub(super) fn key_in_editor(&mut self, key: Key, menu: &Menu) -> bool {
        let is_on_queue = matches!(
            menu.items.get(menu.selected).map(|item| &item.command),
            Some(Command::Edit(Edit::Queue))
        );
        let Some(editor) = self.editor() else { return false };
        match key {
            _ if editor.cursor.is_some() => editor.move_cursor(key),
            Key::Char(letter)
                if let Some(kind) = Kind::from_letter(letter).filter(|_| is_on_queue) =>
            {
                editor.enqueue(kind)
            }
            Key::Named("Backspace") if is_on_queue => _ = editor.queue.pop(),
            Key::ENTER if is_on_queue => editor.enqueue(Kind::I),
            _ => return false,
        }
        true
    }
}

//! The commands that a screen can return for the app to run.

use std::rc::Rc;

use super::Screen;
use crate::input::{Action, KeyEvent};
use crate::launch::Choice;
use crate::library::archive::Archive;
use crate::library::drafts::Draft;
use crate::library::notebook::OwnText;
use crate::library::stored_game::StoredGame;
use crate::library::{Folder, Place};
use crate::play::{Leaving, Opening};
use crate::present::Request;
use crate::settings::Settings;

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Nothing,
    All(Vec<Command>),
    /// Shows a screen over this one.
    Open(Screen),
    Close,
    Confirm(String),
    Warn(String),
    /// Takes the notices off the screen.
    DismissNotices,
    /// Shows a message for a few seconds beside the game in play.
    NoteInGame(String),
    Ask(Request),

    // Commands for the current game. The first three store it first, and go no further if that
    // fails.
    Begin(Opening, Leaving),
    GoHome,
    Quit,
    /// Drops the current game without saving it.
    Discard,
    Act {
        seat: usize,
        action: Action,
        event: KeyEvent,
    },
    Pause,
    Continue,
    UndoAndContinue,
    WatchThisGame,
    ExportThisGame,

    // Commands for stored games, drill results, settings and editor drafts.
    Refresh(&'static [Folder]),
    /// Reads the finished games in the background.
    ReadReplaysAhead,
    CountTry {
        drill: String,
        is_success: bool,
    },
    ChangeOwnText(OwnText),
    Watch(Place),
    Delete(Place),
    Import(StoredGame),
    Export(StoredGame),
    ImportArchive {
        archive: Rc<Archive>,
        with_settings: bool,
    },
    ExportEverything,
    ChangeSettings(Box<Settings>),
    ChangeDraft {
        draft: Box<Draft>,
        joins_last: bool,
    },
    UndoDraft,
    RedoDraft,
}

impl Command {
    pub fn open(screen: impl Into<Screen>) -> Self {
        Self::Open(screen.into())
    }

    /// Starts a new game, and keeps any other to be resumed.
    pub fn start(choice: Result<Choice, impl ToString>) -> Self {
        match choice {
            Ok(choice) => Self::Begin(Opening::New(Box::new(choice)), Leaving::ToResumeLater),
            Err(failure) => Self::Warn(failure.to_string()),
        }
    }

    pub fn resume(place: &Place) -> Self {
        Self::Begin(Opening::Stored(place.clone()), Leaving::ToResumeLater)
    }

    /// Starts a game in place of the one in play, which is given up.
    pub fn restart_as(choice: Choice) -> Self {
        Self::Begin(Opening::New(Box::new(choice)), Leaving::GivingUp)
    }
}

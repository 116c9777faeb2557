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

#[derive(Debug)]
pub(crate) enum Command {
    Nothing,
    All(Vec<Command>),
    /// Shows a screen over this one.
    Open(Box<dyn Screen>),
    Close,
    Inform(String),
    Warn(String),
    /// Takes the notices off the screen.
    DismissNotices,
    /// Shows a message for a few seconds beside the game in play.
    NoteInGame(String),
    Ask(Request),

    // Commands for the current game.
    /// Stores the current game and leaves it. Goes no further if it cannot be stored.
    Go(Destination),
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

/// Where the player goes on leaving the current game.
#[derive(Clone, Debug)]
pub(crate) enum Destination {
    Game(Opening, Leaving),
    Home,
    Exit,
}

impl Command {
    pub fn open(screen: impl Screen) -> Self {
        Self::Open(Box::new(screen))
    }

    /// Starts a new game, and keeps any other to be resumed.
    pub fn start(choice: Result<Choice, impl ToString>) -> Self {
        match choice {
            Ok(choice) => {
                Self::Go(Destination::Game(Opening::New(Box::new(choice)), Leaving::ToResumeLater))
            }
            Err(failure) => Self::Warn(failure.to_string()),
        }
    }

    pub fn resume(place: &Place) -> Self {
        Self::Go(Destination::Game(Opening::Stored(place.clone()), Leaving::ToResumeLater))
    }

    /// Starts a game in place of the one in play, which is given up.
    pub fn restart_as(choice: Choice) -> Self {
        Self::Go(Destination::Game(Opening::New(Box::new(choice)), Leaving::GivingUp))
    }
}

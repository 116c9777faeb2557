//! The sole owner of the current game. [`Keeper`] saves a game before dropping it, and returns an
//! error instead if the save fails.

use std::fmt;
use std::time::Duration;

use tetris_formats::Replay;

use super::files::GameFiles;
use super::opening::Opening;
use super::session::Session;
use crate::launch::{Failure, Opponent};
use crate::library::stored_game::StoredGame;
use crate::library::{Category, Folder, Library, Place};
use crate::present::Track;
use crate::settings::Settings;

const AUTOSAVE_EVERY: Duration = Duration::from_secs(3);
/// How often to poll a running write.
const WRITE_POLL: Duration = Duration::from_millis(50);
/// A game abandoned after at least this many pieces is kept with the replays.
const WORTH_A_REPLAY: u32 = 50;
/// How many shorter abandoned games are kept, in the `restarted` folder.
pub(crate) const RESTARTED_GAMES_KEPT: usize = 20;

/// What becomes of a game that has not ended, when the player moves on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leaving {
    ToResumeLater,
    GivingUp,
}

#[derive(Debug)]
pub(crate) enum Refusal {
    /// The next game cannot start.
    CannotOpen(Failure),
    /// The game in play could not be stored, for this reason, and so is still in play.
    NotStored(String),
}

/// The callback behind `--record`. Whenever a game is stored, it receives the replay.
pub(crate) type Copier = Box<dyn FnMut(&Replay) -> Result<(), Failure>>;

#[derive(Default)]
pub(crate) struct Keeper {
    game: Option<(Session, GameFiles)>,
    /// The game that was abandoned to start this one, so that the restart can be undone.
    given_up: Option<Place>,
    next_autosave: Duration,
    /// Set when a save was asked for while another was running.
    owes_a_save: bool,
    /// Whether the last autosave failed, so that a run of failures is reported once.
    is_failing: bool,
    pub copier: Option<Copier>,
    /// Errors to show to the player. None of them has lost a game.
    pub faults: Vec<String>,
}

impl fmt::Debug for Keeper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.game.fmt(f)
    }
}

/// Access to the current game.
impl Keeper {
    pub fn session(&self) -> Option<&Session> {
        self.game.as_ref().map(|(session, _)| session)
    }

    pub fn session_mut(&mut self) -> Option<&mut Session> {
        self.game.as_mut().map(|(session, _)| session)
    }

    /// Where the game in play was last stored.
    pub fn place(&self) -> Option<&Place> {
        self.game.as_ref()?.1.place()
    }

    /// Whether the last attempt to save in the background failed.
    pub fn is_failing(&self) -> bool {
        self.is_failing
    }

    pub fn given_up(&self) -> Option<&Place> {
        self.given_up.as_ref()
    }

    /// The game as it stands, to watch or to export.
    pub fn copy_of_game(&self, library: &Library, settings: &Settings) -> Option<StoredGame> {
        let (session, files) = self.game.as_ref()?;
        Some(files.game(session, &settings.player, library))
    }
}

/// Starting and leaving games.
impl Keeper {
    /// Stores any game in play, and only then replaces it.
    pub fn begin(
        &mut self,
        opening: Opening,
        leaving: Leaving,
        library: &mut Library,
        settings: &Settings,
        now: Duration,
    ) -> Result<(), Refusal> {
        let is_resumed = matches!(opening, Opening::Stored(_));
        let next = opening.open(library, settings, now).map_err(Refusal::CannotOpen)?;
        let was_in_progress = self.session().is_some_and(|session| !session.is_over());
        let stored = self.leave(leaving, library, settings).map_err(Refusal::NotStored)?;
        if stored.is_some() {
            self.given_up = stored.filter(|_| was_in_progress && leaving == Leaving::GivingUp);
        }
        self.given_up.take_if(|place| next.1.place() == Some(place));
        (self.game, self.next_autosave) = (Some(next), now + AUTOSAVE_EVERY);
        // Save under the new name at once, since another instance of the program may keep writing
        // to the old file.
        if is_resumed {
            self.start_autosave(library, settings);
        }
        self.forget_old_restarted_games(library);
        // A race needs the best game for its pace figure, and the results screen needs the records.
        // Start loading them now.
        library.start_refresh(&[Folder::Replays]);
        Ok(())
    }

    /// Stores the current game, if any, and drops it only if that succeeds. Returns where it was
    /// stored.
    pub fn leave(
        &mut self,
        leaving: Leaving,
        library: &Library,
        settings: &Settings,
    ) -> Result<Option<Place>, String> {
        self.store(leaving, library, settings)?;
        Ok(self.game.take().and_then(|(_, files)| files.place().cloned()))
    }

    /// Drops the game without storing it. Call this only when the player has chosen to.
    pub fn discard(&mut self) {
        if let Some((_, mut files)) = self.game.take() {
            _ = files.finish_write(true);
        }
    }

    /// Pauses the game, and writes it before returning. A game with no piece placed is not stored.
    pub fn store(
        &mut self,
        leaving: Leaving,
        library: &Library,
        settings: &Settings,
    ) -> Result<(), String> {
        let Some((session, files)) = &mut self.game else { return Ok(()) };
        session.pause();
        // Wait for any running autosave. If it failed, the write below tries again.
        _ = files.finish_write(true);
        let game = files.game(session, &settings.player, library);
        if let Some(Err(failure)) = self.copier.as_mut().map(|copy| copy(&game.0[0].1)) {
            self.faults.push(failure.to_string());
        }
        let folder = folder_for(session, leaving);
        let is_in_place = files.are_up_to_date(session, library)
            && files.place().is_some_and(|place| place.folder == folder);
        if is_in_place
            || !(session.has_placed_a_piece()
                || files.place().is_some()
                || session.forfeit().is_some())
        {
            return Ok(());
        }
        files.start_write(session, game, folder, library.storage());
        // Failing to move the game to another folder is harmless if its old files are up to date.
        files.finish_write(true).or_else(|cause| {
            if files.are_up_to_date(session, library) { Ok(()) } else { Err(cause) }
        })
    }

    fn forget_old_restarted_games(&self, library: &mut Library) {
        if self.given_up.as_ref().is_some_and(|place| place.folder == Folder::Restarted) {
            library.start_refresh(&[Folder::Restarted]);
            let in_use = [self.given_up(), self.place()];
            let places = library.games().map(|game| &game.place);
            let others = places.filter(|&place| {
                place.folder == Folder::Restarted && !in_use.contains(&Some(place))
            });
            let old: Vec<Place> = others.skip(RESTARTED_GAMES_KEPT - 1).cloned().collect();
            old.iter().for_each(|place| library.delete(place));
        }
    }
}

/// Advancing time, and autosaving.
impl Keeper {
    pub fn catch_up(&mut self, library: &Library, settings: &Settings, now: Duration) {
        let Some((session, files)) = &mut self.game else { return };
        session.catch_up(now);
        if session.choice.is_race() && !library.is_reading() {
            session.best.get_or_init(|| {
                let (best, _) = library.best_of(&Category::of((*session.choice).clone()))?;
                Some(Track::of(&library.open(&best.place).ok()?.0.0[0].1))
            });
        }
        let was_writing = files.is_writing();
        let written = files.finish_write(false);
        if was_writing && !files.is_writing() {
            if let Some(cause) = written.as_ref().err().filter(|_| !self.is_failing) {
                session.show_note("The game cannot be saved. Pause to see why.".to_owned());
                self.faults.push(format!("the game could not be saved: {cause}"));
            }
            self.is_failing = written.is_err();
        }
        let is_due = now >= self.next_autosave && session.is_running() && files.lack_moves(session);
        if (is_due || self.owes_a_save) && !session.is_over() {
            self.next_autosave = now + AUTOSAVE_EVERY;
            self.start_autosave(library, settings);
        }
    }

    /// Stops the clock, and saves without waiting for the disk.
    pub fn pause(&mut self, library: &Library, settings: &Settings) {
        let Some((session, files)) = &mut self.game else { return };
        session.pause();
        if !files.are_up_to_date(session, library) {
            self.start_autosave(library, settings);
        }
    }

    fn start_autosave(&mut self, library: &Library, settings: &Settings) {
        let Some((session, files)) = &mut self.game else { return };
        self.owes_a_save = files.is_writing();
        if !files.is_writing() && (session.has_placed_a_piece() || files.place().is_some()) {
            let game = files.game(session, &settings.player, library);
            files.start_write(
                session,
                game,
                folder_for(session, Leaving::ToResumeLater),
                library.storage(),
            );
        }
    }

    /// When [`catch_up`](Self::catch_up) next has something to do.
    pub fn next_change(&self, now: Duration) -> Option<Duration> {
        let (session, files) = self.game.as_ref()?;
        let poll = files.is_writing().then_some(now + WRITE_POLL);
        session.next_change().into_iter().chain(poll).min()
    }
}

fn folder_for(session: &Session, leaving: Leaving) -> Folder {
    // A replay file is never trusted to name a program to run, so a duel with an external bot
    // cannot be resumed.
    let cannot_resume = matches!(session.choice.opponent, Some(Opponent::External(_)));
    match leaving {
        _ if session.is_over() || cannot_resume => Folder::Replays,
        Leaving::ToResumeLater => Folder::Saved,
        Leaving::GivingUp if session.view().pieces() >= WORTH_A_REPLAY => Folder::Replays,
        Leaving::GivingUp => Folder::Restarted,
    }
}

//! The files of the current game, and whether they are up to date.

use tetris_formats::Replay;

use super::session::Session;
use crate::library::background::Write;
use crate::library::stored_game::StoredGame;
use crate::library::{Folder, Library, Place, Storage};

/// A summary of a game's state, compared to tell whether the game has changed since a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Progress {
    changes: u64,
    ticks: u64,
    is_over: bool,
}

impl Progress {
    fn of(session: &Session) -> Self {
        Self {
            changes: session.changes(),
            ticks: session.view().ticks(),
            is_over: session.is_over(),
        }
    }
}

/// The files of one save, and the game's progress when they were written.
#[derive(Debug)]
struct Version {
    places: Vec<Place>,
    progress: Progress,
}

#[derive(Debug)]
pub(super) struct GameFiles {
    /// A file name for each seat. Even a resumed game gets new names, so that two instances of the
    /// program that resume the same game never overwrite each other's files.
    names: Vec<String>,
    /// The value for the replay's `why_no_record` label: why the game cannot set a record. `None` leaves
    /// any existing label as it is.
    why_no_record: Option<&'static str>,
    stored: Option<Version>,
    being_written: Option<(Version, Write)>,
}

impl GameFiles {
    /// `places` lists the files that already hold the game in its current state. It is empty for a
    /// game that has never been stored.
    pub fn new(
        session: &Session,
        places: Vec<Place>,
        why_no_record: Option<&'static str>,
        library: &Library,
    ) -> Self {
        let names = session.replays().map(|replay| library.name_for(&replay)).collect();
        let stored =
            (!places.is_empty()).then(|| Version { places, progress: Progress::of(session) });
        Self { names, why_no_record, stored, being_written: None }
    }

    /// The first seat's file, as of the last write that is known to have succeeded.
    pub fn place(&self) -> Option<&Place> {
        self.stored.as_ref()?.places.first()
    }

    /// Whether the files hold the game exactly as it stands. The player or another copy of the
    /// program may have removed them, so this reads them.
    pub fn are_up_to_date(&self, session: &Session, library: &Library) -> bool {
        self.stored.as_ref().is_some_and(|stored| {
            stored.progress == Progress::of(session)
                && stored.places.iter().all(|place| library.read(place).is_ok())
        })
    }

    /// Whether the files are missing any moves. Elapsed time and gravity alone do not count.
    pub fn lack_moves(&self, session: &Session) -> bool {
        self.stored.as_ref().is_none_or(|stored| stored.progress.changes != session.changes())
    }

    pub fn is_writing(&self) -> bool {
        self.being_written.is_some()
    }

    /// The game as it stands, with all its labels.
    pub fn game(&self, session: &Session, player: &str, library: &Library) -> StoredGame {
        let (date, time) = (library.storage().date(), library.next_time().to_string());
        let opponent = session.choice.opponent.as_ref().map(|opponent| opponent.name());
        let mut seats = session.replays().map(|replay| {
            let replay = replay.with_label("date", &date).with_label("time", &time);
            self.why_no_record
                .into_iter()
                .fold(replay, |replay, why| replay.with_label("apart", why))
        });
        let mut first = seats.next().expect("every game has a seat").with_label("player", player);
        // A game taken over from a duel's replay must stop referring to the other seat's file.
        first = set_or_clear(first, "opponent", opponent.as_deref());
        first = set_or_clear(first, "partner", self.names.get(1).map(String::as_str));
        first = set_or_clear(first, "forfeit", session.forfeit().as_deref());
        let second =
            seats.next().zip(opponent).map(|(seat, opponent)| seat.with_label("player", &opponent));
        StoredGame(self.names.iter().cloned().zip([first].into_iter().chain(second)).collect())
    }

    /// Starts to write the game, and then to delete the files that it replaces. No other write may
    /// be running.
    pub fn start_write(
        &mut self,
        session: &Session,
        game: StoredGame,
        folder: Folder,
        storage: &dyn Storage,
    ) {
        let places = game.places(folder);
        let mut outdated =
            self.stored.as_ref().map(|stored| stored.places.clone()).unwrap_or_default();
        outdated.retain(|place| !places.contains(place));
        let write = Write::start(storage, move |storage| {
            game.write(storage, folder)?;
            // An old copy that cannot be deleted loses nothing.
            _ = StoredGame::remove(storage, &outdated);
            Ok(())
        });
        self.being_written = Some((Version { places, progress: Progress::of(session) }, write));
    }

    /// Collects the result of the running write if it has finished. With `waits`, blocks until it
    /// has. Returns `Ok` if there is no result to collect.
    pub fn finish_write(&mut self, waits: bool) -> Result<(), String> {
        let Some((copy, write)) =
            self.being_written.take_if(|(_, write)| waits || write.is_finished())
        else {
            return Ok(());
        };
        write.wait().map(|()| self.stored = Some(copy))
    }
}

/// A label cannot be removed, so one that no longer applies is left empty.
fn set_or_clear(replay: Replay, name: &str, text: Option<&str>) -> Replay {
    match text.or(replay.label(name).map(|_| "")) {
        Some(text) => replay.with_label(name, text),
        None => replay,
    }
}

//! Several stored files as one zip file: the two seats of a duel, or everything that is stored.
//!
//! Everything is laid out as under `TETRIS_HOME`, so unzipping it there also works.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};

use tetris_formats::Replay;
use tetris_formats::text::LARGE_FILE_LIMIT;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::is_replay;
use super::storage::{Folder, Place, Storage};
use super::stored_game::StoredGame;

/// The files beside the games that an import may replace.
const SETTINGS_FILES: [&str; 3] = ["settings.toml", "training.toml", "editor.replay"];
const MAX_FILES: usize = 50_000;

/// Each file's contents. A file at the top of the zip file is in [`Folder::Config`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Archive(pub(super) BTreeMap<Place, Vec<u8>>);

/// What a file that the player opened holds.
#[derive(Debug)]
pub(crate) enum Opened {
    Game(StoredGame),
    Archive(Archive),
}

impl Opened {
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, String> {
        if !bytes.starts_with(b"PK") {
            let replay = Replay::from_bytes(bytes).map_err(|error| error.to_string())?;
            return Ok(Self::Game(StoredGame(vec![(name.to_owned(), replay)])));
        }
        let archive = Archive::from_bytes(bytes).map_err(|error| error.to_string())?;
        match archive.only_game() {
            Some(game) => Ok(Self::Game(game)),
            None if archive.has_settings() || archive.replay_count() > 0 => {
                Ok(Self::Archive(archive))
            }
            None => Err("the zip file holds no replays and no settings".to_owned()),
        }
    }
}

impl Archive {
    /// Every stored file, also those that this release cannot read.
    pub fn of_everything(storage: &dyn Storage) -> io::Result<Self> {
        let mut files = BTreeMap::new();
        for folder in Folder::ALL {
            for file in storage.list(folder)? {
                let place = Place::new(folder, file.name);
                files.extend(storage.read_if_there(&place)?.map(|bytes| (place, bytes)));
            }
        }
        Ok(Self(files))
    }

    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (Place { folder, name }, bytes) in &self.0 {
            let path = match folder {
                Folder::Config => name.display().to_string(),
                _ => format!("{}/{}", folder.name(), name.display()),
            };
            zip.start_file(path, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Only a file's own name and the name of its folder count, as some browsers unpack a download,
    /// and zipping it again adds a folder around it.
    fn from_bytes(bytes: &[u8]) -> io::Result<Self> {
        let mut zip = ZipArchive::new(Cursor::new(bytes))?;
        if zip.len() > MAX_FILES {
            return Err(io::Error::other(format!(
                "it has more files than the limit of {MAX_FILES}"
            )));
        }
        let (mut files, mut room) = (BTreeMap::new(), LARGE_FILE_LIMIT);
        for index in 0..zip.len() {
            let file = zip.by_index(index)?;
            let path = file.name()?.into_owned();
            let mut parts = path.rsplit(['/', '\\']);
            let (name, parent) = (parts.next().unwrap_or_default(), parts.next());
            // Folders, and the hidden files that macOS adds.
            if name.is_empty() || name.starts_with('.') {
                continue;
            }
            let mut contents = Vec::new();
            let length = file.take(room + 1).read_to_end(&mut contents)? as u64;
            room = room.checked_sub(length).ok_or_else(|| {
                io::Error::other(format!("it holds over {} MiB", LARGE_FILE_LIMIT >> 20))
            })?;
            let folder = Folder::ALL.into_iter().find(|folder| Some(folder.name()) == parent);
            let place = Place::new(folder.unwrap_or(Folder::Config), name);
            if files.insert(place, contents).is_some() {
                return Err(io::Error::other(format!("it has two files named {name}")));
            }
        }
        Ok(Self(files))
    }

    /// The game, if this is nothing but the download of one.
    fn only_game(&self) -> Option<StoredGame> {
        let loose = self.0.keys().filter(|place| place.folder == Folder::Config);
        let mut games =
            loose.filter(|place| !is_settings(place)).filter_map(|place| self.game(place));
        games.find(|game| game.0.len() == self.0.len())
    }

    pub fn has_settings(&self) -> bool {
        self.0.keys().any(is_settings)
    }

    pub fn replay_count(&self) -> usize {
        self.0.keys().filter(|place| !is_settings(place) && is_replay(&place.name)).count()
    }

    /// The game whose first seat is in this file.
    pub(super) fn game(&self, place: &Place) -> Option<StoredGame> {
        let read = |place: &Place| Replay::from_bytes(self.0.get(place)?).ok();
        let mut game = StoredGame(vec![(place.name.to_str()?.to_owned(), read(place)?)]);
        game.add_other_seat(|name| read(&Place::new(place.folder, name)));
        Some(game)
    }
}

pub(super) fn is_settings(place: &Place) -> bool {
    place.folder == Folder::Config && SETTINGS_FILES.iter().any(|name| place.name == *name)
}

//! Storage in the platform's folders.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use etcetera::BaseStrategy;
use tetris_formats::disk::{remove_leftovers, write_atomically};
use tetris_formats::text::{LARGE_FILE_LIMIT, SMALL_FILE_LIMIT, read_file};

use super::storage::{Folder, Listed, Place, Storage};

/// The folders for settings and for data, unless the platform names no home.
#[derive(Clone, Debug)]
pub struct Disk(Option<[PathBuf; 2]>);

impl Disk {
    pub fn from_environment() -> Self {
        match std::env::var_os("TETRIS_HOME").filter(|home| !home.is_empty()) {
            Some(home) => Self::at(Path::new(&home)),
            None => {
                let base = etcetera::base_strategy::choose_native_strategy().ok();
                Self(
                    base.map(|base| {
                        [base.config_dir(), base.data_dir()].map(|top| top.join("tetris"))
                    }),
                )
            }
        }
    }

    pub fn at(home: &Path) -> Self {
        Self(Some([home.to_owned(), home.to_owned()]))
    }

    fn folder(&self, folder: Folder) -> io::Result<PathBuf> {
        let [config, data] = self
            .0
            .as_ref()
            .ok_or_else(|| io::Error::other("there is no home folder; set TETRIS_HOME"))?;
        Ok(if folder == Folder::Config { config.clone() } else { data.join(folder.name()) })
    }

    fn path(&self, place: &Place) -> io::Result<PathBuf> {
        Ok(self.folder(place.folder)?.join(&place.name))
    }

    fn lock(&self) -> io::Result<File> {
        let folder = self.folder(Folder::Config)?;
        fs::create_dir_all(&folder)?;
        let file = File::create(folder.join(".lock"))?;
        file.lock().map(|()| file)
    }
}

impl Storage for Disk {
    fn list(&self, folder: Folder) -> io::Result<Vec<Listed>> {
        let listed = |entry: fs::DirEntry| {
            let file = fs::metadata(entry.path()).ok()?;
            let modified =
                file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
            Some(Listed { name: entry.file_name(), length: file.len(), modified })
        };
        match fs::read_dir(self.folder(folder)?) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            entries => Ok(entries?.flatten().filter_map(listed).collect()),
        }
    }

    fn read(&self, place: &Place) -> io::Result<Vec<u8>> {
        let limit =
            if place.folder == Folder::Config { SMALL_FILE_LIMIT } else { LARGE_FILE_LIMIT };
        read_file(self.path(place)?, limit)
    }

    fn write(&self, place: &Place, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(self.folder(place.folder)?)?;
        write_atomically(&self.path(place)?, bytes)
    }

    fn rename(&self, from: &Place, to: &Place) -> io::Result<()> {
        fs::rename(self.path(from)?, self.path(to)?)
    }

    fn remove(&self, place: &Place) -> io::Result<()> {
        fs::remove_file(self.path(place)?)
    }

    fn tidy(&self) {
        for folder in Folder::ALL {
            // `TETRIS_HOME` may name a folder that other programs use too.
            self.folder(folder)
                .iter()
                .for_each(|path| remove_leftovers(path, folder != Folder::Config));
        }
    }

    fn export(&self, name: &str, bytes: &[u8]) -> io::Result<String> {
        let path = std::path::absolute(name)?;
        write_atomically(&path, bytes).map(|()| path.display().to_string())
    }

    fn exclusively(&self, work: &mut dyn FnMut()) {
        // If the lock cannot be taken, `work` still runs, and reports any failure itself.
        let _lock = self.lock();
        work();
    }

    fn for_another_thread(&self) -> Option<Box<dyn Storage + Send>> {
        Some(Box::new(self.clone()))
    }

    fn locate(&self, place: &Place) -> String {
        self.path(place).unwrap_or_else(|_| place.name.clone().into()).display().to_string()
    }

    fn time(&self) -> Duration {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
    }

    fn date(&self) -> String {
        jiff::ZonedDateTime::now().strftime("%Y-%m-%d %H:%M:%S%.3f").to_string()
    }
}

//! Storage in the platform's folders, and replay files anywhere else.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use tetris_formats::Replay;
use tetris_formats::text::{LARGE_FILE_LIMIT, SMALL_FILE_LIMIT, read_file};

use super::{Folder, Storage};
use crate::Failure;

/// The folders for settings and for data, unless the platform names no home.
#[derive(Debug)]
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
        Ok(match folder {
            Folder::Config => config.clone(),
            Folder::Replays => data.join("replays"),
            Folder::Saved => data.join("saved"),
        })
    }

    fn lock(&self) -> io::Result<File> {
        let folder = self.folder(Folder::Config)?;
        fs::create_dir_all(&folder)?;
        let file = File::create(folder.join(".lock"))?;
        file.lock().map(|()| file)
    }
}

impl Storage for Disk {
    fn list(&self, folder: Folder) -> io::Result<Vec<String>> {
        match fs::read_dir(self.folder(folder)?) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            entries => Ok(entries?
                .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
                .collect()),
        }
    }

    fn read(&self, folder: Folder, name: &str) -> io::Result<Vec<u8>> {
        read_file(
            self.folder(folder)?.join(name),
            if folder == Folder::Config { SMALL_FILE_LIMIT } else { LARGE_FILE_LIMIT },
        )
    }

    fn write(&self, folder: Folder, name: &str, bytes: &[u8]) -> io::Result<()> {
        let folder = self.folder(folder)?;
        fs::create_dir_all(&folder)?;
        write_atomically(&folder.join(name), bytes)
    }

    fn remove(&self, folder: Folder, name: &str, new_name: Option<&str>) -> io::Result<()> {
        let folder = self.folder(folder)?;
        match new_name {
            Some(new_name) => fs::rename(folder.join(name), folder.join(new_name)),
            None => fs::remove_file(folder.join(name)),
        }
    }

    fn exclusively(&self, work: &mut dyn FnMut()) {
        // Where no lock can be had the work is still tried, and reports its own failure.
        let _lock = self.lock();
        work();
    }

    fn locate(&self, folder: Folder, name: &str) -> String {
        self.folder(folder).unwrap_or_default().join(name).display().to_string()
    }

    fn timestamp(&self) -> String {
        jiff::ZonedDateTime::now().strftime("%Y-%m-%d %H:%M:%S%.3f").to_string()
    }
}

fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename would replace a link or a device, instead of writing to it.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let mut file = temporary_beside(&path)?;
    if let Some(old) = old {
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

fn temporary_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

pub fn load_replay(path: &Path) -> Result<Replay, Failure> {
    let bytes = read_file(path, LARGE_FILE_LIMIT).map_err(|error| Failure::in_file(path, error))?;
    Replay::from_bytes(&bytes).map_err(|error| Failure::in_file(path, error))
}

/// The file of `--record`.
#[derive(Debug)]
pub struct RecordFile(PathBuf);

impl RecordFile {
    /// Fails before the game if it could not be written after. It may replace a sound replay, but
    /// never a damaged or newer one, or anything else.
    pub fn claim(path: &Path) -> Result<Self, Failure> {
        match fs::metadata(path) {
            Ok(old) if old.is_dir() => return Err(Failure::in_file(path, "it is a folder")),
            Ok(old) if !old.is_file() => return Ok(Self(path.to_owned())),
            Ok(old) if old.len() > 0 => {
                let sound = load_replay(path)
                    .and_then(|old| old.verify().map_err(|error| Failure::in_file(path, error)));
                sound.map_err(|cause| {
                    Failure::Fault(format!("--record will not overwrite {cause}"))
                })?;
            }
            _ => {}
        }
        temporary_beside(path).map_err(|error| Failure::in_file(path, error))?;
        Ok(Self(path.to_owned()))
    }

    pub fn write(&self, replay: &Replay) -> Result<(), Failure> {
        write_atomically(&self.0, &replay.to_bytes())
            .map_err(|error| Failure::in_file(&self.0, error))
    }
}

//! Writes files safely.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

/// How the names of temporary files start and end.
const PREFIX: &str = ".tetris-";
const SUFFIX: &str = ".tmp";
/// More than a writer needs between creating a temporary file and locking it.
const MOMENT: Duration = Duration::from_secs(2);

/// Replaces a file in one step, so that a crash or a full disk leaves the old contents whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename would replace a link or a device, instead of writing to it.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if path.is_symlink() || old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let mut file = temporary_beside(&path)?;
    if let Some(old) = old {
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    // Write through the inner `File`, whose errors do not mention the temporary file's name.
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Creates a temporary file in the same folder as `path`. It stays locked while it is open, which
/// tells it from one that a killed program left behind.
pub(crate) fn temporary_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let mut names = tempfile::Builder::new();
    let names = names.prefix(PREFIX).suffix(SUFFIX);
    let file = names.make_in(folder_of(path), |path| File::create_new(path))?;
    // Where the file system has no locks, nothing is ever taken for a leftover.
    _ = file.as_file().lock();
    Ok(file)
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Deletes the temporary files that killed writers left in a folder. Set `is_private_folder` only if
/// no other program writes there: abandoned files named `.tmpXXXXXX` are then deleted too.
pub fn remove_leftovers(folder: &Path, is_private_folder: bool) {
    let is_temporary = |name: &str| {
        name.starts_with(PREFIX) && name.ends_with(SUFFIX)
            || is_private_folder && name.starts_with(".tmp") && name.len() == ".tmpXXXXXX".len()
    };
    let is_abandoned = |path: &Path| {
        let file = File::open(path).ok()?;
        let metadata = file.metadata().ok()?;
        // A writer takes the lock before it writes, so only an empty file may not have it yet.
        let has_had_its_lock =
            metadata.len() > 0 || metadata.modified().ok()?.elapsed().ok()? > MOMENT;
        Some(has_had_its_lock && file.try_lock().is_ok())
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_temporary)
            && is_abandoned(&entry.path()) == Some(true)
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn a_link_is_written_through_even_before_its_file_exists() {
        let folder = tempfile::tempdir().unwrap();
        let [link, file] = ["link", "file"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink(&file, &link).unwrap();
        for text in ["first", "second"] {
            write_atomically(&link, text.as_bytes()).unwrap();
            assert!(link.is_symlink() && fs::read(&file).unwrap() == text.as_bytes());
        }
    }

    #[test]
    fn only_the_temporary_files_of_killed_writers_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let [mut in_use, mut killed] = [(); 2].map(|()| temporary_beside(&path("game")).unwrap());
        [&mut in_use, &mut killed].into_iter().for_each(|file| file.write_all(b"half").unwrap());
        let killed = killed.keep().unwrap().1;
        let others = [path(".tmpAbc123"), path("notes.tmp")];
        others.iter().for_each(|other| fs::write(other, "text").unwrap());

        let exist = || [in_use.path(), &killed, &others[0], &others[1]].map(Path::exists);
        remove_leftovers(folder.path(), false);
        assert_eq!(exist(), [true, false, true, true]);
        remove_leftovers(folder.path(), true);
        assert_eq!(exist(), [true, false, false, true]);
    }
}

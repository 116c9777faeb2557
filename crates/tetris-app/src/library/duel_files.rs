//! Writes and removes the two files of a duel as one, so that a kill never leaves half of it.
//!
//! The first seat's file decides which duel is stored. While that file changes, the second seat
//! waits in a *pending* file named after it. The two seats of one save have the same `time` label,
//! which tells afterwards whether a pending file belongs to the first seat or is left over.

use std::io;

use tetris_formats::Replay;

use super::duel::StoredDuel;
use super::storage::{Folder, Place, Storage};

const PENDING: &str = ".pending";

fn pending_beside(first: &Place) -> Place {
    let mut pending = first.clone();
    pending.name.push(PENDING);
    pending
}

pub(super) fn write(storage: &dyn Storage, seats: [(&Place, &Replay); 2]) -> io::Result<()> {
    let [(first, first_seat), (second, second_seat)] = seats;
    let pending = pending_beside(first);
    let write = || {
        // An earlier write may have failed halfway, and left the stored duel's second seat pending.
        settle(storage, first)?;
        storage.write(&pending, &second_seat.to_bytes())?;
        storage
            .write(first, &first_seat.to_bytes())
            .inspect_err(|_| _ = storage.remove(&pending))?;
        storage.rename(&pending, second)
    };
    exclusively(storage, write)
}

pub(super) fn remove(storage: &dyn Storage, [first, second]: [&Place; 2]) -> io::Result<()> {
    exclusively(storage, || {
        settle(storage, first)?;
        match storage.rename(second, &pending_beside(first)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        storage.remove(first).and(settle(storage, first))
    })
}

/// Finishes or undoes the interrupted write or removal that left this file, if it is a pending one.
/// Returns whether it did. A file that cannot be settled now is still found by [`pending_seat`].
pub(super) fn settle_if_pending(storage: &dyn Storage, folder: Folder, name: &str) -> bool {
    let first = name.strip_suffix(PENDING).map(|first| Place::new(folder, first));
    first.is_some_and(|first| exclusively(storage, || settle(storage, &first)).is_ok())
}

/// The second seat that belongs to `first_seat`, if it is still in its pending file.
pub(super) fn pending_seat(
    storage: &dyn Storage,
    first: &Place,
    first_seat: &Replay,
) -> Option<Replay> {
    let second_seat = Replay::from_bytes(&storage.read(&pending_beside(first)).ok()?).ok()?;
    (second_seat.label("time") == first_seat.label("time")).then_some(second_seat)
}

fn settle(storage: &dyn Storage, first: &Place) -> io::Result<()> {
    let pending = pending_beside(first);
    if storage.read_if_there(&pending)?.is_none() {
        return Ok(());
    }
    let first_seat = storage.read_if_there(first)?.map(|bytes| Replay::from_bytes(&bytes));
    let first_seat = first_seat.transpose().map_err(io::Error::other)?;
    let owner = first_seat.filter(|seat| pending_seat(storage, first, seat).is_some());
    match owner.as_ref().and_then(StoredDuel::of) {
        Some(duel) => storage.rename(&pending, &Place::new(first.folder, duel.other_file)),
        None => storage.remove(&pending),
    }
}

fn exclusively(storage: &dyn Storage, work: impl Fn() -> io::Result<()>) -> io::Result<()> {
    let mut result = Ok(());
    storage.exclusively(&mut || result = work());
    result
}

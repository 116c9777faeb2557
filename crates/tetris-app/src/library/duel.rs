//! How a duel is stored and named.
//!
//! Each seat is stored as a separate replay. In the first seat's replay, the `opponent` label names
//! the opponent, and the `partner` label names the second seat's file.

use tetris_core::Status;
use tetris_formats::Replay;

use super::storage::{Folder, Place};
use crate::launch::Opponent;
use crate::launch::choice::label;

/// The details of a duel, read from the first seat's labels.
#[derive(Clone, Debug)]
pub(crate) struct StoredDuel {
    pub opponent: String,
    pub names: [String; 2],
    pub other_file: String,
    /// `None` while the second seat's file has not been found.
    pub other_status: Option<Status>,
    bot_forfeited: bool,
}

impl StoredDuel {
    /// `None` unless this is the first seat of a duel.
    pub fn of(replay: &Replay) -> Option<Self> {
        // Anything but a plain file name could lead outside the folder.
        let is_plain =
            |name: &&str| name.ends_with(super::ENDING) && !name.contains(['/', '\\', ':']);
        let other_file = replay.label("partner").filter(is_plain)?.to_owned();
        let opponent = label(replay, "opponent")?;
        Some(Self {
            names: seat_names(label(replay, "player").as_deref(), &opponent),
            opponent,
            other_file,
            other_status: None,
            bot_forfeited: label(replay, "forfeit").is_some(),
        })
    }

    /// The opponent, if it is built in. A replay file is untrusted, so it can never name a program
    /// to run.
    pub fn built_in_opponent(&self) -> Option<Opponent> {
        Opponent::built_in().find(|opponent| opponent.name() == self.opponent)
    }

    /// The result as text, such as `hard won`. `status` is the first seat's final status.
    pub fn result(&self, status: Status) -> String {
        let rank = |status| match status {
            Status::Won => 1,
            Status::Playing => 0,
            _ => -1,
        };
        match (rank(status), self.other_status.map_or(0, rank)) {
            _ if self.bot_forfeited => format!("{} won by forfeit", self.names[0]),
            (0, 0) => "unfinished".to_owned(),
            (first, second) if first == second => "a draw".to_owned(),
            (first, second) => format!("{} won", self.names[usize::from(second > first)]),
        }
    }
}

pub(crate) fn seat_names(player: Option<&str>, opponent: &str) -> [String; 2] {
    match player {
        _ if opponent == Opponent::Friend.name() => ["Left", "Right"],
        Some(player) => [player, opponent],
        None => ["You", opponent],
    }
    .map(String::from)
}

/// Where to look for the second seat. Older duels have it with the replays, even while the first
/// seat is a saved game.
pub(super) fn places_of_other_seat(
    folder: Folder,
    name: &str,
) -> impl Iterator<Item = Place> + use<> {
    [folder, Folder::Replays, Folder::Saved].map(|folder| Place::new(folder, name)).into_iter()
}

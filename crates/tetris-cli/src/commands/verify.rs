//! `tetris verify`.

use std::path::{Path, PathBuf};

use serde::Serialize;
use tetris_app::Tracked;
use tetris_app::launch::Failure;
use tetris_formats::text::{LARGE_FILE_LIMIT, SMALL_FILE_LIMIT, printable, read_file};
use tetris_formats::{Replay, ReplayError};

use super::state::State;
use super::{print, print_json};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The replays
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Prints one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Verified {
    #[serde(flatten)]
    state: State,
    file: String,
    player: Option<String>,
    date: Option<String>,
}

/// Verifies every file, even if some fail. Each failure is reported here except the last, which is
/// returned for the caller to report.
pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut last_failure = None;
    for path in &arguments.files {
        let verified = verify(path);
        if verified.is_err() {
            last_failure.take().map(|failure: Failure| failure.report());
        }
        match verified {
            Err(failure) => last_failure = Some(failure),
            Ok(verified) if arguments.json => print_json(&verified)?,
            Ok(Verified { state, file, player, .. }) => {
                let by = player.map(|player| format!(", played by {player}")).unwrap_or_default();
                print(&format!("{}\n{state}", printable(&format!("{file}: verified{by}"))))?;
            }
        }
    }
    last_failure.map_or(Ok(()), Err)
}

fn verify(path: &Path) -> Result<Verified, Failure> {
    let bytes = read_file(path, LARGE_FILE_LIMIT).map_err(|error| Failure::in_file(path, error))?;
    let replay = Replay::from_bytes(&bytes)
        .map_err(|error| Failure::in_file(path, explain(&error, &bytes)))?;
    let game = Tracked::verify(&replay).map_err(|error| Failure::in_file(path, error))?;
    let label = |name| replay.label(name).filter(|text| !text.is_empty()).map(str::to_owned);
    Ok(Verified {
        state: State::of(&game, replay.setup().seed),
        file: path.display().to_string(),
        player: label("player"),
        date: label("date"),
    })
}

/// The message for a replay that failed to load. For a damaged file that is small enough to play
/// back quickly, it also says where the game diverges.
fn explain(error: &ReplayError, bytes: &[u8]) -> String {
    let is_worth_playing = *error == ReplayError::Altered && bytes.len() as u64 <= SMALL_FILE_LIMIT;
    match is_worth_playing.then(|| Replay::from_damaged_bytes(bytes)?.verify()) {
        Some(Err(diverged @ ReplayError::Diverged { .. })) => format!("{error}, and {diverged}"),
        _ => error.to_string(),
    }
}

//! The messages, one JSON object to a line. Unknown types and fields are ignored.

use std::io::{self, BufRead, Read};

use serde::{Deserialize, Serialize};
use tetris_core::{Kind, Orientation, Placement, Spin};

use super::location::{centre_of, from_centre};

pub(super) const WIDTH: u8 = 10;
pub(super) const ROWS: u8 = 40;
const LONGEST_LINE: u64 = 1 << 20;

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum ToBot {
    Rules {
        #[serde(default, skip_serializing_if = "serde_json::Value::is_null")]
        randomizer: serde_json::Value,
    },
    Start(Start),
    Suggest,
    Play {
        #[serde(rename = "move")]
        played: Move,
    },
    NewPiece {
        piece: Kind,
    },
    Stop,
    Quit,
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Start {
    pub hold: Option<Kind>,
    pub queue: Vec<Kind>,
    #[serde(default)]
    pub combo: u32,
    #[serde(default)]
    pub back_to_back: bool,
    /// The rows from the floor up. Any string is a filled cell.
    pub board: Vec<Vec<Option<String>>>,
    #[serde(default, skip_serializing_if = "serde_json::Value::is_null")]
    pub randomizer: serde_json::Value,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum FromBot {
    Info {
        #[serde(default)]
        name: String,
        #[serde(default)]
        version: String,
        #[serde(default)]
        author: String,
        #[serde(default)]
        features: Vec<String>,
    },
    Ready,
    Error {
        #[serde(default)]
        reason: String,
    },
    Suggestion {
        moves: Vec<Move>,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Move {
    location: Location,
    #[serde(default)]
    spin: Spin,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Location {
    #[serde(rename = "type")]
    kind: Kind,
    orientation: Orientation,
    x: i64,
    y: i64,
}

impl Move {
    pub fn of(placement: Placement) -> Self {
        let ((x, y), Placement { kind, orientation, spin, .. }) = (centre_of(placement), placement);
        Self { location: Location { kind, orientation, x: x.into(), y: y.into() }, spin }
    }

    pub fn placement(self) -> Option<Placement> {
        let Location { kind, orientation, x, y } = self.location;
        Some(from_centre(kind, orientation, x, y)?.with_spin(self.spin))
    }
}

pub(super) fn invalid(cause: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, crate::bot::excerpt(&cause.to_string()))
}

/// Reads one message. Returns `None` at the end of the input, and `unknown` for a blank line.
pub(super) fn read<T: serde::de::DeserializeOwned>(
    input: &mut impl BufRead,
    unknown: T,
) -> io::Result<Option<T>> {
    let mut line = Vec::new();
    input.take(LONGEST_LINE + 1).read_until(b'\n', &mut line)?;
    match line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii() {
        _ if line.is_empty() => Ok(None),
        _ if line.strip_suffix(b"\n").unwrap_or(&line).len() as u64 > LONGEST_LINE => {
            Err(invalid("a line is longer than the limit of 1 MiB"))
        }
        [] => Ok(Some(unknown)),
        json => serde_json::from_slice(json)
            .map(Some)
            .map_err(|error| invalid(format!("a line is not a valid message: {error}"))),
    }
}

pub(super) fn line(message: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(message).expect("a message is plain data");
    line.push(b'\n');
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_spells_out_the_control_characters_that_it_quotes() {
        let line = r#"{"type": "new_piece", "piece": "\u001b\u007f\u202eé"}"#;
        let error = read(&mut line.as_bytes(), ToBot::Unknown).err().unwrap().to_string();
        assert!(error.contains(r"`\u{1b}\u{7f}\u{202e}é`"), "{error:?}");
    }
}

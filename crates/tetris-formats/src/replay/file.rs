//! A replay as bytes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tetris_core::{Handling, Kind, Rules, Stack};

use super::entry::{Entry, Then, take};
use super::{Replay, ReplayError};
use crate::Setup;
use crate::dealer::Tape;
use crate::step::most_ticks;
use crate::text::{LARGE_FILE_LIMIT, SMALL_FILE_LIMIT};

/// Its odd bytes show at once if a file was sent as text.
const MAGIC: &[u8; 8] = b"\x89TET\r\n\x1a\n";
const VERSION: u16 = 1;
/// Rises when a fix to the engine changes outcomes. Older replays then keep the old behaviour.
const REVISION: u16 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    rules: Rules,
    handling: Handling,
    /// In a string, as many readers of JSON round large numbers.
    seed: String,
    own_pieces: bool,
    board: Option<Vec<String>>,
    labels: BTreeMap<String, String>,
}

impl Replay {
    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Setup { rules, handling, seed, stack, .. } = &self.setup;
        let answers = self.setup.answers();
        let header = Header {
            rules: rules.clone(),
            handling: *handling,
            seed: seed.to_string(),
            own_pieces: answers.is_some(),
            board: stack.as_ref().map(rows_of),
            labels: self.labels.clone(),
        };
        let header = serde_json::to_vec(&header).expect("a header is plain data");
        let letter = |answer: &Option<Kind>| answer.map_or('.', Kind::letter) as u8;
        let pieces: Vec<u8> = answers.iter().flatten().map(letter).collect();

        let parts = [&header[..], &pieces, &self.entries];
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &REVISION.to_le_bytes()].concat();
        bytes.extend(parts.iter().flat_map(|part| (part.len() as u32).to_le_bytes()));
        parts.iter().for_each(|part| bytes.extend(*part));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a file and checks its form. [`verify`](Self::verify) checks the game.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let (parts, is_intact) = split(bytes)?;
        if is_intact { assemble(parts) } else { Err(ReplayError::Altered) }
    }

    /// As [`from_bytes`](Self::from_bytes), but ignores the file's checksum, so that
    /// [`verify`](Self::verify) can tell whether and where the damage matters.
    pub fn from_damaged_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        assemble(split(bytes)?.0)
    }
}

fn rows_of(stack: &Stack) -> Vec<String> {
    let empty_rows = stack.board().height().saturating_sub(stack.board().stack_height());
    stack.to_string().lines().skip(empty_rows.into()).map(String::from).collect()
}

/// The header, the pieces and the entries, and whether the checksum holds.
fn split(bytes: &[u8]) -> Result<([&[u8]; 3], bool), ReplayError> {
    let Some(mut rest) = bytes.strip_prefix(MAGIC) else {
        let is_a_start = MAGIC.starts_with(bytes);
        return Err(if is_a_start { ReplayError::Truncated } else { ReplayError::NotAReplay });
    };
    if bytes.len() as u64 > LARGE_FILE_LIMIT {
        return Err(ReplayError::TooLarge);
    }
    let mut short = || take(&mut rest).map(u16::from_le_bytes).ok_or(ReplayError::Truncated);
    let (version, revision) = (short()?, short()?);
    if version > VERSION || revision > REVISION {
        return Err(ReplayError::Newer { version, revision });
    }
    let lengths: [u8; 12] = take(&mut rest).ok_or(ReplayError::Truncated)?;
    let mut parts = [&[][..]; 3];
    for (part, &length) in parts.iter_mut().zip(lengths.as_chunks().0) {
        *part =
            rest.split_off(..u32::from_le_bytes(length) as usize).ok_or(ReplayError::Truncated)?;
    }
    let stored = take(&mut rest).map(u32::from_le_bytes).ok_or(ReplayError::Truncated)?;
    let is_intact = rest.is_empty() && stored == crc32fast::hash(&bytes[..bytes.len() - 4]);
    Ok((parts, is_intact && version > 0 && revision > 0))
}

fn assemble([header, pieces, entries]: [&[u8]; 3]) -> Result<Replay, ReplayError> {
    if header.len() as u64 > SMALL_FILE_LIMIT {
        return Err(ReplayError::invalid("its header is larger than the limit of 1 MiB"));
    }
    let Header { rules, handling, seed, own_pieces, board, labels } =
        serde_json::from_slice(header).map_err(ReplayError::invalid)?;
    rules.validate()?;
    let seed = seed.parse().map_err(|_| ReplayError::invalid("its seed is no 64-bit number"))?;
    let mut setup = Setup { handling, ..Setup::new(rules, seed) };
    if let Some(rows) = board {
        let stack = Stack::parse(&rows.join("\n"), setup.rules.width, setup.rules.height);
        setup.stack =
            Some(stack.map_err(|error| ReplayError::invalid(format!("its board: {error}")))?);
    }
    if own_pieces {
        let answer = |&letter: &u8| match Kind::from_letter(letter.into()) {
            None if letter != b'.' => {
                Err(ReplayError::invalid("one of its pieces is no letter of one"))
            }
            answer => Ok(answer),
        };
        let answers: Vec<_> = pieces.iter().map(answer).collect::<Result<_, _>>()?;
        setup.queue = answers.iter().copied().collect();
        setup.tape = setup.queue.is_none().then(|| Tape::new(answers, None));
    }
    Ok(Replay { ticks: ticks_of(entries, &setup.rules)?, entries: entries.into(), setup, labels })
}

fn ticks_of(mut entries: &[u8], rules: &Rules) -> Result<u64, ReplayError> {
    let (mut ticks, most) = (0, most_ticks(rules));
    loop {
        let unreadable =
            || ReplayError::invalid(format!("no entry can be read after tick {ticks}"));
        let entry;
        (entry, entries) = Entry::read(entries).ok_or_else(unreadable)?;
        ticks += entry.wait;
        if ticks > most {
            return Err(ReplayError::invalid(
                "it lasts longer than the limit of one week of game time",
            ));
        }
        if entries.is_empty() && matches!(entry.then, Then::Checksum(_)) {
            return Ok(ticks);
        }
    }
}

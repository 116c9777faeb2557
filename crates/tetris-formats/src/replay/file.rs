//! Reads and writes replay files.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tetris_core::{Handling, Kind, Kinds, Rules, Stack};

use super::entry::{Entry, Payload, take};
use super::{Replay, ReplayError, released};
use crate::Setup;
use crate::piece_log::PieceLog;
use crate::step::max_ticks;
use crate::text::{LARGE_FILE_LIMIT, SMALL_FILE_LIMIT};

/// The first bytes of every replay. Transferring a file in text mode alters these bytes, so that
/// kind of damage is detected at once.
const MAGIC: &[u8; 8] = b"\x89TET\r\n\x1a\n";
const VERSION: u16 = 3;
/// The two bytes after the version. Every release has written this.
const RESERVED: u16 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    rules: Rules,
    handling: Handling,
    /// Stored as a string, because many JSON readers round large numbers.
    seed: String,
    own_pieces: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    then_random: bool,
    board: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    held: Option<Kind>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    undo_skips_holds: bool,
    labels: BTreeMap<String, String>,
}

impl Replay {
    /// Encodes the replay as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Setup { rules, handling, seed, stack, held, undo_skips_holds, .. } = self.setup();
        let dealt = self.setup.dealt();
        let header = Header {
            rules: rules.clone(),
            handling: *handling,
            seed: seed.to_string(),
            own_pieces: dealt.is_some(),
            then_random: self.setup.then_random && self.setup.queue.is_some(),
            board: stack.as_ref().map(rows_of),
            held: *held,
            undo_skips_holds: *undo_skips_holds,
            labels: self.labels.clone(),
        };
        let header = serde_json::to_vec(&header).expect("a header is plain data");
        let letter = |piece: &Option<Kind>| piece.map_or('.', Kind::letter) as u8;
        let pieces: Vec<u8> = dealt.iter().flatten().map(letter).collect();

        let parts = [&header[..], &pieces, &self.entries];
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &RESERVED.to_le_bytes()].concat();
        bytes.extend(parts.iter().flat_map(|part| (part.len() as u32).to_le_bytes()));
        parts.iter().for_each(|part| bytes.extend(*part));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a replay file and checks that it is well formed. Use [`verify`](Self::verify) to check
    /// that the game plays back as recorded.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let parts = split(bytes)?;
        if parts.is_intact { assemble(parts) } else { Err(ReplayError::Altered) }
    }

    /// As [`from_bytes`](Self::from_bytes), but ignores the file's checksum, so that
    /// [`verify`](Self::verify) can tell whether and where the damage matters.
    pub fn from_damaged_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        assemble(split(bytes)?)
    }
}

fn rows_of(stack: &Stack) -> Vec<String> {
    let empty_rows = stack.board().height().saturating_sub(stack.board().stack_height());
    stack.to_string().lines().skip(empty_rows.into()).map(String::from).collect()
}

/// A replay file, split into its sections but not yet parsed.
struct Parts<'a> {
    version: u16,
    header: &'a [u8],
    pieces: &'a [u8],
    entries: &'a [u8],
    /// Whether the file's checksum matches.
    is_intact: bool,
}

fn split(bytes: &[u8]) -> Result<Parts<'_>, ReplayError> {
    let Some(mut rest) = bytes.strip_prefix(MAGIC) else {
        let is_a_start = MAGIC.starts_with(bytes);
        return Err(if is_a_start { ReplayError::Truncated } else { ReplayError::NotAReplay });
    };
    if bytes.len() as u64 > LARGE_FILE_LIMIT {
        return Err(ReplayError::TooLarge);
    }
    let mut short = || take(&mut rest).map(u16::from_le_bytes).ok_or(ReplayError::Truncated);
    let (version, reserved) = (short()?, short()?);
    if version > VERSION {
        return Err(ReplayError::Newer { version });
    }
    let lengths: [u8; 12] = take(&mut rest).ok_or(ReplayError::Truncated)?;
    let mut parts = [&[][..]; 3];
    for (part, &length) in parts.iter_mut().zip(lengths.as_chunks().0) {
        *part =
            rest.split_off(..u32::from_le_bytes(length) as usize).ok_or(ReplayError::Truncated)?;
    }
    let stored = take(&mut rest).map(u32::from_le_bytes).ok_or(ReplayError::Truncated)?;
    let is_intact = rest.is_empty() && stored == crc32fast::hash(&bytes[..bytes.len() - 4]);
    let is_intact = is_intact && version > 0 && reserved == RESERVED;
    let [header, pieces, entries] = parts;
    Ok(Parts { version, header, pieces, entries, is_intact })
}

fn assemble(parts: Parts<'_>) -> Result<Replay, ReplayError> {
    let Parts { version, header, pieces, entries, .. } = parts;
    if header.len() as u64 > SMALL_FILE_LIMIT {
        return Err(ReplayError::invalid("its header is larger than the limit of 1 MiB"));
    }
    let mut header = serde_json::from_slice(header).map_err(ReplayError::invalid)?;
    if version < 3 {
        // Reading the header will say what is wrong with one that cannot be upgraded.
        _ = released::upgrade(&mut header);
    }
    let Header {
        rules,
        handling,
        seed,
        own_pieces,
        then_random,
        board,
        held,
        undo_skips_holds,
        labels,
    } = serde_json::from_value(header).map_err(ReplayError::invalid)?;
    rules.validate()?;
    let seed = seed.parse().map_err(|_| ReplayError::invalid("its seed is not a 64-bit number"))?;
    let mut setup =
        Setup { handling, then_random, held, undo_skips_holds, ..Setup::new(rules, seed) };
    if let Some(rows) = board {
        let Rules { width, height, .. } = setup.rules;
        let stack = Stack::parse_with(&rows.join("\n"), width, height, Kinds::EVERY);
        setup.stack =
            Some(stack.map_err(|error| ReplayError::invalid(format!("its board: {error}")))?);
    }
    if own_pieces {
        let piece = |&letter: &u8| match Kinds::EVERY.by_letter(letter.into()) {
            None if letter != b'.' => {
                Err(ReplayError::invalid("its piece list has a letter that is not a piece"))
            }
            piece => Ok(piece),
        };
        let dealt: Vec<_> = pieces.iter().map(piece).collect::<Result<_, _>>()?;
        setup.queue = dealt.iter().copied().collect();
        setup.piece_log = setup.queue.is_none().then(|| PieceLog::closed(dealt));
    }
    let ticks = check_entries(entries, &setup.rules)?;
    Ok(Replay { ticks, entries: entries.into(), setup: Box::new(setup), labels })
}

/// Checks that the entries are well formed. Returns their total ticks.
fn check_entries(mut entries: &[u8], rules: &Rules) -> Result<u64, ReplayError> {
    let (mut ticks, most) = (0, max_ticks(rules));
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
        if entries.is_empty() && matches!(entry.payload, Payload::Checksum(_)) {
            return Ok(ticks);
        }
    }
}

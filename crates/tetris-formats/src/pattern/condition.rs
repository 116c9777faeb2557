//! The conditions of a pattern, in the notation of ExtendedSfinderPieces: `{T<I && 3:LJ=1}`.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::ops::Range;

use regex_lite::Regex;
use tetris_core::{Kind, Kinds};

use super::reader::{Chain, Reader};
use super::syntax::{only, read_set};
use crate::text::excerpt;

/// Longer marks come first, so that `<=` is not read as `<`.
const COMPARISONS: [(&str, &[Ordering]); 7] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];
const MAX_PIECES_IN_A_TEST: usize = 32;

#[derive(Debug)]
pub(super) struct Condition(Chain<Test>);

/// In a list of `Kinds`, a test must hold for every entry, and for at least one kind of that entry.
#[derive(Debug)]
enum Test {
    Count(Vec<Kinds>, &'static [Ordering], usize),
    Before(Vec<Kinds>, Vec<Kinds>),
    Matches(Regex),
    Not(Box<Test>),
    Within(Range<usize>, Box<Test>),
    Group(Condition),
}

impl Condition {
    pub fn read(reader: &mut Reader<'_>) -> Result<Self, String> {
        reader.chain(Test::read).map(Self)
    }

    pub fn holds(&self, queue: &[Kind]) -> bool {
        self.0.holds(|test| test.holds(queue))
    }
}

impl Test {
    fn read(reader: &mut Reader<'_>) -> Result<Self, String> {
        // A piece of one's own may be named by a digit, so a slice is known by its colon.
        let is_slice = reader
            .rest()
            .trim_start_matches(|next: char| next.is_ascii_digit() || "- ".contains(next))
            .starts_with(':');
        if reader.take("!") {
            Ok(Self::Not(Box::new(reader.nested(Self::read)?)))
        } else if reader.take("(") {
            let group = reader.nested(Condition::read)?;
            reader.close("(", ")").map(|()| Self::Group(group))
        } else if reader.take("/") {
            reader.regex().map(Self::Matches)
        } else if is_slice {
            Ok(Self::Within(read_slice(reader)?, Box::new(reader.nested(Self::read)?)))
        } else {
            let pieces = read_pieces(reader)?;
            let rest = reader.rest();
            let (mark, allowed) =
                COMPARISONS.into_iter().find(|(mark, _)| reader.take(mark)).ok_or_else(|| {
                    format!(
                        "a test needs a comparison, as in T=1 or T<I, before `{}`",
                        excerpt(rest)
                    )
                })?;
            match reader.take_digits() {
                "" if mark == "<" => Ok(Self::Before(pieces, read_pieces(reader)?)),
                "" => Err(format!(
                    "`{mark}` needs a number after it; only `<` compares the order of pieces"
                )),
                digits => Ok(Self::Count(pieces, allowed, digits.parse().unwrap_or(usize::MAX))),
            }
        }
    }

    fn holds(&self, queue: &[Kind]) -> bool {
        match self {
            Self::Count(pieces, allowed, number) => {
                let count = |kind| queue.iter().filter(|&&each| each == kind).count();
                pieces
                    .iter()
                    .all(|kinds| { *kinds }.any(|kind| allowed.contains(&count(kind).cmp(number))))
            }
            // A piece that is absent comes after all the others.
            Self::Before(first, second) => {
                let latest = |pieces| earliest_places(queue, pieces).max().unwrap_or(0);
                let earliest = |pieces| latest_places(queue, pieces).min().unwrap_or(0);
                latest(first) < earliest(second)
            }
            Self::Matches(regex) => regex.is_match(&String::from_iter(queue)),
            Self::Not(test) => !test.holds(queue),
            Self::Within(range, test) => {
                test.holds(&queue[range.start.min(queue.len())..range.end.min(queue.len())])
            }
            Self::Group(condition) => condition.holds(queue),
        }
    }
}

/// Where each kind of one entry comes in the queue. A kind that is named again means its next piece.
fn places<'a>(
    queue: &'a [Kind],
    pieces: &'a [Kinds],
    entry: usize,
) -> impl Iterator<Item = usize> + 'a {
    let repeats = pieces[..entry].iter().filter(|&&earlier| earlier == pieces[entry]).count();
    pieces[entry].map(move |kind| {
        (0..queue.len()).filter(|&at| queue[at] == kind).nth(repeats).unwrap_or(usize::MAX)
    })
}

fn earliest_places<'a>(queue: &'a [Kind], pieces: &'a [Kinds]) -> impl Iterator<Item = usize> + 'a {
    (0..pieces.len()).filter_map(|entry| places(queue, pieces, entry).min())
}

fn latest_places<'a>(queue: &'a [Kind], pieces: &'a [Kinds]) -> impl Iterator<Item = usize> + 'a {
    (0..pieces.len()).filter_map(|entry| places(queue, pieces, entry).max())
}

fn read_pieces(reader: &mut Reader<'_>) -> Result<Vec<Kinds>, String> {
    let mut pieces = Vec::new();
    while pieces.len() <= MAX_PIECES_IN_A_TEST {
        if let Some(kind) = reader.take_kind() {
            pieces.push(only(kind));
        } else if reader.take("*") {
            pieces.extend(reader.kinds.map(only));
        } else if reader.take("[") {
            pieces.push(read_set(reader)?.into_iter().flatten().collect());
        } else if pieces.is_empty() {
            return Err(reader.not_a_piece(" in a condition"));
        } else {
            return Ok(pieces);
        }
    }
    Err(format!("a test names more pieces than the limit of {MAX_PIECES_IN_A_TEST}"))
}

/// Reads `3:` for the first three pieces, or `2-5:` for those from index 2 up to index 5.
fn read_slice(reader: &mut Reader<'_>) -> Result<Range<usize>, String> {
    let first = reader.take_digits();
    let (start, end) = if reader.take("-") { (first, reader.take_digits()) } else { ("0", first) };
    let range = start.parse().ok().zip(end.parse().ok()).map(|(start, end)| start..end);
    let range = range.filter(|range| range.start < range.end && reader.take(":"));
    range.ok_or_else(|| {
        "a slice is written as 3: or 2-5: and must hold at least one piece".to_owned()
    })
}

//! Queue patterns, in the notation that perfect clear players use: `T,*p4` or `[SZ]!;I,O`.

use std::iter::Peekable;
use std::str::Chars;

use tetris_core::factory::Uniform;
use tetris_core::{Kind, Kinds, PieceFactory};

use crate::setup::letters_of;
use crate::{FormatError, text};

/// A set of pieces, and how many to draw from it, in any order and without repeats.
type Draw = (Vec<Kind>, usize);

/// A set of queues that all have the same length.
///
/// | Text | Means |
/// |---|---|
/// | `T` | That piece, in upper or lower case |
/// | `*`, `[SZLJ]`, `[^TI]` | One piece: any of the seven, any listed, or any not listed |
/// | `*p3`, `[TIJ]p2` | That many pieces of the set, in any order and without repeats |
/// | `*!`, `[SZLJ]!` | Every piece of the set, in any order |
/// | `T,*;I,*` | Either branch. A new line also starts a branch |
///
/// Commas and spaces between elements are optional, and `#` starts a comment.
///
/// ```
/// use tetris_core::Kind::{I, S, Z};
///
/// let pattern = tetris_formats::Pattern::parse("I, [SZ]!")?;
/// assert_eq!(pattern.branches(), [vec![(vec![I], 1), (vec![S, Z], 2)]]);
/// # Ok::<(), tetris_formats::FormatError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(Vec<Vec<Draw>>);

impl Pattern {
    /// Reads a pattern of tetrominoes. Where the text has several lines, an error names the line.
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        Self::parse_of(text, Kinds::TETROMINOES)
    }

    /// Like [`parse`](Self::parse), with these kinds in place of the seven. If P is one of them, a
    /// `p` after a set starts a count only if a digit follows it.
    pub fn parse_of(text: &str, kinds: Kinds) -> Result<Self, FormatError> {
        let (mut branches, has_lines) =
            (Vec::<Vec<Draw>>::new(), text::lines(text.trim_end()).count() > 1);
        for (number, line) in (1..).zip(text::lines(text)).filter(|(_, line)| !is_fence(line)) {
            let refuse = |cause| match has_lines {
                true => FormatError::on_line(number, cause),
                false => FormatError::new(cause),
            };
            let code =
                line.split('#').next().unwrap_or_default().trim().trim_matches(['"', '\'', '`']);
            for branch in code.split(';').map(|branch| read_branch(branch, kinds)) {
                let (branch, length) =
                    (branch.map_err(refuse)?, branches.first().map(|first| length_of(first)));
                match (length_of(&branch), length) {
                    (0, _) => {}
                    (own, Some(first)) if own != first => {
                        return Err(refuse(format!(
                            "one branch has {first} pieces and another has {own}; all must have the same number"
                        )));
                    }
                    _ => branches.push(branch),
                }
            }
        }
        if branches.is_empty() {
            return Err(FormatError::new(format!(
                "the queue has no pieces; use {}",
                letters_of(kinds)
            )));
        }
        Ok(Self(branches))
    }

    /// Each branch as a list of draws: a set of pieces, and how many are taken from it.
    pub fn branches(&self) -> &[Vec<(Vec<Kind>, usize)>] {
        &self.0
    }

    /// Whether the pattern is a plain queue: one branch, with no choice of pieces.
    pub fn is_one_queue(&self) -> bool {
        self.0.len() == 1 && self.0[0].iter().all(|(kinds, _)| kinds.len() == 1)
    }

    /// Picks one of the pattern's queues at random. Each branch is equally likely, and the same
    /// seed always gives the same queue.
    pub fn draw(&self, seed: u64) -> Vec<Kind> {
        // Use the core's uniform randomizer as a seven-sided die, because its output never changes
        // between releases.
        let mut die = Uniform::new(seed);
        let mut below = |limit: usize| {
            let mut throw = |_| die.next_piece().map_or(0, |kind| kind as u64);
            ((0..20).map(&mut throw).fold(0, |number, digit| 7 * number + digit) % limit as u64)
                as usize
        };
        let mut queue = Vec::new();
        for (kinds, count) in &self.0[below(self.0.len())] {
            let mut left = kinds.clone();
            queue.extend(
                (0..*count)
                    .map(|_| left.remove(if left.len() > 1 { below(left.len()) } else { 0 })),
            );
        }
        queue
    }
}

/// Whether the line is a Markdown code fence.
fn is_fence(line: &str) -> bool {
    line.starts_with("```") && line.matches('`').count() == 3
}

fn length_of(branch: &[Draw]) -> usize {
    branch.iter().map(|(_, count)| count).sum()
}

fn read_branch(text: &str, all: Kinds) -> Result<Vec<Draw>, String> {
    let (mut letters, mut draws) = (text.chars().peekable(), Vec::new());
    while let Some(letter) = letters.next() {
        let kinds: Vec<Kind> = match letter {
            _ if letter.is_whitespace() || letter == ',' => continue,
            '*' => all.collect(),
            '[' => read_set(&mut letters, all)?,
            _ => {
                let not_a_piece = || {
                    format!(
                        "`{letter}` is not a piece; use {}, or a pattern such as *p4",
                        letters_of(all)
                    )
                };
                draws.push((vec![all.by_letter(letter).ok_or_else(not_a_piece)?], 1));
                continue;
            }
        };
        let count = read_count(&mut letters, kinds.len(), all.contains(Kind::P))?;
        draws.push((kinds, count));
    }
    Ok(draws)
}

/// Reads a bracketed set of pieces. The opening `[` has already been consumed.
fn read_set(letters: &mut Peekable<Chars<'_>>, all: Kinds) -> Result<Vec<Kind>, String> {
    let (is_negated, mut named) = (letters.next_if_eq(&'^').is_some(), Vec::new());
    loop {
        let letter = letters.next().ok_or("a `[` has no `]`")?;
        match all.by_letter(letter) {
            Some(kind) if named.contains(&kind) => {
                return Err(format!("{kind} appears twice in one pair of brackets"));
            }
            Some(kind) => named.push(kind),
            None if letter == ']' => break,
            None if letter.is_whitespace() || letter == ',' => {}
            None => {
                return Err(format!(
                    "`{letter}` is not a piece; use {} inside brackets",
                    letters_of(all)
                ));
            }
        }
    }
    let kinds = Vec::from_iter(all.filter(|kind| named.contains(kind) != is_negated));
    match (named.is_empty(), kinds.is_empty()) {
        (true, _) => Err("a pair of brackets is empty".to_owned()),
        (_, true) => Err("a pair of brackets leaves out every piece".to_owned()),
        _ => Ok(kinds),
    }
}

/// Reads how many pieces to draw from a set of `size`: all for `!`, N for `pN`, and otherwise one.
fn read_count(
    letters: &mut Peekable<Chars<'_>>,
    size: usize,
    is_p_a_piece: bool,
) -> Result<usize, String> {
    while letters.next_if(|letter| letter.is_whitespace()).is_some() {}
    let p_counts =
        !is_p_a_piece || letters.clone().nth(1).is_some_and(|next| next.is_ascii_digit());
    match letters.next_if(|&letter| letter == '!' || (matches!(letter, 'p' | 'P') && p_counts)) {
        None => Ok(1),
        Some('!') => Ok(size),
        Some(_) => {
            let digits: String =
                std::iter::from_fn(|| letters.next_if(char::is_ascii_digit)).collect();
            digits.parse().ok().filter(|count| (1..=size).contains(count)).ok_or_else(|| {
                format!(
                    "`p{}` must draw from 1 to {size} pieces, as many as its set has",
                    text::excerpt(&digits)
                )
            })
        }
    }
}
